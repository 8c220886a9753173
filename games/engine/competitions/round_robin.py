"""A round robin: the groups, who meets whom in each round, and who goes on to a knockout."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.competitions import knockout

MOST_IN_A_GROUP = 32


def deal_into_groups(seeds: Sequence[int], groups: int) -> list[list[int]]:
    """Deal there and back like a snake, so that the groups are about as strong as each other.

    >>> deal_into_groups([1, 2, 3, 4, 5, 6, 7], 3)
    [[1, 6, 7], [2, 5], [3, 4]]
    """
    if groups < 1 or not 2 * groups <= len(seeds) <= MOST_IN_A_GROUP * groups:
        raise ValueError(
            f"A group has 2 to {MOST_IN_A_GROUP} entries, "
            f"so {len(seeds)} entries cannot make {groups} groups."
        )
    dealt: list[list[int]] = [[] for _ in range(groups)]
    snake = dealt + dealt[::-1]
    for rank, entry in enumerate(seeds):
        snake[rank % len(snake)].append(entry)
    return dealt


def schedule(entries: Sequence[int], home_and_away: bool) -> list[list[tuple[int, int]]]:
    """Each round's matches, as (home, away). With an odd number, each entry rests once a leg.

    >>> schedule([1, 2, 3], home_and_away=False)
    [[(2, 3)], [(3, 1)], [(1, 2)]]
    """
    if not 2 <= len(entries) <= MOST_IN_A_GROUP:
        raise ValueError(f"A group has 2 to {MOST_IN_A_GROUP} entries, not {len(entries)}.")
    if len(set(entries)) < len(entries):
        raise ValueError("An entry is in the group twice.")
    leg = [_round(entries, turn) for turn in range(_ring_size(entries))]
    return_leg = [[(away, home) for home, away in matches] for matches in leg]
    return leg + return_leg if home_and_away else leg


def _ring_size(entries: Sequence[int]) -> int:
    return len(entries) if len(entries) % 2 else len(entries) - 1


def _round(entries: Sequence[int], turn: int) -> list[tuple[int, int]]:
    """An odd number stand in a ring, and those equally far from the one whose turn it is meet.

    That one rests, or plays the entry left out of the ring. Home changes hands at each step.
    """
    size = _ring_size(entries)
    matches = []
    if size < len(entries):
        inside, outside = entries[turn], entries[-1]
        matches.append((outside, inside) if turn % 2 else (inside, outside))
    for step in range(1, size // 2 + 1):
        ahead, behind = entries[(turn + step) % size], entries[(turn - step) % size]
        matches.append((ahead, behind) if step % 2 else (behind, ahead))
    return matches


class _Qualifier(NamedTuple):
    position: int
    group: int
    entry: int


def qualifiers(group_orders: Sequence[Sequence[int]], go_through: int) -> list[int]:
    """The knockout's seeds: the winners of the groups, then the runners-up, and so on.

    Two from one group are kept from meeting in its first round, where that can be done.

    >>> qualifiers([[11, 12, 13], [21, 22, 23], [31, 32, 33]], go_through=2)
    [11, 21, 31, 12, 32, 22]
    """
    if go_through < 0:
        raise ValueError(f"{go_through} entries cannot go through from a group.")
    seeded = sorted(
        _Qualifier(position, group, entry)
        for group, order in enumerate(group_orders)
        for position, entry in enumerate(order[:go_through])
    )
    if len(seeded) > 2:
        _keep_groups_apart(seeded)
    return [qualifier.entry for qualifier in seeded]


def _keep_groups_apart(seeded: list[_Qualifier]) -> None:
    """Where two of a group would meet, the lower changes places with its nearest equal."""
    opponent: dict[int, int] = {}
    for higher, lower in knockout.first_round(range(len(seeded))):
        if higher is not None and lower is not None:
            opponent[higher], opponent[lower] = lower, higher

    def would_clash(rank: int, group: int) -> bool:
        return rank in opponent and seeded[opponent[rank]].group == group

    for rank in reversed(range(len(seeded))):
        mover = seeded[rank]
        if mover.position == 0 or not would_clash(rank, mover.group):
            continue
        swaps = [
            (abs(other.position - mover.position), abs(there - rank), there)
            for there, other in enumerate(seeded)
            if other.position > 0
            and other.group != mover.group
            and not would_clash(there, mover.group)
        ]
        if swaps:
            *_, there = min(swaps)
            seeded[rank], seeded[there] = seeded[there], mover
