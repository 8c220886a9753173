"""One tie and its tables, from the call to the result."""
