"""Where a guest would stand. Nothing is stored for a guest, who takes up no place."""

from collections.abc import Sequence

from accounts.models import User
from games.leaderboard.boards import Board
from games.leaderboard.facts import facts_of
from games.leaderboard.models import Standing
from games.leaderboard.standings import tally_up
from games.models import Kind, Result

LATEST_GAMES = 200


def would_be_rows(guest: User, boards: Sequence[Board]) -> list[Standing]:
    """Unsaved rows. A game on custom rules or a known deal still matches no board."""
    latest = Result.objects.filter(user=guest).order_by("-pk").values("pk")[:LATEST_GAMES]
    facts = facts_of(Result.objects.filter(pk__in=latest))
    as_if_ranked = (fact._replace(ranked=fact.kind == Kind.KLONDIKE) for fact in facts)
    return [
        Standing(board=entry.board.name, user_id=guest.pk, figures=vars(tally), key=tally.key)
        for entry, tally in tally_up(as_if_ranked, {}).items()
        if entry.board in boards
    ]
