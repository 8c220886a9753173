"""Draws boards from the `.jinja` templates.

Every move draws up to four boards, and Jinja does that several times as fast as Django's own
engine, which draws everything else. Each can call on the other: a board has `name|sheet`,
and a page has `{% draw name %}`.

A piece that is drawn with `BLANKS` for names can be remembered once for all tables. The board
then puts its own names in with `{% filter fill(names) %}`.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any, TypeVar

import jinja2
from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext
from jinja2.ext import Extension
from markupsafe import escape

Context = dict[str, Any]
F = TypeVar("F", bound=Callable[..., Any])

# Long, since a search can then take long strides.
BLANKS = tuple(16 * chr(number) for number in range(1, 6))

_MARKED_TEXT = re.compile(r"""\b_\(("[^"]*"|'[^']*')\)""")
# Some fragments are one player's own, so this is several for each of a thousand tables.
_REMEMBERED = 6000

_filters: dict[str, Callable[..., Any]] = {"gettext": gettext}


def draw(name: str, context: Context, language: str | None = None) -> SafeString:
    """`language` is the active one. Passing it only saves looking it up."""
    if not name.endswith(".jinja"):
        return render_to_string(name, context)
    template = _environment(language or get_language()).get_template(name)
    # `Template.render` would copy the context twice, to add globals that no board uses.
    shared = template.new_context(context, shared=True)
    return SafeString("".join(template.root_render_func(shared)))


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


def _printed(value: object) -> str | int:
    """Every value that is printed passes through this. It is Jinja's autoescaping, made quick."""
    if type(value) is SafeString:
        return str.__str__(value)
    return value if type(value) is int else _escaped(value)


@lru_cache(_REMEMBERED, typed=True)
def _escaped(value: object) -> str:
    return str(escape(value))


def _fill(html: str, values: Iterable[object]) -> str:
    for blank, value in zip(BLANKS, values, strict=False):
        html = html.replace(blank, str(_printed(value)))
    return html


@jinja2.pass_context
def _sheet(context: jinja2.runtime.Context, name: str) -> SafeString:
    return render_to_string(name, dict(context.get_all()))


@cache
def _environment(language: str) -> jinja2.Environment:
    """One for each language, so that it can remember every word and card that it has drawn."""
    folders: Any = settings.TEMPLATES[0]["DIRS"]
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folders),
        finalize=_printed,
        auto_reload=settings.DEBUG,
        trim_blocks=True,
        extensions=[_Tighten],
    )
    # Jinja's own lookup also tries `value[name]`, which no board needs, at thrice the cost.
    environment.getattr = getattr  # type: ignore[method-assign, assignment]
    environment.globals = {}
    environment.filters |= {"sheet": _sheet, "fill": _fill}
    environment.filters |= {name: lru_cache(_REMEMBERED)(f) for name, f in _filters.items()}
    return environment
