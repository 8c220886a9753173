"""Standings and histories. It reads results, and no game imports it."""
