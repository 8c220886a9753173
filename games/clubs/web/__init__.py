"""The addresses and pages of clubs."""
