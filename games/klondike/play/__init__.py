"""One game: dealing it, moving in it, and what it counts for."""
