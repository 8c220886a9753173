"""How a tie stands. It is counted afresh from its games each time, so none can count twice."""

from collections.abc import Sequence
from dataclasses import replace

from games.allfours.models import MatchGame, Ruling
from games.engine.competitions import fixtures
from games.engine.competitions.fixtures import Game, Score
from games.engine.competitions.results import How, walkover
from games.events.models import Stage, Tie, TieTable
from games.events.running.results import fixture_rules, needed_to_win


def score_of(tie: Tie, places: Sequence[TieTable]) -> Score:
    games = _games_at(places)
    rules = fixture_rules(tie.event)
    if rules is None:
        return _at_one_table(places[0] if places else None, games, needed_to_win(tie.event))
    forfeits = {place.number: tuple(place.present) for place in places if place.present}
    return fixtures.score(rules, games, forfeits, knockout=tie.stage == Stage.KNOCKOUT)


def _games_at(places: Sequence[TieTable]) -> list[Game]:
    numbers = {place.match_id: place.number for place in places if place.match_id}
    won = MatchGame.objects.filter(match__in=numbers).order_by("game__ended_at", "pk")
    return [
        Game(numbers[match], winner, tuple(hang_jacks))
        for match, winner, hang_jacks in won.values_list("match", "winner", "hang_jacks")
        if winner is not None
    ]


def _at_one_table(place: TieTable | None, games: Sequence[Game], to_win: int) -> Score:
    home, away = (sum(game.winner == side for game in games) for side in (0, 1))
    hung = sum(game.hang_jacks[0] for game in games), sum(game.hang_jacks[1] for game in games)
    now = Score((home, away), hung)
    if not (place and place.match and place.is_done):
        return replace(now, to_deal=(0,))
    winner = place.match.winner
    if place.match.ruling == Ruling.WALKOVER:
        given = walkover((0, 1), (winner == 0, winner == 1), to_win)
        return replace(now, bullseyes=given.bullseyes, winner=winner, how=How.WALKOVER)
    # A side that concedes gives up the games that were still to be won.
    return replace(now, bullseyes=(home, to_win) if winner else (to_win, away), winner=winner)
