"""Which part of the draw one reader is shown, with their own entry marked in it."""

from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.board_templates import Context, remembered
from games.events.display import roster, words
from games.events.display.public import groups, rounds
from games.events.display.remembering import per_revision
from games.events.display.roster import Side
from games.events.models import Entrant, Event, Status

ROUNDS_ABREAST = 5


class Tab(NamedTuple):
    """`group` is 0 for the knockout."""

    group: int
    name: str


def entry_of(event: Event, user_id: int) -> Side | None:
    mine = Entrant.objects.filter(event=event, user=user_id, has_accepted=True)
    return roster.read(event).get(mine.values_list("entry", flat=True).first() or 0)


def for_reader(event: Event, mine: Side | None, group: int | None, round_: int | None) -> Context:
    """A group or a round that is not given, or does not exist, is the one that matters now."""
    if event.status == Status.ENTERING:
        return {}
    entry = mine.number if mine else None
    knockout, group_numbers = rounds.of_knockout(event), groups.numbers(event)
    tabs = [Tab(number, words.group_name(event, number)) for number in group_numbers]
    tabs += [Tab(0, _("Knockout"))] if knockout else []
    if not tabs:
        return {}
    if group is None or group not in [tab.group for tab in tabs]:
        group = 0 if knockout else (mine and mine.group) or group_numbers[0]

    table = groups.read(event, group) if group else None
    every = table.rounds if table else knockout
    asked = [each for each in every if each.number == round_]
    shown = asked[0] if asked else rounds.current(every, entry)
    first = max(0, min(shown.number - 1, len(every) - ROUNDS_ABREAST))
    abreast = [shown] if table else every[first : first + ROUNDS_ABREAST]
    return {
        "tabs": tabs,
        "group": group,
        "name": table.name if table else _("Knockout"),
        "table": table and marked("".join(table.lines), entry),
        "rounds": every,
        "shown": shown,
        "columns": [(each, marked(each.html, entry)) for each in abreast],
        "is_whole": len(abreast) == len(every),
        "my_match": next((card.pk for card in shown.cards if entry and entry in card.entries), 0),
    }


def marked(html: str, entry: int | None) -> SafeString:
    """Names are escaped, so only our own markup can hold what is replaced."""
    you = format_html('<span class="you">{}</span>', _("You"))
    mark = f'data-entry="{entry}">'
    return SafeString(html.replace(mark, f"data-mine {mark}{you}"))


@per_revision
def entries(event: Event) -> list[str]:
    """Each entry as an item of a list."""
    facts = event.entry_size, event.status == Status.ENTERING, event.started_at is not None
    language = get_language()
    sides = [side for side in roster.read(event).values() if side.players or side.team]
    if event.status == Status.ENTERING:
        sides = [side for side in sides if not side.has_withdrawn]
    return [_entry(language, side, *facts) for side in sides]


@remembered
def _entry(side: Side, size: int, is_entering: bool, has_started: bool) -> str:
    return str(rounds.macros().entry(side, size, is_entering, has_started))
