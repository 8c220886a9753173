"""What the sheet at a game's end says, beyond the score."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.allfours.display.narration import Words, lazy_name_at
from games.allfours.models import Table
from games.allfours.play.outcomes import faces_experts, outcome_for
from games.allfours.play.state import Sitting
from games.allfours.table.scoresheet import still_gone
from games.models import Game, Unranked


class Rematch(NamedTuple):
    mine: str
    """The rematch that the viewer has asked for."""
    asked: tuple[tuple[Words, str], ...]
    """Who has asked for another, and for which."""
    awaited: tuple[Words, ...]


class Ending(NamedTuple):
    counts_for: Words
    is_rated: bool
    has_abandoned: bool
    is_still_gone: bool
    absent: tuple[Words, ...]
    rematch: Rematch


def ending_for(table: Table, game: Game, sitting: Sitting, seat: int | None) -> Ending:
    gone, is_voided = sitting.attendance.gone, game.is_voided
    absent = still_gone(table, sitting) if gone else gone
    return Ending(
        counts_for=_("Voided by a moderator") if is_voided else _counts_for(game, sitting, seat),
        is_rated=not (game.unranked or is_voided),
        has_abandoned=seat in gone,
        is_still_gone=seat in absent,
        absent=tuple(lazy_name_at(game.seating[n]) for n in sorted(absent - {seat})),
        rematch=_rematch(table, seat),
    )


def _counts_for(game: Game, sitting: Sitting, seat: int | None) -> Words:
    if seat is None or not faces_experts(game, seat):
        return Unranked(game.unranked).label if game.unranked else _("Ranked")
    if outcome_for(game, sitting, seat).details["against_experts"]:
        return _("Counts on the board Against experts")
    return _("Helped by a hint or a bot, so not on the board Against experts")


def _rematch(table: Table, seat: int | None) -> Rematch:
    people = [chair for chair in table.chairs.all() if not chair.bot]
    mine = next((chair.wants for chair in people if chair.number == seat), "")
    others = [chair for chair in people if chair.number != seat and chair.wants != mine]
    return Rematch(
        mine,
        asked=tuple((lazy_name_at(chair), chair.wants) for chair in others if chair.wants),
        awaited=tuple(lazy_name_at(chair) for chair in others if mine),
    )
