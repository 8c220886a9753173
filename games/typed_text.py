"""Tidies names and descriptions that people type for others to read."""

import re
import unicodedata
from typing import Any

from django import forms

# Control codes, and marks that reorder what follows. Joiners stay: some scripts need them.
_UNWANTED = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def paragraphs(typed: str) -> str:
    """Without stray spaces or control codes. It is empty if nothing in it would show."""
    lines = (" ".join(_UNWANTED.sub(" ", line).split()) for line in typed.splitlines())
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines).strip())
    return text if any(map(_is_visible, text)) else ""


def one_line(typed: str) -> str:
    return " ".join(paragraphs(typed).split())


class Words(forms.CharField):
    """Only a text area keeps its line breaks."""

    def to_python(self, value: Any) -> str:
        tidy = paragraphs if isinstance(self.widget, forms.Textarea) else one_line
        return tidy(super().to_python(value) or "")


def _is_visible(letter: str) -> bool:
    name = unicodedata.name(letter, "")
    is_blank = "FILLER" in name or name.endswith("PATTERN BLANK")
    return unicodedata.category(letter)[0] in "LNPS" and not is_blank
