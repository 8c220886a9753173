"""Klondike on the site."""
