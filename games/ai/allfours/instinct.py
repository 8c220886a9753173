"""What self-play has taught: which move looks best at a glance, and what a score is worth."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.ai.allfours.network import Decisions, Network, favourites
from games.ai.allfours.simulation import DEALER, ELDEST
from games.ai.allfours.simulation.bits import Floats, Ints, size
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

    def answers(self, deals: Deals) -> Ints:
        """What each dealer does if begged, as an index of `SETTLED_BY`."""
        wish = self.wish_to_keep(deals.rules, deals.needs, DEALER, deals.hand(DEALER), deals.kick)
        gives = (wish > 0) & deals.may_give()
        return np.where(gives, SETTLED_BY.index(Call.GIVE), SETTLED_BY.index(Call.RUN))

    def calls(self, deals: Deals) -> Ints:
        """What settles trumps in each deal."""
        wish = self.wish_to_keep(deals.rules, deals.needs, ELDEST, deals.hand(ELDEST), deals.kick)
        return np.where(wish > 0, SETTLED_BY.index(Call.STAND), self.answers(deals))

    def play_out(self, hands: Hands) -> Outcome:
        """Finish these hands, with every seat playing by instinct and seeing only its own cards."""
        while hands.tricks_left > 1:
            decisions, cards, scores = self.card_scores(hands)
            hands.play(cards[favourites(scores, decisions.owners)])
        while hands.tricks_left:
            hands.play(size(hands.held.take(hands.seat()) - 1).astype(np.int64))
        return hands.count()

    def deal_out(self, deals: Deals, calls: Ints) -> Outcome:
        """Settle trumps by these calls, and play the hands."""
        needs, groups = deals.settle(calls)
        was_played = np.zeros(len(needs), np.bool_)
        for rows, hands in groups:
            needs[rows], was_played[rows] = self.play_out(hands)
        return Outcome(needs, was_played)


@cache
def trained(players: int = 4) -> Instinct:
    return Instinct.load(WEIGHTS_FOR[players])
