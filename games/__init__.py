"""What both games share: their tables in the database, the write path and the clock."""

import cardsite.moved  # noqa: F401 (serves the old import paths)
