"""Finds the text that the source marks for translation."""

import re
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation import templatize

ROOT = Path(__file__).resolve().parents[2]

_KEYWORDS = DEFAULT_KEYWORDS | {"gettext_noop": None}
_KEYWORDS |= {f"{name}_lazy": places for name, places in DEFAULT_KEYWORDS.items()}


@cache
def marked_text():
    """Each message as (file, line, text or its singular and plural, context)."""
    return list(_extract())


def _extract():
    sources = [path for app in ("accounts", "cardsite", "games") for path in _files(app, ".py")]
    for path in [*sources, *_files("templates", ".html", ".txt", ".jinja")]:
        source, method = path.read_text(), "python"
        if path.suffix == ".jinja":
            method = "jinja2.ext:babel_extract"
        elif path.suffix != ".py":
            # As `makemessages` does. The result is Python but for its indentation.
            source = re.sub(r"(?m)^\s*", "", templatize(source))
        elif "gettext" not in source or "migrations" in path.parts:
            continue
        found = extract(method, BytesIO(source.encode()), _KEYWORDS, options={"silent": "false"})
        for line, message, _comments, context in found:
            yield path.relative_to(ROOT), line, message, context


def _files(top, *suffixes):
    return sorted(path for path in (ROOT / top).rglob("*") if path.suffix in suffixes)
