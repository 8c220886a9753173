"""Playing at a club: its tables, who is online, and its standings."""
