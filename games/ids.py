"""The random ids that appear in addresses."""

import secrets

from django.urls import register_converter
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
