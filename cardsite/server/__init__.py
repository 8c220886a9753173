"""What stands between a connection and a view."""
