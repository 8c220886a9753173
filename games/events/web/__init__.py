"""The addresses and pages of events."""
