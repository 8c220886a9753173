"""Finds a place on a long board without counting from its top.

An index finds a key at once, but can say how many rows precede it only by walking over them.
So a board is cut into bands of keys, whose sizes are kept: a rank is the sizes of the bands
before, plus a count within one band.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

WIDEST = 2000
"""A band with more rows than this is split."""

_LOWEST_KEY = -(2**63)


class Start(NamedTuple):
    key: int
    """The lowest key that a band may hold."""
    before: int
    """How many rows the earlier bands hold."""


class Bands:
    def __init__(self, stored: Sequence[Sequence[int]] = ()) -> None:
        self._starts = [_LOWEST_KEY, *(start for start, _size in stored[1:])]
        self._sizes = [size for _start, size in stored] or [0]

    def dump(self) -> list[tuple[int, int]]:
        """An empty band is left out, which gives its keys to a neighbour."""
        return [band for band in zip(self._starts, self._sizes, strict=True) if band[1]]

    @property
    def total(self) -> int:
        return sum(self._sizes)

    @property
    def needs_a_split(self) -> bool:
        return max(self._sizes) > WIDEST

    def add(self, key: int, rows: int) -> None:
        self._sizes[self._holding(key)] += rows

    def around_key(self, key: int) -> Start:
        return self._start(self._holding(key))

    def around_place(self, place: int) -> Start:
        """The band of the row that has `place` rows before it."""
        band = 0
        while band < len(self._sizes) - 1 and place >= self._sizes[band]:
            place -= self._sizes[band]
            band += 1
        return self._start(band)

    def split(self, key_after: Callable[[int, int], int]) -> None:
        """Cut wide bands. `key_after(start, n)` is the key of the row n places on from `start`."""
        band, half = 0, WIDEST // 2
        while band < len(self._sizes):
            if (size := self._sizes[band]) > WIDEST:
                self._starts.insert(band + 1, key_after(self._starts[band], half))
                self._sizes[band : band + 1] = half, size - half
            band += 1

    def _holding(self, key: int) -> int:
        return bisect_right(self._starts, key) - 1

    def _start(self, band: int) -> Start:
        return Start(self._starts[band], sum(self._sizes[:band]))
