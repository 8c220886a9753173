"""Deals that several people play: dailies and challenges."""
