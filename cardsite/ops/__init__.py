"""Copies of a site, and sample data."""
