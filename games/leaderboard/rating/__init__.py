"""Ratings, each in a pool of its own."""
