"""Pieces that the records of both games are made of."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from games.engine.cards import Cards, parse_card
from games.engine.illegal import IllegalMove
from games.engine.malformed import Malformed, quote
from games.engine.words import Translate, gettext_noop

MAX_MOVES = 10_000

Json = dict[str, Any]
G = TypeVar("G")


class BadMove(Malformed):
    """A record's move is unreadable or illegal. `number` counts from 1."""

    def __init__(self, number: int, move: object, cause: Malformed | IllegalMove) -> None:
        self.number = number
        self.cause = cause
        super().__init__(
            gettext_noop("Move %(number)s, %(move)s: %(why)s"), number=number, move=quote(move)
        )

    def describe(self, translate: Translate = str) -> str:
        return translate(self.message) % {**self.details, "why": self.cause.describe(translate)}


def required(record: Mapping[str, object], key: str) -> object:
    if record.get(key) is None:
        raise Malformed(gettext_noop('The record has no "%(key)s".'), key=key)
    return record[key]


def as_list(value: object, key: str) -> list[object]:
    if not isinstance(value, list):
        raise Malformed(
            gettext_noop('"%(key)s" needs a list where it has %(value)s.'),
            key=key,
            value=quote(value),
        )
    return value


def as_cards(value: object, key: str) -> Cards:
    return tuple(parse_card(text) for text in as_list(value, key))


def as_number(value: object, key: str, highest: int) -> int:
    """A whole number from 0 to `highest`, even if it was saved as 3.0 or "3"."""
    for number in range(highest + 1):
        if not isinstance(value, bool) and value in (number, str(number)):
            return number
    raise Malformed(
        gettext_noop('"%(key)s" needs a whole number from 0 to %(highest)s, not %(value)s.'),
        key=key,
        highest=highest,
        value=quote(value),
    )


def moves_of(record: Mapping[str, object]) -> tuple[object, ...]:
    """The moves, still unread, so that the first one at fault is the one reported."""
    value = record.get("moves")
    moves = [] if value is None else as_list(value, "moves")
    if len(moves) > MAX_MOVES:
        raise Malformed(gettext_noop("A record may hold at most %(most)s moves."), most=MAX_MOVES)
    return tuple(moves)


def play_through(game: G, moves: Iterable[object], play: Callable[[G, object], G]) -> Iterator[G]:
    """Yield the game as it starts, and after each move."""
    yield game
    for number, move in enumerate(moves, 1):
        try:
            game = play(game, move)
        except (Malformed, IllegalMove) as error:
            raise BadMove(number, move, error) from error
        yield game
