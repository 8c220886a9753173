"""Which moves the rules allow, and what each does to the cards."""

from dataclasses import replace
from typing import NamedTuple

from games.engine.cards import Card, Cards, Rank
from games.engine.illegal import IllegalMove
from games.engine.klondike.moves import COLUMNS, Action, Move, Pile, Refusal, Transfer
from games.engine.klondike.position import SUITS, Column, Position
from games.engine.klondike.rules import Rules


class Step(NamedTuple):
    """A move that was made, with all that is needed to reverse it."""

    move: Move
    source: Pile
    size: int
    """How many cards moved."""
    turned_up: bool = False


def passes_left(rules: Rules, position: Position) -> int | None:
    """How many more times the waste may be turned over; None is no limit."""
    return None if rules.passes is None else rules.passes - 1 - position.recycles


def builds_on(card: Card, base: Card) -> bool:
    return card.rank + 1 == base.rank and card.suit.is_red != base.suit.is_red


def legal_moves(rules: Rules, position: Position) -> list[Move]:
    """Every move of the cards that the rules allow, useless ones too."""
    if position.is_won:
        return []
    moves: list[Move] = []
    if position.stock:
        moves.append(Action.DRAW)
    elif position.waste and passes_left(rules, position) != 0:
        moves.append(Action.RECYCLE)

    tops = [*position.waste[-1:], *(column.up[-1] for column in position.columns if column.up)]
    moves += [Transfer(card, Pile.FOUNDATION) for card in tops if _is_next(position, card)]

    free = [*position.waste[-1:], *(card for column in position.columns for card in column.up)]
    if rules.take_back:
        free += [Card(Rank(n), suit) for suit in SUITS if (n := position.height(suit))]
    moves += [
        Transfer(card, pile)
        for card in free
        for pile, column in zip(COLUMNS, position.columns, strict=True)
        if _fits(card, column)
    ]
    return moves


def advance(rules: Rules, position: Position, move: Move) -> tuple[Position, Step]:
    """Draw, recycle or move a card, or raise `IllegalMove`."""
    if isinstance(move, Transfer):
        return _transfer(rules, position, move)
    if move is Action.DRAW:
        return _draw(rules, position)
    if move is Action.RECYCLE:
        return _recycle(rules, position)
    raise ValueError(f"{move} needs a game's history, which a position does not have")


def reverse(position: Position, step: Step) -> Position:
    """The position as it was before `step`, which must be the last one made."""
    if step.move is Action.RECYCLE:
        return replace(position, stock=(), waste=position.stock, recycles=position.recycles - 1)
    if not isinstance(step.move, Transfer):
        waste, drawn = position.waste[: -step.size], position.waste[-step.size :]
        return replace(position, stock=drawn + position.stock, waste=waste)
    if step.turned_up:
        down, up = _column(position, step.source)
        position = _with_column(position, step.source, Column(down + up, ()))
    position, cards = _lift(position, step.move.card, step.move.to)
    return _put(position, cards, step.source)


def _draw(rules: Rules, position: Position) -> tuple[Position, Step]:
    if not position.stock:
        raise IllegalMove(Refusal.STOCK_EMPTY)
    drawn, stock = position.stock[: rules.draw], position.stock[rules.draw :]
    after = replace(position, stock=stock, waste=position.waste + drawn)
    return after, Step(Action.DRAW, Pile.STOCK, len(drawn))


def _recycle(rules: Rules, position: Position) -> tuple[Position, Step]:
    if position.stock:
        raise IllegalMove(Refusal.STOCK_NOT_EMPTY)
    if not position.waste:
        raise IllegalMove(Refusal.WASTE_EMPTY)
    if passes_left(rules, position) == 0:
        raise IllegalMove(Refusal.NO_PASS_LEFT)
    after = replace(position, stock=position.waste, waste=(), recycles=position.recycles + 1)
    return after, Step(Action.RECYCLE, Pile.WASTE, len(position.waste))


def _transfer(rules: Rules, position: Position, move: Transfer) -> tuple[Position, Step]:
    card, to = move
    source = _find(position, card)
    if source is to:
        raise IllegalMove(Refusal.ALREADY_THERE, card=card)
    if source is Pile.FOUNDATION and not rules.take_back:
        raise IllegalMove(Refusal.NO_TAKE_BACK)
    position, cards = _lift(position, card, source)
    _check_landing(position, cards, to)
    position = _put(position, cards, to)

    down, up = _column(position, source) if source in COLUMNS else ((), ())
    turned_up = bool(down and not up)
    if turned_up:
        position = _with_column(position, source, Column(down[:-1], down[-1:]))
    return position, Step(move, source, len(cards), turned_up)


def _find(position: Position, card: Card) -> Pile:
    if position.waste[-1:] == (card,):
        return Pile.WASTE
    if position.height(card.suit) == card.rank:
        return Pile.FOUNDATION
    for pile, column in zip(COLUMNS, position.columns, strict=True):
        if card in column.up:
            return pile
    # One answer for the stock, the waste and face-down cards, or asking would find them.
    raise IllegalMove(Refusal.OUT_OF_REACH, card=card)


def _check_landing(position: Position, cards: Cards, to: Pile) -> None:
    card = cards[0]
    if to is Pile.FOUNDATION:
        if len(cards) > 1:
            raise IllegalMove(Refusal.COVERED, card=card)
        if not _is_next(position, card):
            needed = Card(Rank(position.height(card.suit) + 1), card.suit)
            raise IllegalMove(Refusal.NOT_NEXT, needed=needed)
    elif not _fits(card, column := _column(position, to)):
        if column.up:
            raise IllegalMove(Refusal.DOES_NOT_BUILD, card=card, base=column.up[-1])
        raise IllegalMove(Refusal.KINGS_ONLY)


def _is_next(position: Position, card: Card) -> bool:
    return position.height(card.suit) + 1 == card.rank


def _fits(card: Card, column: Column) -> bool:
    return builds_on(card, column.up[-1]) if column.up else card.rank is Rank.KING


def _lift(position: Position, card: Card, pile: Pile) -> tuple[Position, Cards]:
    if pile is Pile.WASTE:
        return replace(position, waste=position.waste[:-1]), (card,)
    if pile is Pile.FOUNDATION:
        return _with_height(position, card, card.rank - 1), (card,)
    down, up = _column(position, pile)
    cut = up.index(card)
    return _with_column(position, pile, Column(down, up[:cut])), up[cut:]


def _put(position: Position, cards: Cards, pile: Pile) -> Position:
    if pile is Pile.WASTE:
        return replace(position, waste=position.waste + cards)
    if pile is Pile.FOUNDATION:
        return _with_height(position, cards[0], int(cards[0].rank))
    down, up = _column(position, pile)
    return _with_column(position, pile, Column(down, up + cards))


def _column(position: Position, pile: Pile) -> Column:
    return position.columns[int(pile) - 1]


def _with_column(position: Position, pile: Pile, column: Column) -> Position:
    columns = list(position.columns)
    columns[int(pile) - 1] = column
    return replace(position, columns=tuple(columns))


def _with_height(position: Position, card: Card, height: int) -> Position:
    foundations = list(position.foundations)
    foundations[SUITS.index(card.suit)] = height
    return replace(position, foundations=tuple(foundations))
