"""Feats that a player's results add up to."""
