"""Keeps the standings equal to the results."""
