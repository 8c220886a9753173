"""Keeps the standings equal to what the results say. `cardsite.wiring` calls most of this."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from games import store
from games.endings import Ending, How
from games.leaderboard.achievements import earning
from games.leaderboard.catalogue.boards import TALLIES, Board, Entry, entries_for
from games.leaderboard.catalogue.facts import Fact, facts_in, facts_of
from games.leaderboard.catalogue.periods import today
from games.leaderboard.catalogue.tallies import Tally
from games.leaderboard.counting import places
from games.leaderboard.models import Census, Standing
from games.leaderboard.rating import ratings
from games.models import Result

PLAYERS_AT_A_TIME = 200
EXPIRED_AT_A_TIME = 5000


def hear_of(ending: Ending) -> None:
    results = list(Result.objects.filter(game=ending.pk).order_by("pk"))
    if not results:
        return
    if ending.how is How.PLAYED and not ending.is_late:
        count_game(results)
        return
    # Later games were counted as things then stood, so these players are counted again.
    with store.one_at_a_time(store.RESULTS):
        players = {result.user_id for result in results if result.user_id}
        if ratings.is_rated(results[0]):
            players |= ratings.rate_again(results)
        recount(players)


def count_game(results: Sequence[Result]) -> None:
    """Count the game that has just ended. The store holds `RESULTS`, and calls this once."""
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
    _store(old, tally_up(facts, {entry_of(row): tally_of(row) for row in old}))


def recount(user_ids: Iterable[int]) -> None:
    """Count these players' standings and achievements again from their first result."""
    ids = sorted(user_ids)
    with store.one_at_a_time(store.RESULTS):
        for start in range(0, len(ids), PLAYERS_AT_A_TIME):
            batch = ids[start : start + PLAYERS_AT_A_TIME]
            facts = list(facts_of(Result.objects.filter(user__in=batch)))
            earning.recount(batch, facts)
            _store(list(Standing.objects.filter(user__in=batch)), tally_up(facts, {}))


def rebuild() -> None:
    with store.one_at_a_time(store.RESULTS):
        ratings.rate_all()
        recount_everyone()


def recount_everyone() -> None:
    """Everything but the ratings. Nothing that is stored is read, so it may have any shape."""
    with store.one_at_a_time(store.RESULTS):
        Standing.objects.all().delete()
        Census.objects.all().delete()
        recount(User.objects.values_list("pk", flat=True))


def adopt_guest(guest_id: int, account_id: int) -> None:
    """The guest's own figures go with the guest, so the account's are counted again."""
    if Result.objects.filter(user=account_id, entrant=guest_id).exists():
        recount([account_id])


def relist_after_commit(user_id: int) -> None:
    """Not sooner: the caller has locked the user's row, which a game that is ending may be
    waiting for while it holds `RESULTS`.
    """
    transaction.on_commit(partial(relist, user_id))


def relist(user_id: int) -> None:
    """Give a player their places, or take them away, as their account now says."""
    with store.one_at_a_time(store.RESULTS):
        rows = list(_involving(user_id))
        _store(rows, {entry_of(row): tally_of(row) for row in rows})


def forget(instance: User, **signal: Any) -> None:
    """Before a user is deleted. A cascade would remove their rows, but not from the bands."""
    if not instance.is_guest:
        with store.one_at_a_time(store.RESULTS):
            places.swap(list(_involving(instance.pk)), [])


def forget_past_periods() -> None:
    """A batch each time, so that no game waits long for it."""
    expired = Standing.objects.filter(expires__lte=today())
    if expired.exists():
        with store.one_at_a_time(store.RESULTS):
            places.swap(list(expired[:EXPIRED_AT_A_TIME]), [])


def tally_up(facts: Iterable[Fact], tallies: dict[Entry, Tally]) -> dict[Entry, Tally]:
    """Add these results to those already in `tallies`."""
    day = today()
    for fact in facts:
        for entry in entries_for(fact, day):
            if entry not in tallies:
                tallies[entry] = TALLIES[entry.board.measure]()
            tallies[entry].add(fact)
    return {entry: tally for entry, tally in tallies.items() if tally.result}


def entry_of(row: Standing) -> Entry:
    return Entry(Board.named(row.board), row.user_id, row.partner_id)


def tally_of(row: Standing) -> Tally:
    return TALLIES[Board.named(row.board).measure](**row.figures)


def _involving(user_id: int) -> QuerySet[Standing]:
    return Standing.objects.filter(Q(user=user_id) | Q(partner=user_id))


def _store(old: Sequence[Standing], tallies: Mapping[Entry, Tally]) -> None:
    """Put these tallies in the place of the old rows, leaving alone those that are the same."""
    people = {each for entry in tallies for each in (entry.user_id, entry.partner_id) if each}
    barred = User.objects.filter(Q(is_listed=False) | Q(is_active=False), pk__in=people)
    unlisted = set(barred.values_list("pk", flat=True))
    outdated = {entry_of(row): row for row in old}
    new = []
    for entry, tally in tallies.items():
        listed = entry.board.is_ranked and unlisted.isdisjoint({entry.user_id, entry.partner_id})
        row = outdated.get(entry)
        if row and (row.figures, row.listed) == (vars(tally), listed):
            del outdated[entry]
        else:
            new.append(_row(entry, tally, listed))
    places.swap(list(outdated.values()), new)


def _row(entry: Entry, tally: Tally, listed: bool) -> Standing:
    return Standing(
        board=entry.board.name,
        user_id=entry.user_id,
        partner_id=entry.partner_id,
        figures=vars(tally),
        key=tally.key,
        listed=listed,
        expires=entry.board.expires,
    )
