"""Django's PostgreSQL backend, made to outlast a server that stops, hangs or is read-only."""
