"""Deals written in digits: PySolFC's game numbers, and Klondike-Solver's deck strings."""

import re

from pysol_cards.cards import CardRenderer, createCards, ms_rearrange
from pysol_cards.deal_game import Game as PySolGame
from pysol_cards.random import LCRandom31, MTRandom
from pysol_cards.random_base import RandomBase

from games.engine.cards import Card, Rank, Suit
from games.engine.fields import Json
from games.engine.klondike.layouts import Layout
from games.engine.malformed import Malformed
from games.engine.words import gettext_noop

DECK_DIGITS = 3 * 52
MOST_NUMBER_DIGITS = 20

# pysol-cards' own shuffle changes generator one number later than PySolFC does.
_FIRST_MERSENNE = 32_000
_GROUPING = re.compile(r"(?<=[0-9])[ ,.'_\u2019\u060c\u066c-](?=[0-9]{3})")
_GAME_NUMBER = re.compile(
    r"(?:(?:pysol(?:fc)?|klondike|game|deal|number|no\.)[ :,-]*)*(?:[#№] ?)?(ms ?)?([0-9]+)", re.I
)
_MENTION = re.compile(r"(?:\b(?:game|deal|number) #?|#)((?:ms)?[0-9]+)\b(?![.,][0-9])")
_DECK = re.compile(rf"(?<![0-9])[0-9]{{{DECK_DIGITS}}}(?![0-9])")
_DECK_CARDS = {
    f"{rank:02}{number}": str(Card(rank, Suit(suit)))
    for rank in Rank
    for number, suit in enumerate("CDHS", 1)
}


def game_number(line: str) -> str | None:
    """The game number, if that is all that the line says.

    >>> game_number("PySolFC game #32,000"), game_number("MS 24"), game_number("24 moves")
    ('32000', 'ms24', None)
    """
    found = _GAME_NUMBER.fullmatch(_GROUPING.sub("", line))
    return ("ms" if found[1] else "") + found[2] if found else None


def mentioned_games(line: str) -> list[str]:
    """The game numbers in a sentence. It must name PySol, as other tools' numbers differ.

    >>> mentioned_games("Is PySolFC 3.2's game 32,000 hard?"), mentioned_games("Game 24 is hard")
    (['32000'], [])
    """
    text = _GROUPING.sub("", line).lower()
    return _MENTION.findall(text) if "pysol" in text else []


def deck_string(line: str) -> str | None:
    """The deck string anywhere in the line."""
    found = _DECK.search(line)
    return found[0] if found else None


def deal_of(number: str) -> Json:
    """The deal of a game number or a deck string, which differ in length."""
    digits = number.removeprefix("ms")
    if len(digits) == DECK_DIGITS:
        return _deal_deck(digits)
    if len(digits) > MOST_NUMBER_DIGITS:
        raise Malformed(
            gettext_noop(
                "PySolFC has no game of that number, and a deck string has 156 digits, "
                "not %(digits)s."
            ),
            digits=len(digits),
        )
    return _deal_game(int(digits), is_ms=digits != number)


def _deal_game(seed: int, is_ms: bool) -> Json:
    if seed == 0 or (is_ms and seed > LCRandom31.MAX_SEED):
        raise Malformed(gettext_noop("PySolFC has no game of that number."))
    if is_ms or seed < _FIRST_MERSENNE:
        cards = LCRandom31(seed).shuffle(ms_rearrange(createCards(1)))
    else:
        cards = MTRandom(seed).shuffle(createCards(1))
    game = PySolGame("klondike", seed, RandomBase.DEALS_PYSOLFC)
    game.new_cards(cards[::-1])
    game.klondike()
    layout = Layout()
    for line in game.board.calc_string(CardRenderer(True)).splitlines():
        layout.take(line)
    return layout.deal()


def _deal_deck(digits: str) -> Json:
    codes = [digits[at : at + 3] for at in range(0, DECK_DIGITS, 3)]
    for place, code in enumerate(codes, 1):
        if code not in _DECK_CARDS:
            raise Malformed(
                gettext_noop(
                    "Card %(place)s of the deck string is %(code)s. A card is a rank, 01 to 13, "
                    "and then a suit, 1 to 4."
                ),
                place=place,
                code=code,
            )
    cards = (_DECK_CARDS[code] for code in codes)
    tableau: list[list[str]] = [[] for _ in range(7)]
    for row in range(7):
        for column in tableau[row:]:
            column.append(next(cards))
    return {"tableau": tableau, "stock": list(cards)}
