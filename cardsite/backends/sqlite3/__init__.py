"""Django's SQLite backend, made to outlast a disk that is full or read-only."""
