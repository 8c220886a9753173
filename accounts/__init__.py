"""Players: accounts, guests and their settings."""

import cardsite.moved  # noqa: F401 (serves the old import paths)
