"""The rounds of a knockout or a group, with each match drawn."""

from collections.abc import Iterable
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from games import board_templates
from games.engine.competitions.results import How
from games.events.display import meetings, words
from games.events.display.meetings import Meeting
from games.events.display.remembering import per_revision
from games.events.models import Event, Seeding, Stage, Status


class Card(NamedTuple):
    """One match. `entries` are the numbers of those who meet in it."""

    pk: int
    html: str
    entries: tuple[int | None, int | None]
    is_bye: bool
    is_decided: bool
    is_live: bool


class Round(NamedTuple):
    number: int
    name: str
    date: datetime | None
    cards: list[Card]

    @property
    def is_over(self) -> bool:
        return all(card.is_decided for card in self.cards)

    @property
    def is_live(self) -> bool:
        return any(card.is_live for card in self.cards)

    @property
    def html(self) -> SafeString:
        return SafeString("".join(card.html for card in self.cards))


@per_revision
def of_knockout(event: Event) -> list[Round]:
    found = meetings.read(event, stage=Stage.KNOCKOUT)
    return draw(event, found, knockout_rounds=found[-1].round if found else 0)


def draw(event: Event, found: Iterable[Meeting], knockout_rounds: int = 0) -> list[Round]:
    has_seeds = bool(knockout_rounds) and not event.go_through and event.seeding != Seeding.LOT
    facts = {
        "has_seeds": has_seeds,
        "has_teams": event.team_tables > 1,
        "is_running": event.status == Status.PLAYING,
    }
    macros = board_templates.parts_of("events/display/meeting.jinja", facts)
    rounds = []
    for number, in_round in groupby(found, lambda meeting: meeting.round):
        these = list(in_round)
        name = words.round_name(number, knockout_rounds)
        cards = [_card(macros, meeting) for meeting in these]
        rounds.append(Round(number, name, these[0].not_before, cards))
    return rounds


def _card(macros: Any, meeting: Meeting) -> Card:
    html = str(macros.card(meeting, words.progress(meeting)))
    is_bye = meeting.how == How.BYE
    return Card(meeting.pk, html, meeting.numbers, is_bye, bool(meeting.how), meeting.is_live)


def current(rounds: list[Round], entry: int | None = None) -> Round:
    """That of this entry's next match, or else the first that is not over, or else the last."""
    unfinished = [each for each in rounds if not each.is_over]
    for each in unfinished if entry else ():
        if any(entry in card.entries and not card.is_decided for card in each.cards):
            return each
    return unfinished[0] if unfinished else rounds[-1]
