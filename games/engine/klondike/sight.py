"""What a player of Klondike can see."""

from dataclasses import dataclass
from typing import NamedTuple

from games.engine.cards import Cards
from games.engine.klondike.game import Klondike
from games.engine.klondike.moves import Move
from games.engine.klondike.play import Step, passes_left
from games.engine.klondike.position import SUITS
from games.engine.klondike.rules import Rules


class SeenColumn(NamedTuple):
    down: int
    up: Cards


@dataclass(frozen=True, slots=True)
class Sight:
    """Hidden cards appear only as counts: no field could hold one."""

    rules: Rules
    columns: tuple[SeenColumn, ...]
    stock: int
    waste: int
    waste_shown: Cards
    foundations: tuple[Cards, ...]
    passes_left: int | None
    standard: int
    vegas: int
    moves: int
    legal: tuple[Move, ...]
    undo: Step | None
    """The step that undo would take back."""
    redo: Step | None
    is_won: bool
    is_over: bool

    @property
    def cards_home(self) -> int:
        return sum(map(len, self.foundations))


def sight_of(game: Klondike) -> Sight:
    position = game.position
    return Sight(
        rules=game.rules,
        columns=tuple(SeenColumn(len(down), up) for down, up in position.columns),
        stock=len(position.stock),
        waste=len(position.waste),
        waste_shown=position.waste[-game.rules.waste_shown :],
        foundations=tuple(position.foundation(suit) for suit in SUITS),
        passes_left=passes_left(game.rules, position),
        standard=game.standard,
        vegas=game.vegas,
        moves=game.moves,
        legal=tuple(game.legal_moves()),
        undo=game.done.pop()[1] if game.done and not game.is_over else None,
        redo=game.undone.pop()[1] if game.undone and not game.is_over else None,
        is_won=game.is_won,
        is_over=game.is_over,
    )
