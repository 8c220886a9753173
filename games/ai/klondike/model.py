"""Klondike with everything left out that cannot change whether it is won.

Drawing is not a step: any card that draws can reach may be played. Nor does it matter which twin
a run lies on, since it can hop to the other whenever that is uncovered. So a state only counts
the spots, and a step only says which card goes home or to a column.
"""

from typing import NamedTuple

from games.ai.klondike import bits
from games.ai.klondike.bits import BIT, EMPTY_COLUMN, KINGS, NEXT_IN_SUIT, SPOT_ON, SPOT_UNDER
from games.ai.klondike.foundations import foundations
from games.engine.klondike.play import passes_left
from games.engine.klondike.position import SUITS, Position
from games.engine.klondike.rules import Rules

# A step is a card's bit to send it home, or that bit shifted by this to lay it on a column.
# A set of steps is then one integer too.
TO_COLUMN = 56
Step = int


def card_of(step: Step) -> int:
    return step >> TO_COLUMN or step


class State(NamedTuple):
    heads: int
    """Face-up cards whose leaving turns a card up or empties a column."""
    built: int
    """The other face-up cards. Each fills a spot, as does a king at the foot of a column."""
    spots: int
    wanted: int
    """The next card for each foundation."""
    unmoved: int
    """Heads, face-down cards and the talon."""
    talon: tuple[int, ...]
    """The waste and then the stock, in the order of drawing."""
    drawn: int
    """How many cards of the talon are in the waste."""
    recycles_left: int
    """Stays at 1 if there is no limit."""


class Model:
    """The rules, and the face-down cards of one position."""

    def __init__(self, rules: Rules, position: Position) -> None:
        self.draw = rules.draw
        self.take_back = rules.take_back
        self.limited = rules.passes is not None
        # Drawing one without limit, every card of the talon is always within reach.
        self.open_talon = rules.draw == 1 and not self.limited
        self.beneath: dict[int, int] = {}
        """The face-down card under each card, or 0 at the foot of a column."""
        self.depth: dict[int, int] = {}
        self.settled_kings = 0

        heads = face_up = spots = 0
        for down, up in position.columns:
            if not up:
                spots += EMPTY_COLUMN
                continue
            pile = [BIT[card] for card in (*down, up[0])]
            self.beneath.update(zip(pile, [0, *pile], strict=False))
            self.depth.update((card, n) for n, card in enumerate(pile))
            self.settled_kings |= pile[0] & KINGS
            heads |= pile[-1] & ~self.settled_kings
            face_up |= bits.mask(up)
            spots += SPOT_ON[BIT[up[-1]]]
        talon = tuple(BIT[card] for card in position.waste + position.stock)
        recycles_left = passes_left(rules, position)
        self.start = State(
            heads=heads,
            built=face_up ^ heads,
            spots=spots,
            wanted=sum(bits.bit(position.height(suit) + 1, suit) for suit in SUITS),
            unmoved=sum(self.beneath) - self.settled_kings + sum(talon),
            talon=talon,
            drawn=len(position.waste),
            recycles_left=1 if recycles_left is None else recycles_left,
        )

    def within_reach(self, state: State) -> int:
        """The cards that drawing alone can bring to the top of the waste."""
        talon, draw = state.talon, self.draw
        if not talon:
            return 0
        cards = sum(talon[(state.drawn or draw) - 1 :: draw]) | talon[-1]
        return cards | sum(talon[draw - 1 :: draw]) if state.recycles_left else cards

    def turn_stock(self, state: State) -> State:
        """The state after a draw or, if the stock is empty, after a recycle."""
        if state.drawn < len(state.talon):
            return state._replace(drawn=min(state.drawn + self.draw, len(state.talon)))
        return state._replace(drawn=0, recycles_left=state.recycles_left - self.limited)

    def steps(self, state: State, talon: int) -> int:
        """The legal steps, given the talon's playable cards. Safe cards are not taken back."""
        heads, built, spots, wanted = state[:4]
        free = heads | talon
        if self.take_back:
            free |= foundations(wanted, True).returnable
        home = wanted & ((heads | built) & bits.uncovered(spots) | talon)
        return home | (free & bits.fitting(spots)) << TO_COLUMN

    def play(self, state: State, step: Step) -> State:
        """The state after a step, which must be legal."""
        heads, built, spots, wanted, unmoved, talon, drawn, recycles_left = state
        card = step >> TO_COLUMN or step

        if card & built:
            built ^= card
            spots += SPOT_UNDER[card] - SPOT_ON[card]
        elif card & heads:
            heads ^= card
            unmoved ^= card
            turned = self.beneath[card]
            spots += (SPOT_ON[turned] if turned else EMPTY_COLUMN) - SPOT_ON[card]
            if turned & self.settled_kings:
                built |= turned
            else:
                heads |= turned
        elif card & unmoved:
            unmoved ^= card
            index = talon.index(card)
            if self.limited and self._needs_recycle(state, index):
                recycles_left -= 1
            talon, drawn = talon[:index] + talon[index + 1 :], index
        else:
            wanted ^= card | NEXT_IN_SUIT[card]

        if step == card:
            wanted ^= card | NEXT_IN_SUIT[card]
        else:
            built |= card
            spots += SPOT_ON[card] - SPOT_UNDER[card]
        return State(heads, built, spots, wanted, unmoved, talon, drawn, recycles_left)

    def turns_to(self, state: State, card: int) -> int:
        """How many draws and recycles bring a card that is within reach to the top."""
        index = state.talon.index(card)
        if self._needs_recycle(state, index):
            return self._draws(len(state.talon) - state.drawn) + 1 + self._draws(index + 1)
        return self._draws(index + 1 - state.drawn)

    def _draws(self, cards: int) -> int:
        return -(-cards // self.draw)

    def _needs_recycle(self, state: State, index: int) -> bool:
        ahead = index + 1 - state.drawn
        return ahead < 0 or (ahead % self.draw != 0 and index + 1 != len(state.talon))
