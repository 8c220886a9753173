"""Klondike: `position` has the cards and their rules, `game` adds scores and undo."""
