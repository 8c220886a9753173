"""A lime: winners stay, losers join the back of the queue, and the evening is tallied."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

# The ids of one player, or of two who play together.
Party = tuple[int, ...]


@dataclass(frozen=True)
class Step:
    """The matches to start, and who is left waiting. Winners who stayed are a match's side 0."""

    matches: tuple[tuple[Party, Party], ...]
    queue: tuple[Party, ...]
    staying: tuple[Party, ...]


def step(queue: Sequence[Party], staying: Sequence[Party], side_size: int) -> Step:
    """Start every match that can start. In both lists, whoever has waited longest is first.

    Winners who are staying meet the head of the queue. Then any two sides still waiting open
    another table, and winners with nobody to play meet each other. Those who came alone are
    paired in order of arrival, and a winner whose partner has gone heads the queue. A pair is
    never split, so one who is alone among pairs keeps their place until another comes.

    After a match, put its losers at the back of the queue as the parties that they came in.

    >>> step([(3,), (4, 5), (6,), (7,)], staying=[(1, 2)], side_size=2)
    Step(matches=(((1, 2), (3, 6)),), queue=((4, 5), (7,)), staying=())
    """
    _check([*queue, *staying], side_size)
    if side_size == 1:
        queue, staying = _one_by_one(queue), _one_by_one(staying)
    winners = [party for party in staying if len(party) == side_size]
    waiting = [*(party for party in staying if len(party) < side_size), *queue]
    challengers = _sides(waiting, side_size)

    matches = list(zip(winners, challengers, strict=False))
    spare = winners[len(matches) :] or challengers[len(matches) :]
    matches += zip(spare[::2], spare[1::2], strict=False)

    seated = {player for match in matches for side in match for player in side}
    return Step(
        tuple(matches),
        queue=tuple(party for party in waiting if seated.isdisjoint(party)),
        staying=tuple(party for party in winners if seated.isdisjoint(party)),
    )


def _check(parties: Sequence[Party], side_size: int) -> None:
    if side_size not in (1, 2) or any(len(party) not in (1, 2) for party in parties):
        raise ValueError("A side or a party is one player or two.")
    players = _one_by_one(parties)
    if len(set(players)) < len(players):
        raise ValueError("A player is waiting twice.")


def _one_by_one(parties: Sequence[Party]) -> list[Party]:
    return [(player,) for party in parties for player in party]


def _sides(waiting: Sequence[Party], side_size: int) -> list[Party]:
    """The full sides in the queue. Two who came alone stand where the first of them stood."""
    alone = [party for party in waiting if len(party) < side_size]
    partner = dict(zip(alone[::2], alone[1::2], strict=False))
    sides = (party + partner.get(party, ()) for party in waiting)
    return [side for side in sides if len(side) == side_size]


@dataclass(frozen=True)
class Played:
    """A finished match. `winner` is a side, or None if both lost."""

    sides: tuple[Party, Party]
    bullseyes: tuple[int, int]
    hang_jacks: tuple[int, int]
    winner: int | None


@dataclass(frozen=True)
class Tally:
    """One player's evening. Partners are each credited with all that their side scored."""

    player: int
    played: int = 0
    won: int = 0
    bullseyes: int = 0
    hang_jacks: int = 0
    best_run: int = 0


def tally(matches: Iterable[Played]) -> list[Tally]:
    """The evening by player, from its matches in the order in which they ended.

    Most wins is first, then most bullseyes, most hang jacks and fewest matches.

    >>> tally([Played(((1,), (2,)), bullseyes=(0, 1), hang_jacks=(0, 2), winner=1)])[0]
    Tally(player=2, played=1, won=1, bullseyes=1, hang_jacks=2, best_run=1)
    """
    tallies: dict[int, Tally] = {}
    run: dict[int, int] = {}
    for match in matches:
        for side, party in enumerate(match.sides):
            won = side == match.winner
            for player in party:
                run[player] = run.get(player, 0) + 1 if won else 0
                before = tallies.get(player, Tally(player))
                tallies[player] = Tally(
                    player,
                    played=before.played + 1,
                    won=before.won + won,
                    bullseyes=before.bullseyes + match.bullseyes[side],
                    hang_jacks=before.hang_jacks + match.hang_jacks[side],
                    best_run=max(before.best_run, run[player]),
                )
    return sorted(
        tallies.values(),
        key=lambda each: (-each.won, -each.bullseyes, -each.hang_jacks, each.played),
    )
