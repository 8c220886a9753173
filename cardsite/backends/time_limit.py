"""How long this process waits for PostgreSQL. Migrations and commands take as long as they need."""

from django.conf import settings

seconds: float | None = None


def impose() -> None:
    """From now on this process serves players."""
    global seconds
    seconds = settings.DATABASE_TIMEOUT
