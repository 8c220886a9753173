"""What people do to an event: setting it up, entering it and organising it."""
