"""The rounds of a knockout or a group, with each match drawn."""

from collections.abc import Iterable
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.board_templates import parts_of, remembered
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


_macros = remembered(lambda: parts_of("events/display/meeting.jinja", {}))


def macros() -> Any:
    """Those that draw a match, a line of a table and an entry."""
    return _macros(get_language())


@per_revision
def of_knockout(event: Event) -> list[Round]:
    found = meetings.read(event, stage=Stage.KNOCKOUT)
    return draw(event, found, knockout_rounds=found[-1].round if found else 0)


def draw(event: Event, found: Iterable[Meeting], knockout_rounds: int = 0) -> list[Round]:
    has_seeds = bool(knockout_rounds) and not event.go_through and event.seeding != Seeding.LOT
    style = has_seeds, event.is_for_teams, event.status == Status.PLAYING
    language = get_language()
    rounds = []
    for number, in_round in groupby(found, lambda meeting: meeting.round):
        these = list(in_round)
        name = words.round_name(number, knockout_rounds)
        cards = [_card(language, meeting, *style) for meeting in these]
        rounds.append(Round(number, name, these[0].not_before, cards))
    return rounds


@remembered
def _card(meeting: Meeting, *style: bool) -> Card:
    """A revision changes a match or two, so the rest are as they were last drawn."""
    html = str(macros().card(meeting, words.progress(meeting), *style))
    is_bye = meeting.how == How.BYE
    return Card(meeting.pk, html, meeting.numbers, is_bye, bool(meeting.how), meeting.is_live)


def current(rounds: list[Round], entry: int | None = None) -> Round:
    """That of this entry's match now or next, or the first that is not over, or the last."""
    unfinished = [each for each in rounds if not each.is_over]
    theirs = [
        (each, card)
        for each in (unfinished if entry else ())
        for card in each.cards
        if entry in card.entries and not card.is_decided
    ]
    if theirs:
        # In a group, whoever is free plays, so a later round's match may be called first.
        return next((each for each, card in theirs if card.is_live), theirs[0][0])
    return unfinished[0] if unfinished else rounds[-1]
