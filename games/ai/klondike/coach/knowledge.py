"""What a player knows, as a model in which any unseen cards stand in for the real ones."""

from dataclasses import replace

from games.ai.klondike import bits
from games.ai.klondike.model import Model, State
from games.engine.cards import PACK
from games.engine.klondike.position import Column, Position
from games.engine.klondike.recall import Recall


class Knowledge:
    def __init__(self, known: Recall) -> None:
        sight = known.sight
        seen = {*known.talon, *(card for _, up in sight.columns for card in up)}
        seen.update(*sight.foundations)
        unseen = [card for card in PACK if card not in seen]
        stand_ins = iter(unseen)
        columns = [Column(tuple(next(stand_ins) for _ in range(n)), up) for n, up in sight.columns]
        talon = tuple(card or next(stand_ins) for card in known.talon)
        passes, left = sight.rules.passes, sight.passes_left

        self.rules = sight.rules
        self.position = Position(
            columns=tuple(columns),
            stock=talon[sight.waste :],
            waste=talon[: sight.waste],
            foundations=tuple(map(len, sight.foundations)),
            recycles=0 if passes is None or left is None else passes - 1 - left,
        )
        self.unseen = bits.mask(unseen)
        self.stand_ins = tuple(bits.BIT[card] for card in unseen)
        self.returnable = bits.ALL & ~bits.mask(known.taken_back)
        """Each card is taken back only once, so that no play can go round in a circle."""

        # Where any draw can be come back to, all places in the talon are one. A plan that is the
        # same at each of them cannot be dropped half way round.
        self.can_come_round = passes is None and (
            sight.waste % sight.rules.draw == 0 or not sight.stock
        )
        self.has_seen_the_talon = None not in known.talon
        rewound = replace(self.position, stock=talon, waste=())
        self.model = Model(self.rules, rewound if self.can_come_round else self.position)

    @property
    def is_complete(self) -> bool:
        """Whether the place of every card is known. A last unseen card has only one to be in."""
        return len(self.stand_ins) <= 1

    @property
    def risks(self) -> tuple[int, int]:
        """How many cards are face down, and how many of the talon cannot be seen for nothing."""
        if self.is_complete:
            return 0, 0
        down = sum(len(column.down) for column in self.position.columns)
        return down, len(self.stand_ins) - down if self.model.limited else 0

    def draws(self, state: State) -> tuple[int, State | None]:
        """The talon's cards that can be reached without seeing a new one, and where that ends."""
        if self.has_seen_the_talon:
            return self.model.within_reach(state), None
        talon = state.talon
        reach, has_recycled = talon[state.drawn - 1] if state.drawn else 0, False
        while state.drawn < len(talon) or (talon and state.recycles_left and not has_recycled):
            if state.drawn == len(talon):
                state, has_recycled = self.model.turn_stock(state), True
            state = self.model.turn_stock(state)
            if self.shows_unseen(talon, state.drawn):
                return reach, state
            reach |= talon[state.drawn - 1]
        return reach, None

    def shows_unseen(self, talon: tuple[int, ...], drawn: int) -> bool:
        return bool(sum(talon[:drawn][-self.rules.waste_shown :]) & self.unseen)
