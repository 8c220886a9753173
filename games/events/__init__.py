"""Competitions. An event makes matches at reserved tables, and hears how they end."""
