"""Players: accounts, guests and their settings."""
