"""Parts of an All Fours board with blanks for the names, which boards now print themselves."""

from django.utils.translation import get_language

from games.allfours.display.fragments import SIDES, Place, Spot, Teams, played_cards, seats
from games.allfours.display.narration import Narrator
from games.board_templates import draw
from games.engine.allfours.story import Event
from games.engine.cards import Suit

BLANKS = tuple(16 * chr(number) for number in range(1, 6))
_NAMES, _DUE = BLANKS[:4], BLANKS[4]


def seat_at(place: Place, viewer: int | None) -> str:
    return seats([(_side(place.number, viewer), place)], _NAMES, _DUE, _narrator(viewer))


def card_at(spot: Spot, viewer: int | None) -> str:
    return played_cards([(_side(spot.number, viewer), spot)], _narrator(viewer))


def told_to(event: Event, viewer: int | None) -> str:
    return _narrator(viewer).tell(event)


def score_bar(teams: Teams, trumps: Suit | None, target: int) -> str:
    return draw(
        "allfours/display/score.jinja", {"teams": teams, "trumps": trumps, "target": target}
    )


def _narrator(viewer: int | None) -> Narrator:
    return Narrator(_NAMES, viewer, get_language())


def _side(seat: int, viewer: int | None) -> str:
    return SIDES[(seat - (viewer or 0)) % len(SIDES)]
