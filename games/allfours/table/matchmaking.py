"""Fills a table with those who wait at different "play now" tables."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from django.db.models import Q, QuerySet

from accounts import friends
from accounts.models import User
from accounts.refusals import Refused
from games import store
from games.allfours.models import Chair, Queue, Table
from games.allfours.table import closing, presence, seating
from games.allfours.table.locking import changing
from games.allfours.table.options import Choices
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import team_of

QUEUE = "queue"
"""Held while anyone joins a "play now" table, or is moved from one."""

_MOST_TABLES = 100
_MOST_PARTIES = 10


class Party(NamedTuple):
    """One who came alone, or two who came together. Of those, one may since have left."""

    table: Table
    players: list[User]
    """Those who are there come first."""
    is_pair: bool
    away: list[User]

    @property
    def is_ready(self) -> bool:
        return not self.away and len(self.players) == 1 + self.is_pair


def seating_order(table: Table) -> list[int]:
    """Those who come alone fill one team first, which leaves the other free for two partners."""
    return sorted(table.seats, key=team_of)


def waiting(rules: Rules) -> QuerySet[Table]:
    stored = Choices(rules).as_fields()["rules"]
    same = Q(rules=stored)
    if rules.has_partners:
        # Stored rules that give no number of players are for four.
        same |= Q(rules={name: value for name, value in stored.items() if name != "players"})
    listed = Table.objects.filter(closed_at=None, practice=False, public=True)
    return listed.filter(same, queue=Queue.OPEN, game=None).order_by("-changed_at")


def regroup(rules: Rules, table: Table) -> bool:
    """Start a game if enough are ready anywhere, or else let a broken pair here stand aside.

    Says whether anyone was moved. It looks before it takes the lock, since every page asks.
    """
    if not _plan(rules, table):
        return False
    with store.one_at_a_time(QUEUE):
        groups = _plan(rules, table)
        if groups:
            _move(groups, rules)
    return bool(groups)


def destination(closed: Table, visitor: User | None) -> Table | None:
    """Where a visitor to a table that has moved belongs now. Its people may have been parted."""
    had_a_seat = visitor is not None and closed.place_of(visitor.pk) is not None
    if closed.moved_to is None or closed.queue != Queue.OPEN or not had_a_seat:
        return closed.moved_to
    theirs = Table.objects.filter(chairs__user=visitor, pk__gte=closed.moved_to.pk)
    return theirs.exclude(queue="").order_by("pk").first() or closed.moved_to


def _plan(rules: Rules, table: Table) -> list[list[Party]]:
    """Those to be seated together at each new table, or nothing if all is well as it is."""
    recent = waiting(rules).prefetch_related("chairs__user")[:_MOST_TABLES]
    parties = [p for each in sorted(recent, key=lambda t: t.opened_at) for p in _parties_at(each)]
    leaving = _tableful_from((party for party in parties if party.is_ready), len(rules.seats))
    if not leaving:
        leaving = [p for p in parties if p.table == table and _is_broken(p)][:1]
    elif all(party.table == leaving[0].table for party in leaving):
        return []
    sources = dict.fromkeys(party.table for party in leaving)
    staying = ([p for p in parties if p.table == each and p not in leaving] for each in sources)
    return [group for group in (leaving, *staying) if group]


def _parties_at(table: Table) -> list[Party]:
    away, together = presence.away_from(table), dict[tuple[bool, int], list[Chair]]()
    for chair in sorted(table.chairs.all(), key=lambda chair: (chair.number in away, chair.pk)):
        if chair.user:
            key = chair.is_paired, team_of(chair.number) if chair.is_paired else chair.number
            together.setdefault(key, []).append(chair)
    return [
        Party(
            table,
            [chair.user for chair in chairs if chair.user],
            is_pair,
            [chair.user for chair in chairs if chair.user and chair.number in away],
        )
        for (is_pair, _), chairs in together.items()
    ]


def _tableful_from(ready: Iterable[Party], seats: int) -> list[Party]:
    """Those who have waited longest come first."""
    parties = list(ready)[:_MOST_PARTIES]
    choices = (c for size in range(2, seats + 1) for c in combinations(range(len(parties)), size))
    for chosen in sorted(choices):
        players = [player for index in chosen for player in parties[index].players]
        ids = {player.pk for player in players}
        is_full = len(players) == len(ids) == seats
        if is_full and not any(friends.is_blocked_between(player, ids) for player in players):
            return [parties[index] for index in chosen]
    return []


def _is_broken(party: Party) -> bool:
    is_lost = any(presence.is_given_up_on(party.table, player.pk) for player in party.away)
    return party.is_pair and (is_lost or len(party.players) == 1)


def _move(groups: Sequence[Sequence[Party]], rules: Rules) -> None:
    """Close the old tables, since a page follows only a table that has moved."""
    opened = [_table_for(group, rules) for group in groups]
    for source in dict.fromkeys(party.table for group in groups for party in group):
        with changing(source) as current:
            if current.revision != source.revision + 1:
                raise Refused  # Someone sat or left meanwhile. The next look plans afresh.
            current.moved_to = opened[0]
            closing.shut(current)
    seating.start_if_ready(opened[0])


def _table_for(group: Sequence[Party], rules: Rules) -> Table:
    """A pair that is not whole waits apart until it is."""
    is_apart = len(group) == 1 and _is_broken(group[0])
    table = seating.new_table(
        Choices(rules, rated=True, public=not is_apart),
        queue=Queue.PAIR if is_apart else Queue.OPEN,
        host=group[0].players[0] if is_apart else None,
        opened_at=group[0].table.opened_at,
        last_change=group[0].table.last_change if is_apart else {},
    )
    places = iter(seating_order(table))
    for party in sorted(group, key=lambda party: not party.is_pair):
        numbers = [next(places) for _ in range(1 + party.is_pair)]
        for number, player in zip(numbers, party.players, strict=False):
            table.chairs.create(number=number, user=player, is_paired=party.is_pair)
            if player not in party.away:
                presence.arrive(table.public_id, player.pk)
    return table
