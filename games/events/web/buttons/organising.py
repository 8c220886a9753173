"""The `do` buttons that only an organiser may press."""

import re
from collections.abc import Callable

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import friends
from accounts.models import User
from accounts.refusals import Unreadable
from games import inputs
from games.engine.competitions.knockout import MOST_IN_A_KNOCKOUT
from games.events.actions import entry_tools, organising, tie_tools
from games.events.actions.permissions import require_organiser
from games.events.models import Event
from games.inputs import Sent
from games.marks import seen_in

Button = Callable[[User, Event, Sent], str | None]

MOST_MINUTES = 7 * 24 * 60
MOST_NAMES = 64
HIGHEST_SCORE = 999


def _id(sent: Sent, name: str) -> int:
    return inputs.number(sent, name, 10**11 - 1)


def _text(sent: Sent, name: str) -> str:
    return str(sent.get(name, "")).strip()


def _reason(sent: Sent) -> str:
    return _text(sent, "reason")


def _player(sent: Sent, even_if_barred: bool = False) -> User:
    if not _text(sent, "player"):
        raise Unreadable(_("Type a player’s username."))
    return friends.find_account(_text(sent, "player"), even_if_barred)


def _names(typed: str) -> list[str]:
    """As a list is written, on these pages too: "ann bob", "ann & bob", "ann, bob and cat"."""
    words = re.findall(r"[^\s,;&/،؛]+", typed)[:MOST_NAMES]
    if len(words) > 2 and words[-2].lower() in ("and", "жана", "و"):
        del words[-2]
    return words


def _add(user: User, event: Event, sent: Sent) -> None:
    players = [friends.find_account(name) for name in _names(_text(sent, "player"))]
    entry_tools.add(user, event, players, _text(sent, "team"), _reason(sent))


def _fill(user: User, event: Event, sent: Sent) -> None:
    entry_tools.fill(user, event, _id(sent, "entry"), _player(sent), _reason(sent))


def _remove(user: User, event: Event, sent: Sent) -> str:
    entry_tools.remove(user, event, _id(sent, "entry"), _reason(sent), seen_in(sent))
    return reverse("events:entry_tools", args=[event.public_id])


def _seed(user: User, event: Event, sent: Sent) -> str:
    seed = inputs.number(sent, "seed", MOST_IN_A_KNOCKOUT) if _text(sent, "seed") else None
    entry_tools.seed(user, event, _id(sent, "entry"), seed or None, _reason(sent), seen_in(sent))
    return reverse("events:entry_tools", args=[event.public_id])


def _check_in(user: User, event: Event, sent: Sent) -> None:
    entry_tools.check_in(user, event, _id(sent, "entry"), _reason(sent))


def _substitute(user: User, event: Event, sent: Sent) -> None:
    entry_id, out = _id(sent, "entry"), _id(sent, "out") or None
    entry_tools.substitute(user, event, entry_id, out, _player(sent), _reason(sent))


def _extend(user: User, event: Event, sent: Sent) -> None:
    minutes = inputs.number(sent, "minutes", MOST_MINUTES)
    tie_tools.extend(user, event, _id(sent, "tie"), minutes, _reason(sent), seen_in(sent))


def _award(user: User, event: Event, sent: Sent) -> str:
    tie_id, entry_id = _id(sent, "tie"), _id(sent, "entry")
    tie_tools.award(user, event, tie_id, entry_id, _reason(sent), seen_in(sent))
    return event.get_absolute_url()


def _correct(user: User, event: Event, sent: Sent) -> str:
    def both(count: str) -> tie_tools.Score:
        home, away = (inputs.number(sent, f"{s}_{count}", HIGHEST_SCORE) for s in ("home", "away"))
        return home, away

    score = both("bullseyes"), both("hang_jacks")
    tie_tools.correct(user, event, _id(sent, "tie"), *score, _reason(sent), seen_in(sent))
    return event.get_absolute_url()


def _cancel(user: User, event: Event, sent: Sent) -> str:
    organising.cancel(user, event, _reason(sent))
    return event.get_absolute_url()


def _unname(user: User, event: Event, sent: Sent) -> str | None:
    other = _player(sent, even_if_barred=True)
    organising.unname_organiser(user, event, other)
    return event.get_absolute_url() if other == user else None


def _guarded(tool: Button) -> Button:
    """Anyone else is told that it is not theirs, before any fault in what they sent."""

    def press(user: User, event: Event, sent: Sent) -> str | None:
        require_organiser(user, event)
        return tool(user, event, sent)

    return press


_TOOLS: dict[str, Button] = {
    "pause": lambda user, event, sent: organising.pause(user, event, _reason(sent)),
    "resume": lambda user, event, sent: organising.resume(user, event, _reason(sent)),
    "cancel": _cancel,
    "name_organiser": lambda user, event, s: organising.name_organiser(user, event, _player(s)),
    "unname_organiser": _unname,
    "add": _add,
    "fill": _fill,
    "remove": _remove,
    "seed": _seed,
    "check_in_entry": _check_in,
    "substitute": _substitute,
    "extend": _extend,
    "award": _award,
    "correct": _correct,
}
TOOLS = {name: _guarded(tool) for name, tool in _TOOLS.items()}
