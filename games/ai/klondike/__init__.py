"""Thinking about Klondike. `solver`, `grading` and `dead_ends` are the ways in."""
