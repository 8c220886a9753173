"""Deals in the JSON of Solvitaire and lonelybot, whose stock is drawn from its end."""

from games.engine import fields
from games.engine.cards import parse_card
from games.engine.fields import Json
from games.engine.klondike.layouts import NOT_AS_DEALT, case_marks_hidden, turned_by_case
from games.engine.malformed import Malformed
from games.engine.words import gettext_noop

_THEIR_KEY = "tableau piles"
_OTHER_PILES = ("foundation", "foundations", "waste")


def is_theirs(data: Json) -> bool:
    return _THEIR_KEY in data and "tableau" not in data


def as_ours(data: Json) -> Json:
    """Put a deal under our keys and in our order. A plain record of ours is left as it is."""
    key = _THEIR_KEY if is_theirs(data) else "tableau"
    if key not in data or data.get("game", "klondike") == "allfours":
        return data
    # Neither tool writes moves, so a record that has them was written for us.
    if key == "tableau" and data.get("moves") and "first_drawn" not in data:
        return data
    columns = turned_by_case(_columns(data, key))
    other_piles = [name for name in _OTHER_PILES if isinstance(data.get(name), list)]
    if key == "tableau" and not (
        other_piles or case_marks_hidden(columns) or "first_drawn" in data
    ):
        return data
    if key == _THEIR_KEY and any(any(data[name]) for name in other_piles):
        raise Malformed(NOT_AS_DEALT)
    stock = [str(card) for card in fields.as_cards(fields.required(data, "stock"), "stock")]
    if stock and _first_drawn(data, stock, other_piles) != stock[0]:
        stock.reverse()
    return {"game": "klondike", **data, "tableau": columns, "stock": stock}


def _columns(data: Json, key: str) -> list[list[str]]:
    columns = fields.as_list(fields.required(data, key), key)
    for column in columns:
        fields.as_cards(column, key)
    return [[str(card) for card in fields.as_list(column, key)] for column in columns]


def _first_drawn(data: Json, stock: list[str], other_piles: list[str]) -> str:
    ends = {"first": stock[0], "last": stock[-1]}
    if "first_drawn" in data:
        card = str(parse_card(data["first_drawn"]))
        if card not in ends.values():
            raise Malformed(
                gettext_noop('"first_drawn" must be an end of the stock: %(first)s or %(last)s.'),
                **ends,
            )
        return card
    if is_theirs(data):
        return stock[-1]
    # Whoever renamed the key may have turned the stock round as well.
    if other_piles:
        doubt = gettext_noop(
            'The order of the stock is in doubt: "tableau" is our key, but "%(key)s" is '
            'Solvitaire\'s, which draws from the end. Add "first_drawn": "%(last)s" if the stock '
            'is as Solvitaire wrote it, or "first_drawn": "%(first)s" if it is in drawing order.'
        )
        raise Malformed(doubt, key=other_piles[0], **ends)
    doubt = gettext_noop(
        'The order of the stock is in doubt: "tableau" is our key, but lower-case hidden cards are '
        'Solvitaire\'s, which draws from the end. Add "first_drawn": "%(last)s" if the stock is as '
        'Solvitaire wrote it, or "first_drawn": "%(first)s" if it is in drawing order.'
    )
    raise Malformed(doubt, **ends)
