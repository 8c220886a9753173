"""Numbers as people type them, on any keyboard."""

import re

_OTHER_DIGIT = re.compile(r"[^\D0-9]")
# Copying from a right-to-left page brings these along, unseen.
_DIRECTION_MARK = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def ascii_digits(typed: str) -> str:
    """For what `int` does not read: it knows every script's digits already.

    >>> ascii_digits("Game ٢٤"), ascii_digits("۲۴")
    ('Game 24', '24')
    """
    return _OTHER_DIGIT.sub(lambda digit: str(int(digit[0])), _DIRECTION_MARK.sub("", typed))
