"""Counts players again from their first result, while their games go on ending.

A history is added up with no lock held. One short transaction then adds the results that have
come since, and replaces the player's rows, unless the player was marked stale again meanwhile.
"""

from collections.abc import Callable, Collection
from contextlib import AbstractContextManager

from django.db.models import Max, QuerySet

from accounts.current_player import hold_guests
from accounts.models import User
from accounts.steps import step
from games import store
from games.leaderboard.achievements import earning
from games.leaderboard.catalogue.boards import Entry
from games.leaderboard.catalogue.facts import facts_of
from games.leaderboard.catalogue.tallies import Tally
from games.leaderboard.counting import places, rows
from games.leaderboard.models import Progress, StalePlayer, Standing
from games.models import Result

PLAYERS_AT_A_TIME = 10
RESULTS_AT_A_TIME = 200


class Count:
    """What some players' results add up to so far."""

    def __init__(self) -> None:
        self._tallies: dict[Entry, Tally] = {}
        self._progress: dict[int, Progress] = {}

    def add(self, results: QuerySet[Result]) -> None:
        facts = list(facts_of(results))
        rows.add_up(facts, self._tallies)
        earning.advanced(self._progress, facts)

    def save(self, user_ids: Collection[int]) -> None:
        ids = set(User.objects.filter(pk__in=user_ids).values_list("pk", flat=True))
        earning.replace(ids, [row for pk, row in self._progress.items() if pk in ids])
        tallies = rows.tally_up((), self._tallies)
        theirs = {entry: tally for entry, tally in tallies.items() if entry.user_id in ids}
        places.swap(*rows.differences(list(Standing.objects.filter(user__in=ids)), theirs))
        StalePlayer.objects.filter(user_id__in=user_ids).delete()


def alone() -> AbstractContextManager[None]:
    """A transaction beside which no game ends."""
    return store.one_at_a_time(store.RESULTS)


def now_if_quick(user_ids: Collection[int]) -> bool:
    """Count these players if they have few results, or else mark them. Call it while `alone`."""
    results = Result.objects.filter(user__in=user_ids)
    if results[RESULTS_AT_A_TIME:].exists():
        StalePlayer.mark(user_ids)
        return False
    count = Count()
    count.add(results)
    count.save(user_ids)
    return True


def count_next(may_go_on: Callable[[], bool]) -> None:
    """Count a few stale players. `may_go_on` is asked between pages of a long history."""
    with alone():  # So no result with a lower id than `last` is still to be committed.
        stale = dict(StalePlayer.objects.order_by("pk").values_list()[:PLAYERS_AT_A_TIME])
        last = Result.objects.aggregate(last=Max("pk", default=0))["last"]
    theirs = Result.objects.filter(user__in=stale.values())
    ids = sorted(pk for pk in theirs.values_list("pk", flat=True) if pk <= last)
    count = Count()
    for start in range(0, len(ids), RESULTS_AT_A_TIME):
        if start and not may_go_on():
            return
        count.add(Result.objects.filter(pk__in=ids[start : start + RESULTS_AT_A_TIME]))
    with step(store.writing):
        hold_guests(stale.values())
        with alone():
            count.add(theirs.filter(pk__gt=last))
            still = StalePlayer.objects.filter(pk__in=stale).values_list("user_id", flat=True)
            count.save(list(still))
