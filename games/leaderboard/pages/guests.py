"""Where a guest would stand. A guest takes up no place, so none is stored."""

from collections.abc import Sequence

from django.db.models import Q

from accounts.models import User
from games.leaderboard.catalogue.boards import Board, Measure
from games.leaderboard.catalogue.facts import facts_of
from games.leaderboard.counting.standings import tally_up
from games.leaderboard.models import Standing
from games.models import Category, Kind, Result

LATEST_GAMES = 200


def would_be_rows(guest: User, boards: Sequence[Board]) -> list[Standing]:
    """Unsaved rows. For an account, they come from the games that it played as a guest."""
    results = Result.objects.filter(_on_any_of(boards), user=guest)
    latest = results.order_by("-pk").values("pk")[:LATEST_GAMES]
    facts = facts_of(Result.objects.filter(pk__in=latest))
    as_if_ranked = (
        fact._replace(ranked=fact.kind == Kind.KLONDIKE, entrant=guest.pk, is_a_guests=False)
        for fact in facts
        if guest.is_guest or fact.was_played_as_a_guest
    )
    return [
        Standing(board=entry.board.name, user_id=guest.pk, figures=vars(tally), key=tally.key)
        for entry, tally in tally_up(as_if_ranked, {}).items()
        if entry.board in boards
    ]


def _on_any_of(boards: Sequence[Board]) -> Q:
    """Games that could count on none of these boards must not crowd out those that would."""
    found = Q(pk__in=[])
    for board in boards:
        if board.measure is Measure.EXPERTS:
            for_two = Q(details__has_key="for_two")
            found |= Q(details__against_experts=True) & (for_two if board.is_for_two else ~for_two)
    if presets := {board.preset for board in boards if board.kind == Kind.KLONDIKE}:
        deals = {Category.DAILY if board.day else board.deal for board in boards}
        found |= Q(kind=Kind.KLONDIKE, preset__in=presets, category__in=deals)
    return found
