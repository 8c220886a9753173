"""The ways of hosting that the docs describe. These need PostgreSQL, Redis, nginx and pip."""
