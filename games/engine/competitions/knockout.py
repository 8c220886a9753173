"""A knockout: the draw, who meets whom as results come in, and the places at the end.

The bracket is worked out afresh from the seeds and the results, so it cannot fall out of step
with them, whatever order they come in and however often one is corrected.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.engine.competitions.results import Result, Sides, bye

MOST_IN_A_KNOCKOUT = 1024


class Slot(NamedTuple):
    """A match's place in the bracket. Rounds count from 1, and numbers from 0 at the top."""

    round: int
    number: int


@dataclass(frozen=True)
class Pairing:
    """Who meets in a slot. A side of None is awaited or, once settled, is not coming.

    `result` is the one given for the slot, or the bye of a settled slot that lacks a side.
    """

    sides: Sides
    is_settled: bool
    result: Result | None = None

    @property
    def winner(self) -> int | None:
        return self.result.winner if self.result else None


def rounds(entry_count: int) -> int:
    """
    >>> rounds(2), rounds(8), rounds(9)
    (1, 3, 4)
    """
    if not 2 <= entry_count <= MOST_IN_A_KNOCKOUT:
        raise ValueError(f"A knockout has 2 to {MOST_IN_A_KNOCKOUT} entries, not {entry_count}.")
    return (entry_count - 1).bit_length()


def slots(entry_count: int) -> list[Slot]:
    """Every slot, round by round, with the final last."""
    last = rounds(entry_count)
    return [
        Slot(round_, number)
        for round_ in range(1, last + 1)
        for number in range(2 ** (last - round_))
    ]


def next_slot(slot: Slot) -> tuple[Slot, int]:
    """Where the winner goes, and as which side.

    >>> next_slot(Slot(1, 3))
    (Slot(round=2, number=1), 1)
    """
    number, side = divmod(slot.number, 2)
    return Slot(slot.round + 1, number), side


def feeders(slot: Slot) -> tuple[Slot, ...]:
    """The two slots whose winners meet here, by side. The first round has none."""
    if slot.round == 1:
        return ()
    return Slot(slot.round - 1, 2 * slot.number), Slot(slot.round - 1, 2 * slot.number + 1)


def first_round(seeds: Sequence[int]) -> list[Sides]:
    """The best meets the worst, so byes fall to the top seeds, who meet as late as they can.

    >>> first_round([1, 2, 3, 4, 5, 6])
    [(1, None), (4, 5), (2, None), (3, 6)]
    """
    if len(set(seeds)) < len(seeds):
        raise ValueError("An entry is in the draw twice.")
    # Working back from the champion, each round gives every rank the opponent it should beat.
    ranks = [0]
    for _ in range(rounds(len(seeds))):
        worst = 2 * len(ranks) - 1
        ranks = [each for rank in ranks for each in (rank, worst - rank)]
    lines = [seeds[rank] if rank < len(seeds) else None for rank in ranks]
    return list(zip(lines[::2], lines[1::2], strict=True))


def bracket(seeds: Sequence[int], results: Mapping[Slot, Result]) -> dict[Slot, Pairing]:
    """Every slot's pairing, in the order of `slots`.

    Byes and empty matches flow on without being given a result. A result between other entries
    than now meet in its slot is left over from before a correction, and is ignored.

    >>> bracket([1, 2, 3], {})[Slot(2, 0)]
    Pairing(sides=(1, None), is_settled=False, result=None)
    """
    draw = first_round(seeds)
    pairings: dict[Slot, Pairing] = {}
    for slot in slots(len(seeds)):
        before = [pairings[feeder] for feeder in feeders(slot)]
        sides = (before[0].winner, before[1].winner) if before else draw[slot.number]
        is_settled = all(pairing.result for pairing in before)
        result = _result_between(sides, results.get(slot)) if is_settled else None
        pairings[slot] = Pairing(sides, is_settled, result)
    return pairings


def _result_between(sides: Sides, given: Result | None) -> Result | None:
    if given is None or set(given.sides) != set(sides):
        return bye(sides) if None in sides else None
    if given.is_draw:
        raise ValueError("A match in a knockout cannot be drawn.")
    return given


def places(seeds: Sequence[int], results: Mapping[Slot, Result]) -> list[tuple[int, int]]:
    """Each (entry, place), best first. An entry that is still playing has none yet.

    Those who go out in one round share a place: second in the final, third in the round before,
    then fifth. So if neither finalist appears, both are second and there is no champion.

    >>> from games.engine.competitions.results import walkover
    >>> places([1, 2, 3], {Slot(1, 1): walkover((2, 3), (False, False), 1)})
    [(1, 1), (2, 3), (3, 3)]
    """
    last = rounds(len(seeds))
    place_of: dict[int, int] = {}
    for slot, pairing in bracket(seeds, results).items():
        for entry in pairing.sides:
            if entry is None or pairing.result is None:
                continue
            if entry != pairing.winner:
                place_of[entry] = 2 ** (last - slot.round) + 1
            elif slot.round == last:
                place_of[entry] = 1
    placed = [(entry, place_of[entry]) for entry in seeds if entry in place_of]
    return sorted(placed, key=lambda each: each[1])
