"""The random ids that appear in addresses."""

import secrets
from functools import lru_cache

from django.urls import register_converter, reverse
from django.urls.converters import StringConverter

# No 0, 1, i, l or o: an id may be read aloud or copied from another screen.
ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
LENGTH = 12
CODE_LENGTH = 6


def new_id(length: int = LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


class IdConverter(StringConverter):
    regex = f"[{ALPHABET}]{{{LENGTH}}}"


register_converter(IdConverter, "id")


@lru_cache(maxsize=4096)
def address(page: str, public_id: str) -> str:
    """Every board links to itself, and `reverse` takes as long as drawing a fifth of one."""
    return reverse(page, args=[public_id])
