"""What one player is shown: their entry, their team and their next match."""
