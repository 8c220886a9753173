"""Ratings, standings and profiles. It reads results, and no game imports it."""
