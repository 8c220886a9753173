"""A player's ratings, standings and achievements, for the data that they download."""

from django.db.models import Q

from games.engine.fields import Json
from games.leaderboard.achievements import medals
from games.leaderboard.catalogue.boards import Board
from games.leaderboard.counting import places
from games.leaderboard.models import Rating, Standing

_RESULT_IDS = ("result", "beaten_by")


def export_standings(user_id: int) -> Json:
    rows = Standing.objects.filter(Q(user=user_id) | Q(partner=user_id))
    rows = rows.select_related("user", "partner").order_by("board", "key")
    listed = [row for row in rows if row.listed]
    bands = places.bands_of({row.board for row in listed})
    ranks = dict(zip(listed, places.ranks_of(listed, bands), strict=True))
    ratings = Rating.objects.filter(entrant=user_id).order_by("pk")
    games = ratings.values_list(
        "result__game__public_id", "pool", "ended_at", "mu", "sigma", "change"
    )
    return {
        "ratings": [
            {"game": game, "pool": pool, "ended_at": at}
            | {"rating": round(mu), "sigma": sigma, "change": change}
            for game, pool, at, mu, sigma, change in games
        ],
        "achievements": [
            {"achievement": medal.achievement.key, "earned_on": medal.day}
            for medal in medals.earned(user_id)
        ],
        # A partner's own statistics name this player too, but are the partner's.
        "standings": [
            _exported(row, ranks.get(row))
            for row in rows
            if row.user_id == user_id or Board.named(row.board).is_ranked
        ],
    }


def _exported(row: Standing, rank: int | None) -> Json:
    board = Board.named(row.board)
    return {
        "board": board.measure,
        "rules": board.preset,
        "deal": board.deal,
        "period": board.period,
        "players": [each.username for each in (row.user, row.partner) if each],
        "rank": rank,
        "figures": {name: value for name, value in row.figures.items() if name not in _RESULT_IDS},
    }
