"""Draws boards from the `.jinja` templates.

Every move draws up to four boards, and Jinja does that several times as fast as Django's own
engine, which draws everything else. Each can call on the other: a board has `sheet(name)`,
and a page has `{% draw name %}`.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, TypeVar

import jinja2
from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext
from jinja2.ext import Extension
from markupsafe import escape

Context = dict[str, Any]
F = TypeVar("F", bound=Callable[..., Any])

_MARKED_TEXT = re.compile(r"""\b_\(("[^"]*"|'[^']*')\)""")
# Some fragments are one player's own, so this is several for each of a thousand tables.
_REMEMBERED = 6000

_filters: dict[str, Callable[..., Any]] = {"gettext": gettext}


def draw(name: str, context: Context) -> SafeString:
    if not name.endswith(".jinja"):
        return render_to_string(name, context)
    return mark_safe(_environment(get_language()).get_template(name).render(context))


def board_filter(function: F) -> F:
    """Offer boards a function whose answer depends only on its arguments and the language."""
    _filters[function.__name__] = function
    return function


@board_filter
def page(name: str) -> str:
    return reverse(name)


class _Tighten(Extension):
    """Drops indentation, and makes `_("…")` a filter, which Jinja works out as it compiles."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        source = _MARKED_TEXT.sub(r"(\1|gettext)", source)
        return "\n".join(line.strip() for line in source.splitlines())


@lru_cache(_REMEMBERED, typed=True)
def _escaped(value: object) -> str:
    """Every value that is printed passes through this. It is Jinja's autoescaping, remembered."""
    return str(escape(value))


@jinja2.pass_context
def _sheet(context: jinja2.runtime.Context, name: str) -> SafeString:
    return render_to_string(name, dict(context.get_all()))


@cache
def _environment(language: str) -> jinja2.Environment:
    """One for each language, so that it can remember every word and card that it has drawn."""
    folders: Any = settings.TEMPLATES[0]["DIRS"]
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folders),
        finalize=_escaped,
        auto_reload=settings.DEBUG,
        trim_blocks=True,
        extensions=[_Tighten],
    )
    # Jinja's own lookup also tries `value[name]`, which no board needs, at thrice the cost.
    environment.getattr = getattr  # type: ignore[method-assign, assignment]
    environment.globals = {"sheet": _sheet}
    environment.filters |= {name: lru_cache(_REMEMBERED)(f) for name, f in _filters.items()}
    return environment
