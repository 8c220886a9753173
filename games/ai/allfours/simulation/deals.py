"""Many deals, from the first kick until trumps are settled."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from games.ai.allfours.simulation import DEALER, bits
from games.ai.allfours.simulation.bits import CARDS, TRUMPS, Bools, Ints
from games.ai.allfours.simulation.hands import SETTLED_BY, Hands
from games.ai.allfours.simulation.race import chalk, is_running
from games.engine.allfours.dealing import cards_in_a_run, kick_points
from games.engine.allfours.moves import Call
from games.engine.allfours.rules import Rules


@cache
def _kick_points(rules: Rules) -> Ints:
    return np.array([kick_points(rules, CARDS[n]) if n in CARDS else 0 for n in range(64)])


class Deals(NamedTuple):
    rules: Rules
    needs: Ints
    """With the first kick chalked."""
    held: Ints
    kick: Ints
    stock: Ints
    """Card numbers, the top card first."""

    @classmethod
    def of(cls, rules: Rules, needs: Ints, packs: Ints) -> "Deals":
        """Deal each pack: six cards each, in two rounds of three, and the kick."""
        dealt = 6 * rules.players
        packs = packs ^ (packs[:, dealt, None] & 48)
        held = _three_each(rules, packs) | _three_each(rules, packs[:, dealt // 2 :])
        kick, stock = packs[:, dealt], packs[:, dealt + 1 :]
        return cls(rules, chalk(needs, 1, _kick_points(rules)[kick]), held, kick, stock)

    def hand(self, seat: int) -> Ints:
        """The cards of `ELDEST` or of `DEALER`."""
        return self.held[:, seat % self.rules.players]

    def only(self, rows: Ints) -> "Deals":
        return Deals(
            self.rules, self.needs[rows], self.held[rows], self.kick[rows], self.stock[rows]
        )

    def may_give(self) -> Bools:
        """Where the rules allow the gift and it does not lose the game."""
        has_trump = self.hand(DEALER) & TRUMPS > 0
        return (self.needs[:, 0] > 1) & (has_trump | (self.rules.gift == "always"))

    def settle(self, calls: Ints) -> tuple[Ints, list[tuple[Ints, Hands]]]:
        """The needs after these calls, and the hands to be played, with their rows, by length."""
        needs = chalk(self.needs, 0, calls == SETTLED_BY.index(Call.GIVE))
        held, kicks, trumps = self.held, 1 << self.kick, np.zeros_like(self.kick)
        is_run = is_unsettled = calls == SETTLED_BY.index(Call.RUN)
        for more, kick in self._runs():
            held = held | more * is_unsettled[:, None]
            kicks = kicks | (1 << kick) * is_unsettled
            needs = chalk(needs, 1, _kick_points(self.rules)[kick] * is_unsettled)
            trumps = np.where(is_unsettled, kick >> 4, trumps)
            is_unsettled = is_run & (trumps == 0)
        held, kicks = bits.with_trumps(held, trumps[:, None]), bits.with_trumps(kicks, trumps)
        lengths = bits.size(held[:, 0]) * (is_running(needs) & ~is_unsettled)
        groups = {n: np.flatnonzero(lengths == n) for n in np.unique(lengths).tolist() if n}
        # Renumbering swaps two suits' numbers, so the refused suit now has that of the trumps.
        columns = needs, held, kicks, calls, trumps
        return needs, [
            (rows, Hands.dealt(self.rules, length, *(column[rows] for column in columns)))
            for length, rows in groups.items()
        ]

    def _runs(self) -> Iterator[tuple[Ints, Ints]]:
        """The cards that each run of the pack would give, and its kick."""
        stock, run = self.stock, cards_in_a_run(self.rules)
        while stock.shape[1] >= run:
            yield _three_each(self.rules, stock), stock[:, run - 1]
            stock = stock[:, run:]
        if self.rules.last_card == "kick":
            for kick in stock.T:
                yield np.zeros_like(self.held), kick


def _three_each(rules: Rules, packs: Ints) -> Ints:
    return bits.gathered(packs[:, : 3 * rules.players].reshape(-1, rules.players, 3))
