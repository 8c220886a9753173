"""What a player can do, and how it is written."""

from enum import Enum, StrEnum

from games.engine.cards import Card, parse_card
from games.engine.malformed import Malformed, quote
from games.engine.words import gettext_noop


class Call(StrEnum):
    STAND = "stand"
    BEG = "beg"
    GIVE = "give"
    RUN = "run"


Move = Call | Card

_CALLS = frozenset(Call)


class Refusal(Enum):
    OVER = gettext_noop("This game is over.")
    NOT_YOUR_TURN = gettext_noop("It is not your turn.")
    NO_PACK = gettext_noop("A deal is due, but the record has no pack left.")
    STAND_OR_BEG = gettext_noop("Trumps are not settled yet: stand or beg.")
    GIVE_OR_RUN = gettext_noop("You have been begged: give one or run the pack.")
    PLAY_A_CARD = gettext_noop("Trumps are settled: play a card.")
    GIFT_WITHOUT_TRUMP = gettext_noop("At this table you cannot give one without a trump in hand.")
    FATAL_GIFT = gettext_noop("Giving one would hand over the game: run the pack.")
    NOT_HELD = gettext_noop("The %(card)s is not in your hand.")
    FOLLOW_TRUMPS = gettext_noop("Trumps were led: play a trump.")
    FOLLOW_SPADES = gettext_noop("Spades were led: play a spade or a trump.")
    FOLLOW_HEARTS = gettext_noop("Hearts were led: play a heart or a trump.")
    FOLLOW_CLUBS = gettext_noop("Clubs were led: play a club or a trump.")
    FOLLOW_DIAMONDS = gettext_noop("Diamonds were led: play a diamond or a trump.")
    UNDERTRUMP = gettext_noop(
        "No undertrumping at this table: beat the %(best)s, or keep your trumps."
    )
    TRUMP_AND_FOLLOW = gettext_noop("You trumped while holding %(suit)s: lead %(suit)s or a trump.")


def parse_move(text: object) -> Move:
    if isinstance(text, str) and text.strip().lower() in _CALLS:
        return Call(text.strip().lower())
    try:
        return parse_card(text)
    except Malformed:
        raise Malformed(
            gettext_noop(
                "%(text)s is not an All Fours move. Write stand, beg, give, run, "
                "or a card, as in AS or TD."
            ),
            text=quote(text),
        ) from None
