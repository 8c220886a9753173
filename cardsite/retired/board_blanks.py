"""Parts of an All Fours board with blanks for the names, which boards now print themselves."""

from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.allfours.display.fragments import SIDES, Place, Spot, seat_parts, spot_parts
from games.allfours.display.narration import Narrator, label
from games.engine.allfours.story import Event

BLANKS = tuple(16 * chr(number) for number in range(1, 6))
_NAMES, _DUE = BLANKS[:4], BLANKS[4]
_CLOCK = '<span class="clock" role="timer" data-due="{}" data-seconds="{}"></span>'


def seat_at(place: Place, viewer: int | None) -> str:
    before_name, before_clock, end = seat_parts(place, _side(place.number, viewer))
    name = label("you") if place.number == viewer else f"<bdi>{_NAMES[place.number]}</bdi>"
    clock = _CLOCK.format(_DUE, place.clock) if place.clock else ""
    return SafeString("".join([before_name, name, before_clock, clock, end]))


def card_at(spot: Spot, viewer: int | None) -> str:
    before_name, end = spot_parts(spot, _side(spot.number, viewer))
    return SafeString("".join([before_name, _NAMES[spot.number] if end else "", end]))


def told_to(event: Event, viewer: int | None) -> str:
    return Narrator(_NAMES, viewer, get_language()).tell(event)


def _side(seat: int, viewer: int | None) -> str:
    return SIDES[(seat - (viewer or 0)) % len(SIDES)]
