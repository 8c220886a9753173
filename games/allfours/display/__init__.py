"""Turns a table and a sight into what the templates draw."""
