"""One player's games: handed to them as data, or erased with their account."""

from collections.abc import Callable, Mapping
from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, QuerySet

from accounts import steps
from games import seals, store
from games.engine.fields import Json
from games.models import Game, Result, Seat, with_seating

Recorders = Mapping[str, Callable[[Game], Json]]

MOST_ERASED_AT_ONCE = 100
"""With more games than this, a player does not wait while they are erased."""

_ERASED_AT_A_TIME = 20


def export_games(recorders: Recorders, user_id: int) -> Json:
    own_results = Prefetch("results", Result.objects.filter(user=user_id))
    games = Game.objects.filter(seats__user=user_id).defer("snapshot").order_by("pk")
    rows = games.select_related("seal").prefetch_related(with_seating(), own_results).iterator(200)
    return {"games": [_exported(game, user_id, recorders) for game in rows]}


def solo_games(user_id: int) -> QuerySet[Game]:
    """Those with no other person in them. One who has since been deleted still counts."""
    others = Seat.objects.filter(game=OuterRef("pk"), bot="").exclude(user=user_id)
    return Game.objects.filter(~Exists(others), seats__user=user_id)


def is_heavy(user_id: int) -> bool:
    return Seat.objects.filter(user=user_id)[MOST_ERASED_AT_ONCE:].exists()


def erase(games: QuerySet[Game]) -> None:
    steps.through(games, lambda some: some.only("pk").delete(), _ERASED_AT_A_TIME, store.writing)


def erase_rows(rows: QuerySet[Any], size: int = steps.ROWS) -> None:
    steps.through(rows, size=size, writing=store.writing)


def disown(rows: QuerySet[Any], field: str = "user") -> None:
    """Rows that outlive their player. Deleting the user would change them all in one go."""
    steps.through(rows, lambda some: some.update(**{field: None}), writing=store.writing)


def disown_games(user_id: int) -> None:
    """After all other erasing, which finds their games by these seats."""
    disown(Seat.objects.filter(user=user_id))
    disown(Result.objects.filter(user=user_id))


def _exported(game: Game, user_id: int, recorders: Recorders) -> Json:
    is_open = game.is_over and not seals.forbids(game, seals.Use.RECORD)
    return {
        "id": game.public_id,
        "game": game.kind,
        "rules": game.rules,
        "deal": game.category,
        "started_at": game.started_at,
        "ended_at": game.ended_at,
        "seat": next(seat.number for seat in game.seating if seat.user_id == user_id),
        "players": [
            {"bot": seat.bot} if seat.bot else {"name": seat.user and seat.user.display_name}
            for seat in game.seating
        ],
        "result": next(map(_exported_result, game.results.all()), None),
        "record": recorders[game.kind](game) if is_open and game.has_known_rules else None,
    }


def _exported_result(result: Result) -> Json:
    plain = ("won", "score", "moves", "ranked", "assisted", "voided")
    figures = {name: getattr(result, name) for name in plain}
    return figures | {"seconds": round(result.duration.total_seconds())} | dict(result.details)
