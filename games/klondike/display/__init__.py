"""Turns a sight into what the templates draw."""
