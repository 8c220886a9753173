"""The ordinary player at a real board, one decision at a time. It is given only a `Sight`."""

from collections.abc import Sequence
from itertools import islice, takewhile
from random import Random

from games.ai.klondike import player
from games.ai.klondike.bits import CARD
from games.ai.klondike.model import Model, Step, card_of
from games.engine.cards import PACK
from games.engine.klondike.moves import Action, Move, Pile, Transfer
from games.engine.klondike.position import Column, Position
from games.engine.klondike.sight import Sight

MOVES_RECALLED = 25 * (player.PATIENCE + 1)
"""Enough to hold every pass through the stock that its patience allows."""


def next_moves(sight: Sight, latest: Sequence[Move], chance: Random) -> list[Move]:
    """What it plays next, or nothing if it gives up. `latest` are its own last moves."""
    model = Model(sight.rules, _imagined(sight))
    if step := player.choose(model, model.start, chance):
        return _spelled(sight, step)
    if Action.DRAW in sight.legal:
        return [Action.DRAW]
    idle = list(takewhile(lambda move: isinstance(move, Action), reversed(latest)))
    is_patient = idle.count(Action.RECYCLE) < player.PATIENCE
    return [Action.RECYCLE] if Action.RECYCLE in sight.legal and is_patient else []


def _spelled(sight: Sight, step: Step) -> list[Move]:
    card = CARD[card_of(step)]
    transfers = [move for move in sight.legal if isinstance(move, Transfer)]
    to_a_column = {move.card: move for move in transfers if move.to is not Pile.FOUNDATION}
    if step not in CARD:
        return [to_a_column[card]]
    # Whatever lies on the card first hops to its twin.
    hops = [to_a_column[up[up.index(card) + 1]] for _, up in sight.columns if card in up[:-1]]
    return [*hops, Transfer(card, Pile.FOUNDATION)]


def _imagined(sight: Sight) -> Position:
    """The model wants a whole pack, so the cards out of sight stand in the pack's own order."""
    piles = (sight.waste_shown, *sight.foundations, *(up for _, up in sight.columns))
    seen = {card for pile in piles for card in pile}
    unseen = (card for card in PACK if card not in seen)
    passes, left = sight.rules.passes, sight.passes_left
    return Position(
        columns=tuple(Column(tuple(islice(unseen, down)), up) for down, up in sight.columns),
        stock=tuple(islice(unseen, sight.stock)),
        waste=(*unseen, *sight.waste_shown),
        foundations=tuple(map(len, sight.foundations)),
        recycles=0 if passes is None or left is None else passes - 1 - left,
    )
