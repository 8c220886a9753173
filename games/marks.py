"""Tells a form from a stale page: it sends back, as `seen`, a mark of what the page showed."""

from zlib import crc32

from django.utils.translation import gettext as _

from accounts.refusals import Refused
from games import inputs


class Overtaken(Refused):
    """Someone else changed it first. Draw the form again, with the new mark."""

    def __init__(self) -> None:
        why = _("This has changed since you opened the page. Check it, and then try again.")
        super().__init__(why)


def of(*shown: object) -> int:
    """Give plain values, whose `repr` is the same in every process."""
    return crc32(repr(shown).encode())


def seen_in(sent: inputs.Sent) -> int | None:
    return inputs.optional_number(sent, "seen", 2**32 - 1)


def require_unchanged(seen: int | None, mark: int) -> None:
    if seen not in (None, mark):
        raise Overtaken
