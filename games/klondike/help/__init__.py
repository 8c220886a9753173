"""Hints, Best move and the review."""
