"""What each `do` button calls."""
