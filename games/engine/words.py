"""Lets the engine mark a sentence for translation without Django, and names the cards."""

from collections.abc import Callable

Translate = Callable[[str], str]


def gettext_noop(message: str) -> str:
    """Return the English unchanged. `makemessages` finds calls to this name."""
    return message


# Each is whole, since in many languages a rank and a suit change each other's endings.
CARD_NAMES = {
    "AS": gettext_noop("ace of spades"),
    "2S": gettext_noop("two of spades"),
    "3S": gettext_noop("three of spades"),
    "4S": gettext_noop("four of spades"),
    "5S": gettext_noop("five of spades"),
    "6S": gettext_noop("six of spades"),
    "7S": gettext_noop("seven of spades"),
    "8S": gettext_noop("eight of spades"),
    "9S": gettext_noop("nine of spades"),
    "TS": gettext_noop("ten of spades"),
    "JS": gettext_noop("jack of spades"),
    "QS": gettext_noop("queen of spades"),
    "KS": gettext_noop("king of spades"),
    "AH": gettext_noop("ace of hearts"),
    "2H": gettext_noop("two of hearts"),
    "3H": gettext_noop("three of hearts"),
    "4H": gettext_noop("four of hearts"),
    "5H": gettext_noop("five of hearts"),
    "6H": gettext_noop("six of hearts"),
    "7H": gettext_noop("seven of hearts"),
    "8H": gettext_noop("eight of hearts"),
    "9H": gettext_noop("nine of hearts"),
    "TH": gettext_noop("ten of hearts"),
    "JH": gettext_noop("jack of hearts"),
    "QH": gettext_noop("queen of hearts"),
    "KH": gettext_noop("king of hearts"),
    "AC": gettext_noop("ace of clubs"),
    "2C": gettext_noop("two of clubs"),
    "3C": gettext_noop("three of clubs"),
    "4C": gettext_noop("four of clubs"),
    "5C": gettext_noop("five of clubs"),
    "6C": gettext_noop("six of clubs"),
    "7C": gettext_noop("seven of clubs"),
    "8C": gettext_noop("eight of clubs"),
    "9C": gettext_noop("nine of clubs"),
    "TC": gettext_noop("ten of clubs"),
    "JC": gettext_noop("jack of clubs"),
    "QC": gettext_noop("queen of clubs"),
    "KC": gettext_noop("king of clubs"),
    "AD": gettext_noop("ace of diamonds"),
    "2D": gettext_noop("two of diamonds"),
    "3D": gettext_noop("three of diamonds"),
    "4D": gettext_noop("four of diamonds"),
    "5D": gettext_noop("five of diamonds"),
    "6D": gettext_noop("six of diamonds"),
    "7D": gettext_noop("seven of diamonds"),
    "8D": gettext_noop("eight of diamonds"),
    "9D": gettext_noop("nine of diamonds"),
    "TD": gettext_noop("ten of diamonds"),
    "JD": gettext_noop("jack of diamonds"),
    "QD": gettext_noop("queen of diamonds"),
    "KD": gettext_noop("king of diamonds"),
}
