"""Keeps the standings equal to what the results say. `cardsite.wiring` calls most of this."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from accounts.steps import drain, step
from games.endings import Ending, How
from games.leaderboard.achievements import earning
from games.leaderboard.catalogue.boards import Board, entries_for
from games.leaderboard.catalogue.facts import facts_in
from games.leaderboard.catalogue.periods import today
from games.leaderboard.counting import backlog, places, recounting
from games.leaderboard.counting.recounting import PLAYERS_AT_A_TIME as PLAYERS_AT_A_TIME
from games.leaderboard.counting.recounting import alone
from games.leaderboard.counting.rows import differences
from games.leaderboard.counting.rows import entry_of as entry_of
from games.leaderboard.counting.rows import tally_of as tally_of
from games.leaderboard.counting.rows import tally_up as tally_up
from games.leaderboard.models import CensusChange, Rebuild, StaleListing, StalePlayer, Standing
from games.leaderboard.rating import ratings
from games.models import Result
from games.transactions import after_commit, writing

EXPIRED_AT_A_TIME = 200
BOARDS_AT_A_TIME = 50
_GAMES_CORRECTED_AT_ONCE = 3


def hear_of(ending: Ending) -> None:
    results = list(Result.objects.filter(game=ending.pk).order_by("pk"))
    if not results:
        return
    if ending.how is How.PLAYED and not ending.is_late:
        count_game(results)
        return
    # Later games were counted as things then stood, so they and these players are counted again.
    # What is too long for the ending's transaction stays on the backlog.
    with alone():
        players = {result.user_id for result in results if result.user_id}
        if ratings.is_rated(results[0]):
            ratings.doubt([results[0].pk])
            for _ in range(_GAMES_CORRECTED_AT_ONCE):
                ratings.correct_next()
        recounting.now_if_quick(players)


def count_game(results: Sequence[Result]) -> None:
    """Count the game that has just ended. The store holds its players, and calls this once."""
    if ratings.is_rated(results[0]):
        ratings.rate_game(results)
    facts = facts_in(results[0].game_id)
    if not facts:
        return
    earning.count_game(facts)
    entries = {entry for fact in facts for entry in entries_for(fact, today())}
    nearby = Standing.objects.filter(
        Q(partner=None) | Q(partner__in={fact.user_id for fact in facts}),
        user__in={entry.user_id for entry in entries},
        board__in={entry.board.name for entry in entries},
    )
    old = [row for row in nearby if entry_of(row) in entries]
    tallies = tally_up(facts, {entry_of(row): tally_of(row) for row in old})
    places.swap_beside_others(*differences(old, tallies))


def recount(user_ids: Iterable[int]) -> None:
    """Count these players' standings and achievements again from their first result."""
    with alone():
        StalePlayer.mark(user_ids)
    backlog.work_off()


def rebuild() -> None:
    backlog.start_rebuild(Rebuild.Part)
    backlog.work_off()


def recount_everyone() -> None:
    """Everything but the ratings. What is stored may have any shape."""
    backlog.start_rebuild([Rebuild.Part.BOARDS, Rebuild.Part.PLAYERS])
    backlog.work_off()


def adopt_guest(guest_id: int, account_id: int) -> None:
    """The guest's own figures go with the guest, so the account's are counted again."""
    if _has_results_of(guest_id, account_id):
        recount([account_id])


def adopt_guest_soon(guest_id: int, account_id: int) -> None:
    """The same, but a long history is left to the server, so that a log-in holds up no game."""
    if _has_results_of(guest_id, account_id):
        with alone():
            if not recounting.now_if_quick([account_id]):
                transaction.on_commit(backlog.hand_to_server)


def relist_after_commit(user_id: int) -> None:
    """Not sooner: the caller has locked the user's row, which a game that is ending may be
    waiting for while it holds `RESULTS`.
    """
    StaleListing.objects.create(user_id=user_id)
    after_commit(partial(relist, user_id))


def relist(user_id: int) -> None:
    """Give a player their places, or take them away, as their account now says."""
    with alone():  # From here on, whoever replaces one of these rows lists it rightly.
        marks = list(StaleListing.objects.filter(user_id=user_id).values_list("pk", flat=True))
        lines = _involving(user_id).values_list("pk", "board")
        ids = [pk for pk, board in lines if Board.named(board).is_ranked]
    for start in range(0, len(ids), BOARDS_AT_A_TIME):
        with step(alone):
            rows = list(Standing.objects.filter(pk__in=ids[start : start + BOARDS_AT_A_TIME]))
            places.swap(*differences(rows, {entry_of(row): tally_of(row) for row in rows}))
    with writing():
        StaleListing.objects.filter(pk__in=marks).delete()


def finish_relisting() -> None:
    """A chore, for what a crash or an outage cut short."""
    for user_id in set(StaleListing.objects.values_list("user_id", flat=True)):
        relist(user_id)


def erase(user_id: int) -> None:
    """As an account is deleted. It goes in steps, which leave `forget` little to do."""
    if User.objects.filter(pk=user_id, is_guest=False).exists():
        drain(_involving(user_id), _remove, BOARDS_AT_A_TIME, alone)


def forget(instance: User, **signal: Any) -> None:
    """Before a user is deleted. A cascade would remove their rows, but not from the bands."""
    if not instance.is_guest:
        with alone():
            _remove(_involving(instance.pk))


def forget_past_periods() -> None:
    expired = Standing.objects.filter(expires__lte=today())
    drain(expired, _remove, EXPIRED_AT_A_TIME, alone)


def fold_censuses() -> None:
    """A chore, for what endings on PostgreSQL have left."""
    for board in set(CensusChange.objects.values_list("board", flat=True)):
        with step(alone):
            places.fold_changes([board])


def _remove(rows: QuerySet[Standing]) -> None:
    places.swap(list(rows), [])


def _has_results_of(guest_id: int, account_id: int) -> bool:
    return Result.objects.filter(user=account_id, entrant=guest_id).exists()


def _involving(user_id: int) -> QuerySet[Standing]:
    return Standing.objects.filter(Q(user=user_id) | Q(partner=user_id))
