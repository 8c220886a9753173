"""Lets the engine mark a sentence for translation without importing Django."""

from collections.abc import Callable

Translate = Callable[[str], str]


def gettext_noop(message: str) -> str:
    """Return the English unchanged. `makemessages` finds calls to this name."""
    return message
