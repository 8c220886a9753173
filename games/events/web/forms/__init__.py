"""The forms that set up an event and a challenge."""
