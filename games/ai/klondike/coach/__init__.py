"""A strong Klondike player that knows only what the player has seen. See docs/coach.md."""
