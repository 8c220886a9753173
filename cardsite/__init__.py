"""The Django project: settings, addresses, the server, and the wiring between the apps."""

from cardsite import moved  # noqa: F401 (serves the old import paths)
