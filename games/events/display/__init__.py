"""What is shown of an event, in pages and files."""
