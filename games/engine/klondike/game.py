"""One game of Klondike, from the deal to a win or giving up."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from games.engine.cards import Cards
from games.engine.illegal import IllegalMove
from games.engine.klondike import scoring
from games.engine.klondike.moves import Action, Move, Refusal
from games.engine.klondike.play import advance, legal_moves, reverse
from games.engine.klondike.position import Position, lay_out
from games.engine.klondike.rules import Rules
from games.engine.klondike.trail import Trail


class Line(NamedTuple):
    """The moves that stand, and the positions before, between and after them."""

    moves: list[Move]
    positions: list[Position]


@dataclass(frozen=True, slots=True)
class Klondike:
    """A move returns a new game, or raises `IllegalMove`.

    >>> from games.engine.cards import PACK
    >>> game = Klondike.deal(Rules(), PACK)
    >>> game.legal_moves()[:2]
    [<Action.DRAW: 'draw'>, AS>F]
    >>> game.play(game.legal_moves()[1]).standard
    10
    """

    rules: Rules
    position: Position
    standard: int = 0
    moves: int = 0
    """Undo and redo count too."""
    done: Trail = field(default_factory=Trail)
    undone: Trail = field(default_factory=Trail)
    given_up: bool = False

    @classmethod
    def deal(cls, rules: Rules, pack: Cards) -> "Klondike":
        return cls(rules, lay_out(pack))

    @property
    def is_won(self) -> bool:
        return self.position.is_won

    @property
    def is_over(self) -> bool:
        return self.given_up or self.is_won

    @property
    def vegas(self) -> int:
        return scoring.vegas(self.position)

    def legal_moves(self) -> list[Move]:
        """The moves of the cards; undo and redo are not among them."""
        return [] if self.is_over else legal_moves(self.rules, self.position)

    def line(self) -> Line:
        steps = self.done.last(self.moves)
        positions = [self.position]
        for step in reversed(steps):
            positions.append(reverse(positions[-1], step))
        return Line([step.move for step in steps], positions[::-1])

    def play(self, move: Move) -> "Klondike":
        if self.is_over:
            raise IllegalMove(Refusal.OVER)
        if move is Action.UNDO:
            return self._undo()
        if move is Action.REDO:
            return self._redo()
        return self._advance(move, undone=Trail())

    def give_up(self) -> "Klondike":
        if self.is_over:
            raise IllegalMove(Refusal.OVER)
        return replace(self, given_up=True)

    def _advance(self, move: Move, undone: Trail) -> "Klondike":
        position, step = advance(self.rules, self.position, move)
        return replace(
            self,
            position=position,
            standard=scoring.standard_after(self.standard, self.rules, step, position),
            moves=self.moves + 1,
            done=self.done.push(step, self.standard),
            undone=undone,
        )

    def _undo(self) -> "Klondike":
        if not self.done:
            raise IllegalMove(Refusal.NOTHING_TO_UNDO)
        done, step, standard = self.done.pop()
        return replace(
            self,
            position=reverse(self.position, step),
            standard=standard,
            moves=self.moves + 1,
            done=done,
            undone=self.undone.push(step, standard),
        )

    def _redo(self) -> "Klondike":
        if not self.undone:
            raise IllegalMove(Refusal.NOTHING_TO_REDO)
        undone, step, _ = self.undone.pop()
        return self._advance(step.move, undone)
