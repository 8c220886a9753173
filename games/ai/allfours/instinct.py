"""What practice has taught: which move looks best at a glance, and what a score is worth."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.ai.allfours.network import Decisions, Network, favourites
from games.ai.allfours.simulation import DEALER, ELDEST, bits, habits
from games.ai.allfours.simulation.bits import Bools, Floats, Ints
from games.ai.allfours.simulation.deals import Deals
from games.ai.allfours.simulation.features import call_decisions, card_decisions
from games.ai.allfours.simulation.hands import SETTLED_BY, Hands
from games.ai.allfours.simulation.race import Outcome, Race
from games.engine.allfours.moves import Call
from games.engine.allfours.rules import Rules

WEIGHTS = Path(__file__).with_name("weights.npz")
WEIGHTS_FOR = {4: WEIGHTS, 2: WEIGHTS.with_name("weights-two.npz")}
"""By the number of players."""
NETWORKS = ("calling", "leading", "following")
ROWS_AT_ONCE = 2500
"""More would not stay in the processor's cache."""

Regulars = Ints | int
"""For each row or for all, a bit for each seat that plays as Regular does, and not by instinct."""
Whims = Callable[[Ints, Ints], Floats]
"""From rows and cards to what is added to their scores."""


class Instinct(NamedTuple):
    calling: Network
    leading: Network
    following: Network
    races: Floats
    """A `Race` table for Game worth 1, and one for Game worth 2."""

    @classmethod
    def load(cls, path: Path) -> "Instinct":
        with np.load(path) as arrays:
            calling, leading, following = (
                Network(*(arrays[f"{name}.{part}"] for part in Network._fields))
                for name in NETWORKS
            )
            return cls(calling, leading, following, arrays["races"])

    def save(self, path: Path) -> None:
        arrays = {
            f"{name}.{part}": array
            for name in NETWORKS
            for part, array in getattr(self, name)._asdict().items()
        }
        with path.open("wb") as file:
            np.savez_compressed(file, races=self.races, **arrays)

    def race(self, rules: Rules) -> Race:
        return Race(self.races[rules.game_points - 1])

    def card_scores(self, hands: Hands) -> tuple[Decisions, Ints, Floats]:
        """Each hand's decision, and the card and the score of each option."""
        decisions, cards = card_decisions(hands)
        return decisions, cards, (self.following if hands.place else self.leading).scores(decisions)

    def wish_to_keep(self, rules: Rules, needs: Ints, seat: int, hand: Ints, kick: Ints) -> Floats:
        """The chalks that this seat expects to gain by keeping the kicked suit: stand, or give."""
        scores = self.calling.scores(call_decisions(rules, needs, seat, hand, kick))
        return scores[::2] - scores[1::2]

    def keeps(self, deals: Deals, seat: int, regulars: Regulars = 0) -> Bools:
        """Where the eldest would stand, or the dealer would like to give."""
        known = deals.needs, seat, deals.hand(seat), deals.kick
        is_regular = regulars >> seat % deals.rules.players & 1
        wish = self.wish_to_keep(deals.rules, *known)
        return np.where(is_regular, habits.would_keep(*known), wish > 0)

    def answers(self, deals: Deals, regulars: Regulars = 0) -> Ints:
        """What each dealer does if begged, as an index of `SETTLED_BY`."""
        gives = self.keeps(deals, DEALER, regulars) & deals.may_give()
        return np.where(gives, SETTLED_BY.index(Call.GIVE), SETTLED_BY.index(Call.RUN))

    def calls(self, deals: Deals, regulars: Regulars = 0) -> Ints:
        """What settles trumps in each deal."""
        stands = self.keeps(deals, ELDEST, regulars)
        return np.where(stands, SETTLED_BY.index(Call.STAND), self.answers(deals, regulars))

    def cards(
        self, hands: Hands, regulars: Regulars, matters: Bools, whims: Whims | None = None
    ) -> Ints:
        """The next card in each hand. Where it no longer matters, any legal card."""
        masks = hands.legal()
        has_choice, is_regular = matters & (bits.size(masks) > 1), regulars >> hands.turn & 1 > 0
        for rows in _in_parts(has_choice & is_regular):
            masks[rows] = habits.would_play(hands[rows])
        cards = bits.first_card(masks)
        for rows in _in_parts(has_choice & ~is_regular):
            (_, _, owners), options, scores = self.card_scores(hands[rows])
            if whims:
                scores = scores + whims(rows[owners], options)
            cards[rows] = options[favourites(scores, owners)]
        return cards

    def play_out(self, hands: Hands, regulars: Regulars = 0) -> Outcome:
        """Finish these hands, with every seat seeing only its own cards."""
        while hands.tricks_left > 1 and (matters := hands.is_open()).any():
            habits.play_and_tell(hands, self.cards(hands, regulars, matters))
        while hands.tricks_left:
            hands.play(bits.first_card(hands.legal()))
        return hands.count()

    def deal_out(self, deals: Deals, calls: Ints, regulars: Regulars = 0) -> Outcome:
        """Settle trumps by these calls, and play the hands."""
        needs, groups = deals.settle(calls)
        was_played = np.zeros(len(needs), np.bool_)
        by_row = np.broadcast_to(regulars, len(needs))
        for rows, hands in groups:
            needs[rows], was_played[rows] = self.play_out(hands, by_row[rows])
        return Outcome(needs, was_played)


def _in_parts(is_wanted: Bools) -> list[Ints]:
    rows = np.flatnonzero(is_wanted)
    return [rows[first : first + ROWS_AT_ONCE] for first in range(0, len(rows), ROWS_AT_ONCE)]


@cache
def trained(players: int = 4) -> Instinct:
    return Instinct.load(WEIGHTS_FOR[players])
