"""Seeing a tie from its call to its result. Call these while its event is held."""

from dataclasses import replace

from django.utils import timezone

from games.engine.competitions.results import Result, walkover
from games.events.models import Tie, TieTable
from games.events.running import tables
from games.events.running.formats import RUNNERS
from games.events.running.results import (
    fill_in,
    fixture_rules,
    hang_jacks_in,
    needed_to_win,
    sides_of,
)
from games.events.running.results import result_of as result_of
from games.events.running.scoring import score_of


def call(tie: Tie) -> None:
    """Open its tables. Doing so twice changes nothing."""
    tie.called_at = tie.called_at or timezone.now()
    go_on(tie)


def go_on(tie: Tie) -> None:
    """Write down its score, and decide it or open the tables that it lacks."""
    if tie.how:
        return
    places = list(tie.tables.select_related("match"))
    score = score_of(tie, places)
    if score.is_over:
        decide(tie, score.result(sides_of(tie)))
        return
    tie.home_bullseyes, tie.away_bullseyes = score.bullseyes
    tie.home_hang_jacks, tie.away_hang_jacks = score.hang_jacks
    tie.save()
    rules = fixture_rules(tie.event)
    games = 1 if score.needs_decider else (rules.games_each or 0) if rules else None
    for number in sorted(set(score.to_deal) - {p.number for p in places if not p.is_done}):
        tables.open_table(TieTable(tie=tie, number=number), games)


def decide(tie: Tie, result: Result) -> None:
    """Only the first result counts. The clock closes any of its tables that are still open."""
    if tie.how:
        return
    fill_in(tie, result)
    tie.save()
    RUNNERS[tie.event.format].follow(tie.event, tie)


def won_without_play(tie: Tie, present: tuple[bool, bool]) -> Result:
    """Jacks that were hung before then still count."""
    result = walkover(sides_of(tie), present, needed_to_win(tie.event))
    return replace(result, hang_jacks=hang_jacks_in(tie))
