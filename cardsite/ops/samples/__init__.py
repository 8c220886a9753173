"""Sample players for a scratch site, whose games are really played, by bots."""
