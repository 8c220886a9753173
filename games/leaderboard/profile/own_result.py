"""A finished game of Klondike beside its player's others under the same rules."""

from typing import Any, NamedTuple

from games.leaderboard.achievements import medals
from games.leaderboard.catalogue.boards import Board, Measure
from games.leaderboard.catalogue.career import Statistics, figures_of
from games.leaderboard.catalogue.facts import facts_of
from games.leaderboard.models import Standing
from games.models import Result


class Figure(NamedTuple):
    value: int
    best: int | None
    average: int | None
    is_a_new_best: bool


def result_sheet(game_id: str) -> dict[str, Any]:
    """The bests and averages are today's, so an old game shows how it compares now."""
    fact = next(facts_of(Result.objects.filter(game__public_id=game_id)), None)
    if fact is None:
        return {}
    board = Board(Measure.STATISTICS, fact.preset)
    row = Standing.objects.filter(user=fact.user_id, board=board.name).first()
    mine = Statistics(**row.figures) if row else Statistics()
    # A first win would only be compared with itself.
    compares = fact.won and mine.measured > int(fact.can_set_a_best)
    bests, averages = (mine.bests, mine.averages) if compares else ({}, {})
    figures = {
        name: Figure(
            value, bests.get(name), averages.get(name), mine.beaten_by.get(name) == fact.id
        )
        for name, value in figures_of(fact).items()
    }
    return figures | {
        "fact": fact,
        "mine": mine,
        "sets_no_best": compares and not fact.can_set_a_best,
        "is_latest": mine.result == fact.id,
        "medals": medals.earned_by(fact.user_id, fact.id),
    }
