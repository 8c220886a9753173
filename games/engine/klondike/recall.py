"""What a player with a perfect memory knows: the board, and the cards that the stock has shown."""

from typing import NamedTuple

from games.engine.cards import Card
from games.engine.klondike.game import Klondike
from games.engine.klondike.moves import Action, Pile, Transfer
from games.engine.klondike.play import Step
from games.engine.klondike.sight import Sight, sight_of


class Recall(NamedTuple):
    sight: Sight
    talon: tuple[Card | None, ...]
    """The waste from its bottom, and then the stock. A card that was never shown is None."""
    taken_back: frozenset[Card]
    """The cards that have left a foundation."""


def recall_of(game: Klondike) -> Recall:
    """What only an undone move showed is forgotten."""
    position, steps = game.position, game.done.last(game.moves)
    shown = _shown(game, steps)
    return Recall(
        sight_of(game),
        tuple(card if card in shown else None for card in position.waste + position.stock),
        frozenset(
            step.move.card
            for step in steps
            if step.source is Pile.FOUNDATION and isinstance(step.move, Transfer)
        ),
    )


def _shown(game: Klondike, steps: list[Step]) -> set[Card]:
    position = game.position
    if game.rules.waste_shown == game.rules.draw:
        return {*position.waste, *(position.stock if position.recycles else ())}
    # Only the top of each packet was shown, so wind the talon back to see which those were.
    talon, drawn = [*position.waste, *position.stock], len(position.waste)
    shown = set(position.waste[-1:])
    for step in reversed(steps):
        if step.move is Action.DRAW:
            drawn -= step.size
        elif step.move is Action.RECYCLE:
            drawn = len(talon)
        elif isinstance(step.move, Transfer) and step.source is Pile.WASTE:
            talon.insert(drawn, step.move.card)
            drawn += 1
        shown.update(talon[:drawn][-1:])
    return shown
