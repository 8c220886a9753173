"""What both games share: their tables in the database, the write path and the clock."""
