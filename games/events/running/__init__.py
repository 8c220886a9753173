"""Moving an event on: the draw, its tables, its results and its end."""
