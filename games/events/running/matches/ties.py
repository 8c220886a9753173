"""Seeing a tie from its call to its result. Call these while its event is held."""

from collections.abc import Iterable
from dataclasses import replace

from django.utils import timezone

from games.engine.competitions.results import Result
from games.events.models import Tie, TieTable
from games.events.running.formats.runners import RUNNERS
from games.events.running.matches import tables
from games.events.running.matches.scoring import score_of
from games.events.running.results import fill_in, fixture_rules, hang_jacks_in, sides_of


def call(tie: Tie) -> None:
    """Open its tables. Doing so twice changes nothing."""
    if tie.called_at is None and not tie.how:
        tie.called_at = timezone.now()
        tie.save(update_fields=["called_at"])
        _open_tables(tie, range(tie.event.team_tables))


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
    lacking = set(score.to_deal) - {place.number for place in places if not place.is_done}
    _open_tables(tie, sorted(lacking), score.needs_decider)


def _open_tables(tie: Tie, numbers: Iterable[int], is_decider: bool = False) -> None:
    games = None
    if rules := fixture_rules(tie.event):
        games = 1 if is_decider else rules.games_each or 0
    for number in numbers:
        tables.open_table(TieTable(tie=tie, number=number), games)


def decide(tie: Tie, result: Result) -> None:
    """Only the first result counts. The clock closes any of its tables that are still open."""
    if tie.how:
        return
    fill_in(tie, result)
    tie.save()
    RUNNERS[tie.event.format].follow(tie.event, tie)


def decide_without_play(tie: Tie, result: Result) -> None:
    """Jacks that were hung before then still count."""
    decide(tie, replace(result, hang_jacks=hang_jacks_in(tie)))
