"""Keeps cards that several people share secret, until a time or until the seal is lifted.

Whatever could give a game's cards away asks `require_open` first.
"""

from datetime import date, datetime
from enum import Enum, auto

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.refusals import NotAllowed
from games.models import Game, Seal, end_of


class Use(Enum):
    SOLVER = auto()
    RECORD = auto()
    REVIEW = auto()
    RESTART = auto()
    CHALLENGE = auto()
    WATCHING = auto()


_REFUSALS = {
    Use.SOLVER: _("The solver stays out of this deal while others play it."),
    Use.RECORD: _("The record stays shut while others play this deal."),
    Use.REVIEW: _("The review stays shut while others play this deal."),
    Use.RESTART: _("This deal cannot be restarted while others play it."),
    Use.CHALLENGE: _("This deal cannot be a challenge while others play it."),
    Use.WATCHING: _("Only its player can see this game while others play the same deal."),
}
_OPENS = {
    Seal.Reason.DAILY.value: _("The daily deal opens when its day ends, at 00:00 UTC."),
    Seal.Reason.RACE.value: _("The deal opens when the race is over."),
}
_SPARED = {(Seal.Reason.DAILY.value, Use.RESTART)}
"""A daily's one attempt ends with the restart, and the new game bears the same seal."""


def place(cards: str, reason: Seal.Reason, until: datetime | None = None) -> Seal:
    """Seal every game that is dealt these cards from now on. With no `until`, `lift` ends it."""
    return Seal.objects.create(cards=cards, reason=reason, until=until)


def place_for_the_day(cards: str, day: date) -> Seal:
    return place(cards, Seal.Reason.DAILY, end_of(day))


def lift(seal: Seal) -> None:
    if seal.holds:
        seal.until = timezone.now()
        seal.save(update_fields=["until"])


def seal_on(cards: str) -> Seal | None:
    """The seal for a new game on these cards, however it comes by them."""
    holding = Q(until=None) | Q(until__gt=timezone.now())
    return Seal.objects.filter(holding, cards=cards).first()


def forbids(game: Game, use: Use) -> bool:
    return game.seal is not None and game.seal.holds and (game.seal.reason, use) not in _SPARED


def require_open(game: Game, use: Use) -> None:
    if game.seal and forbids(game, use):
        raise NotAllowed(f"{_REFUSALS[use]} {_OPENS[game.seal.reason]}")
