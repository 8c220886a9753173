"""The screen in the hall: what is going on now, cut into pages that each fit it."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.events.display.public import draw, groups, honours, lime, rounds
from games.events.display.public.rounds import Round
from games.events.display.remembering import per_revision
from games.events.models import Event, Format, Status

MOST_MATCHES = 12
MOST_FIXTURES = 2
MOST_LINES = 10
MOST_LINES_OVER_MATCHES = 6
MOST_ENTRIES = 24
ROUNDS_IN_A_BRACKET = 3


class Screen(NamedTuple):
    """`kind` says what `html` is the items of. A bracket has `columns` instead."""

    kind: str
    title: str = ""
    html: str = ""
    columns: Sequence[Round] = ()
    matches: str = ""
    """Under a table that leaves room for them."""


@per_revision
def screens(event: Event) -> list[Screen]:
    """There is always at least one."""
    if event.format == Format.LIME:
        found = ([Screen("honours")] if honours.of(event) else []) + list(_lime(event))
    elif event.status == Status.ENTERING:
        found = list(_paged("entries", _("Entries"), draw.entries(event), MOST_ENTRIES))
    else:
        found = [Screen("honours")] if honours.of(event) else []
        knockout = rounds.of_knockout(event)
        found += _knockout(event, knockout) if knockout else _groups(event)
    return found or [Screen("welcome")]


def _lime(event: Event) -> Iterator[Screen]:
    evening = lime.evening(event)
    yield from _paged("matches", _("Playing now"), evening.tables, MOST_MATCHES)
    yield from _paged("queue", _("The queue"), evening.queue, MOST_LINES)
    yield from _paged("tally", _("The tally"), evening.tally, MOST_LINES)


def _knockout(event: Event, every: list[Round]) -> Iterator[Screen]:
    last = every[-ROUNDS_IN_A_BRACKET:]
    if not event.is_for_teams and rounds.current(every).number >= last[0].number:
        yield Screen("bracket", columns=last)
    else:
        yield from _going_on(event, every)


def _groups(event: Event) -> Iterator[Screen]:
    for number in groups.numbers(event):
        group = groups.read(event, number)
        tables = list(_paged("table", group.name, group.lines, MOST_LINES))
        if event.status != Status.PLAYING:
            yield from tables
        elif len(group.lines) <= MOST_LINES_OVER_MATCHES and not event.is_for_teams:
            yield tables[0]._replace(matches=_now_or_next(group.rounds))
        else:
            yield from tables
            yield from _going_on(event, group.rounds, group.name if event.groups > 1 else "")


def _now_or_next(every: list[Round]) -> SafeString:
    live = [card.html for each in every for card in each.cards if card.is_live]
    return SafeString("".join(live)) or (rounds.current(every).html if every else SafeString())


def _going_on(event: Event, every: list[Round], group: str = "") -> Iterator[Screen]:
    """The current round, and any later one that has begun. Byes are not worth the room."""
    now = rounds.current(every)
    kind, most = ("fixtures", MOST_FIXTURES) if event.is_for_teams else ("matches", MOST_MATCHES)
    for each in every:
        if each is now or each.is_live:
            cards = [card.html for card in each.cards if any(card.entries) and not card.is_bye]
            yield from _paged(kind, f"{group} · {each.name}" if group else each.name, cards, most)


def _paged(kind: str, title: str, items: list[str], most: int) -> Iterator[Screen]:
    """Pages are about equally full, so that none holds a lone item."""
    pages = ceil(len(items) / most)
    for page in range(pages):
        these = items[page * len(items) // pages : (page + 1) * len(items) // pages]
        yield Screen(kind, title, SafeString("".join(these)))
