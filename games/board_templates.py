"""Draws boards from the `.jinja` templates, and remembers their fragments.

Every move draws a board for each seat. Jinja does that several times as fast as Django's own
engine, which draws everything else. Each can call on the other: a board has `name|sheet`,
and a page has `{% draw name %}`.

Most of a board is the same as at the last move, or as at other tables. So whatever a
`board_filter` gives is remembered for each language, and so is each translation.
docs/performance.md says what that saves.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from importlib import import_module
from typing import Any, TypeVar

import jinja2
from django.template.loader import get_template, render_to_string
from django.urls import reverse
from django.utils.safestring import SafeData, SafeString
from django.utils.translation import get_language, gettext, ngettext
from jinja2.runtime import Context as JinjaContext

Context = dict[str, Any]
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

# Some fragments are one player's own, so this is several for each of a thousand tables.
_REMEMBERED = 6000

_filters: dict[str, Callable[..., Any]] = {}


def environment(libraries: Iterable[str], **options: Any) -> jinja2.Environment:
    """For `settings.TEMPLATES`. `libraries` names the modules that have board filters."""
    for library in libraries:
        import_module(library)
    jinja: Any = jinja2.Environment(extensions=["jinja2.ext.i18n"], **options)
    jinja.globals.clear()  # Each is copied for every board, and none is used.
    jinja.install_gettext_callables(_for_boards(gettext), _for_boards(ngettext))
    jinja.globals["_"] = jinja.globals["gettext"]
    jinja.filters |= _filters | {"sheet": _sheet}
    return jinja  # type: ignore[no-any-return]


def draw(name: str, context: Context, language: str | None = None) -> SafeString:
    """`language` is the active one. Passing it only saves looking it up."""
    if not name.endswith(".jinja"):
        return render_to_string(name, context)
    context = context | {"language": language or get_language()}
    return SafeString(render_to_string(name, context, using="jinja2"))


def parts_of(name: str, context: Context) -> Any:
    """What a template sets at its top level, each as an attribute."""
    template: Any = get_template(name, using="jinja2")
    return template.template.make_module(context | {"language": get_language()})


def board_filter(function: F) -> F:
    """Offer boards a function whose answer depends only on its arguments and the language."""
    _filters[function.__name__] = _for_boards(function)
    return function


def row_filter(function: Callable[..., Iterable[SafeData]]) -> Callable[..., SafeString]:
    """Offer boards a function that gives fragments of markup, to be printed as one.

    Printing a value costs Jinja more than finding it, so a board prints as few as it can.
    """

    def joined(*args: Any) -> SafeString:
        fragments: Any = function(*args)
        return SafeString("".join(fragments))

    _filters[function.__name__] = joined
    return joined


def remembered(function: Callable[..., T]) -> Callable[..., T]:
    """The same function, with the active language before its other arguments."""

    @lru_cache(_REMEMBERED)
    def answer(language: str, *args: Any) -> T:
        return function(*args)

    return answer


def _for_boards(function: Callable[..., T]) -> Callable[..., T]:
    answer = remembered(function)

    # A board carries its language, since asking Django costs more than the rest of a look-up.
    @jinja2.pass_context
    def look_up(context: JinjaContext, *args: Any) -> T:
        return answer(context.parent["language"], *args)

    return look_up


@board_filter
def page(name: str) -> str:
    return reverse(name)


@jinja2.pass_context
def _sheet(context: JinjaContext, name: str) -> SafeString:
    return render_to_string(name, dict(context.get_all()))
