"""One game: its state, its moves by people and by the server, and its outcome."""
