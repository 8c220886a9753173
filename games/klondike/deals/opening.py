"""How a game stands before its first move. A game's `opening` holds this, and it is secret."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from games.engine.cards import Cards, read_cards, write_cards
from games.engine.fields import Json
from games.engine.klondike.game import Klondike
from games.engine.klondike.moves import Action
from games.engine.klondike.record import Record
from games.engine.klondike.rules import Rules
from games.engine.klondike.trail import Trail


class Opening(NamedTuple):
    """Moves that come with the cards are kept here, so that thousands cost one row to write."""

    pack: Cards
    made: tuple[str, ...] = ()
    """By the game that this one plays on from."""
    offered: tuple[str, ...] = ()
    """By an imported record. They follow those made, and wait to be redone."""

    @classmethod
    def read(cls, data: Json) -> "Opening":
        made, offered = (tuple(data.get(key, "").split()) for key in ("made", "offered"))
        return cls(read_cards(data["pack"]), made, offered)

    def to_json(self) -> Json:
        moves = {"made": self.made, "offered": self.offered}
        written = {key: " ".join(each) for key, each in moves.items() if each}
        return {"pack": write_cards(self.pack)} | written

    def state(self, rules: Rules) -> Klondike:
        start = Record(rules, self.pack, self.made).replay()
        if not self.offered:
            return start
        end, undone = Record(rules, self.pack, self.made + self.offered).replay(), Trail()
        for step in reversed(end.done.last(len(self.offered))):
            undone = undone.push(step, 0)
        return replace(start, undone=undone)

    def left_on_offer(self, state: Klondike) -> int:
        """How many of the record's moves can be redone: none, once the player has left its line."""
        left = state.undone.text.count(" ")
        line = self.made + self.offered
        if not (self.offered and left) or state.done.text.count(" ") + left != len(line):
            return 0
        return left if str(state.undone.last(1)[0].move) == line[-left] else 0

    def from_the_deal(self, logged: Iterable[str]) -> tuple[str, ...]:
        """A game's moves as a record has them."""
        return (*self.made, *(self._with_redos_named(logged) if self.offered else logged))

    def _with_redos_named(self, logged: Iterable[str]) -> Iterator[str]:
        """A record can redo only what it has undone."""
        done, undone = list(self.made), list(reversed(self.offered))
        for text in logged:
            if text == Action.UNDO:
                undone.append(done.pop())
                yield text
            else:
                done.append(undone.pop() if text == Action.REDO else text)
                yield done[-1]


def standing_moves(state: Klondike) -> tuple[str, ...]:
    """Those that have not been undone."""
    return tuple(str(step.move) for step in state.done.last(state.moves))
