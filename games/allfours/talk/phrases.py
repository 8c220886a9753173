"""What may be said at a table. A line stores a phrase's key, and is translated when read."""

from enum import StrEnum, auto

from django.utils.translation import gettext_lazy as _

from games.allfours.models import Table
from games.engine.allfours.state import Phase

_BETWEEN_HANDS = (Phase.COUNT, Phase.DEAL, Phase.OVER)

NEUTRAL = {
    "luck": _("Good luck!"),
    "well-played": _("Well played."),
    "thanks": _("Thanks."),
    "sorry": _("Sorry!"),
    "connection": _("My connection is slow."),
    "good-game": _("Good game."),
}
"""These can tell a partner nothing about a hand."""

TABLE_TALK = {
    "hang-jack": _("Hang Jack!"),
    "take-one": _("Take one!"),
    "run": _("Run the pack!"),
    "kick": _("What a kick!"),
    "jack-home": _("Jack gone home."),
    "bullseye": _("Bullseye!"),
}

SIGNS = {
    "sign-high": _("Raises an eyebrow: I hold a high trump."),
    "sign-jack": _("Touches an ear: I hold the jack."),
    "sign-many": _("Drums on the table: plenty trumps."),
    "sign-none": _("Shuts both eyes: no trumps."),
    "sign-lead": _("Nods: lead trumps."),
    "sign-low": _("Looks down: play low."),
}

ALL = NEUTRAL | TABLE_TALK | SIGNS


class Voice(StrEnum):
    FREE = auto()
    NEUTRAL = auto()
    NONE = auto()


def voice_at(table: Table, phase: Phase | None, is_seated: bool) -> Voice:
    if table.game is None or phase in _BETWEEN_HANDS:
        return Voice.FREE
    if not is_seated:
        return Voice.NONE
    # Only a partner could be told something unfairly.
    return Voice.FREE if table.game.unranked or len(table.seats) == 2 else Voice.NEUTRAL
