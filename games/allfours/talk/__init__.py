"""Chat, quick phrases and signs."""
