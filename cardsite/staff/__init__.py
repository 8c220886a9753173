"""The admin site’s front page, and its moderators."""
