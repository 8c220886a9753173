"""One player’s page, history and export."""
