"""What only an organiser is shown."""
