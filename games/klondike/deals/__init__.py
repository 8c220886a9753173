"""Where a game’s cards come from."""
