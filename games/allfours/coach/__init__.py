"""Hints, the review and the replay."""
