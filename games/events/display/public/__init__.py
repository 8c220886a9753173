"""What everyone sees alike: the draw, the tables, the results and their files."""
