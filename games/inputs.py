"""Reads what a browser sent into the engine's values, or raises `Unreadable`."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TypeVar

from django.utils.translation import gettext as _

from accounts.refusals import Unreadable
from games.engine.digits import ascii_digits
from games.engine.malformed import Malformed, quote

T = TypeVar("T")
Sent = Mapping[str, object]


def parsed(parse: Callable[[object], T], value: object) -> T:
    try:
        return parse(value)
    except Malformed as error:
        raise Unreadable(error.describe(_)) from error


def field(sent: Sent, name: str) -> object:
    value = sent.get(name)
    if value is None or value == "":
        raise Unreadable(_("The form has no “%(name)s”.") % {"name": name})
    return value


def number(sent: Sent, name: str, highest: int) -> int:
    value = field(sent, name)
    text = str(value).strip()
    if text.isdecimal() and len(text) < 12 and int(text) <= highest:
        return int(text)
    raise Unreadable(
        _("“%(name)s” must be a whole number from 0 to %(highest)s, not %(value)s.")
        % {"name": name, "highest": highest, "value": quote(value)}
    )


def optional_number(sent: Sent, name: str, highest: int) -> int | None:
    return number(sent, name, highest) if sent.get(name) else None


def version(sent: Sent) -> int:
    return number(sent, "version", 999_999_999)


def choice(sent: Sent, name: str, allowed: Collection[str], default: str = "") -> str:
    value = ascii_digits(str(sent.get(name) or default or field(sent, name))).strip().lower()
    if value not in allowed:
        raise Unreadable(
            _("“%(name)s” must be one of %(allowed)s, not %(value)s.")
            % {"name": name, "allowed": ", ".join(allowed), "value": quote(value)}
        )
    return value


def is_on(sent: Sent, name: str) -> bool:
    return str(sent.get(name, "")).lower() in ("on", "1", "true", "yes")


def rules(sent: Sent, parse: Callable[[object], T], options: Iterable[str]) -> T:
    """`rules` names a preset, or is `custom` with each option in a field of its own."""
    if sent.get("rules") == "custom":
        return parsed(parse, {name: sent[name] for name in options if name in sent})
    return parsed(parse, sent.get("rules") or None)
