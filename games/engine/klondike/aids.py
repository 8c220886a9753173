"""The chores that a computer can do for a player without playing the game for them."""

from games.engine.cards import Card, Rank
from games.engine.klondike.game import Klondike
from games.engine.klondike.moves import COLUMNS, Action, Move, Pile, Transfer
from games.engine.klondike.position import SUITS, Position
from games.engine.klondike.sight import Sight


def best_moves(sight: Sight) -> set[Transfer]:
    """Where a tap sends each card: home if it can go, or else the next column to its right.

    A tap never takes a card back from a foundation, or shifts a king that heads a column.
    """
    origin = {card: n for n, column in enumerate(sight.columns, 1) for card in column.up}
    home = {card for foundation in sight.foundations for card in foundation[-1:]}
    heads = {up[0] for down, up in sight.columns if up and not down and up[0].rank is Rank.KING}

    def distance(move: Transfer) -> int:
        return -1 if move.to is Pile.FOUNDATION else (int(move.to) - origin.get(move.card, 0)) % 8

    best: dict[Card, Transfer] = {}
    for move in sorted((m for m in sight.legal if isinstance(m, Transfer)), key=distance):
        if move.to is Pile.FOUNDATION or move.card not in home | heads:
            best.setdefault(move.card, move)
    return set(best.values())


def safe_move(game: Klondike) -> Transfer | None:
    """A move to a foundation that cannot lose a game that could be won."""
    for move in _moves_home(game):
        # Drawing three, taking a card from the waste changes which cards later passes reach.
        if game.rules.draw > 1 and move.card in game.position.waste:
            continue
        # A card that went home once, and can go again, is one that the player took back.
        was_taken_back = move in game.done
        if not was_taken_back and _is_safe(game.position, move.card, game.rules.take_back):
            return move
    return None


def finishing_line(game: Klondike) -> list[Move]:
    """The moves to the win, if no column hides a card and routine play gets there."""
    if game.is_over or game.position.hides_a_column_card:
        return []
    wins = [tried for build in (False, True) if (tried := _play_out(game, build))[0].is_won]
    return max(wins, key=lambda win: (win[0].standard, -win[0].moves))[1] if wins else []


def _moves_home(game: Klondike) -> list[Transfer]:
    moves = [m for m in game.legal_moves() if isinstance(m, Transfer) and m.to is Pile.FOUNDATION]
    return sorted(moves, key=lambda move: move.card.rank)


def _is_safe(position: Position, card: Card, take_back: bool) -> bool:
    """No card could still need to lie on this one (Blake and Gent, arXiv 1906.12314)."""
    opposite = min(position.height(s) for s in SUITS if s.is_red != card.suit.is_red)
    alike = min(position.height(s) for s in SUITS if s.is_red == card.suit.is_red)
    if opposite >= card.rank - 2 and alike >= card.rank - 3:
        return True
    return not take_back and opposite >= card.rank - 1


def _play_out(game: Klondike, build: bool) -> tuple[Klondike, list[Move]]:
    """Play cards home and draw; with `build`, also lay waste cards on the columns."""
    line: list[Move] = []
    pass_was_fruitless = False
    while move := _routine_move(game, build):
        if move is Action.RECYCLE and pass_was_fruitless:
            break
        if move is not Action.DRAW:
            pass_was_fruitless = move is Action.RECYCLE
        game = game.play(move)
        line.append(move)
    return game, line


def _routine_move(game: Klondike, build: bool) -> Move | None:
    legal = game.legal_moves()
    builds = [
        move
        for move in legal
        if isinstance(move, Transfer) and move.to in COLUMNS and move.card in game.position.waste
    ]
    turns = [move for move in legal if isinstance(move, Action)]
    choices: list[Move] = [*_moves_home(game), *(builds if build else ()), *turns]
    return choices[0] if choices else None
