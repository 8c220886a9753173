"""Spells out a line of the model's steps as the engine's moves."""

from collections.abc import Iterator

from games.ai.klondike.bits import CARD
from games.ai.klondike.model import Step, card_of
from games.engine.cards import Card, Rank
from games.engine.klondike.moves import COLUMNS, Action, Move, Pile, Transfer
from games.engine.klondike.play import advance, builds_on
from games.engine.klondike.position import Position
from games.engine.klondike.rules import Rules


def spell_out(rules: Rules, position: Position, line: list[Step]) -> Iterator[Move]:
    """The engine makes each move, so a line that is not legal raises `IllegalMove`."""
    for n, step in enumerate(line):
        card = CARD[card_of(step)]
        while True:
            move = _next_move(position, card, step in CARD, line[n:])
            position, _ = advance(rules, position, move)
            yield move
            if isinstance(move, Transfer) and move.card == card:
                break


def _next_move(position: Position, card: Card, goes_home: bool, line: list[Step]) -> Move:
    if card in position.stock or card in position.waste[:-1]:
        return Action.DRAW if position.stock else Action.RECYCLE
    if not goes_home:
        return _to_column(position, card, line)
    for _, up in position.columns:
        if card in up[:-1]:
            return _to_column(position, up[up.index(card) + 1], line)
    return Transfer(card, Pile.FOUNDATION)


def _to_column(position: Position, card: Card, line: list[Step]) -> Transfer:
    columns = list(zip(COLUMNS, position.columns, strict=True))
    if card.rank is Rank.KING:
        return Transfer(card, next(pile for pile, (_, up) in columns if not up))
    # Of two twins, cover the one that goes home later: that saves a hop.
    bases = {up[-1]: pile for pile, (_, up) in columns if up and builds_on(card, up[-1])}
    homeward = [*(CARD[step] for step in line if step in CARD), *bases]
    return Transfer(card, bases[max(bases, key=homeward.index)])
