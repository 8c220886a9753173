"""What the sheet at a game's end says, beyond the score."""

from collections.abc import Set
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.allfours.display.narration import Words, lazy_name_at
from games.allfours.models import Table
from games.allfours.play.outcomes import faces_experts, outcome_for
from games.allfours.play.state import Sitting
from games.allfours.table.scoresheet import match_at, still_gone
from games.models import Game, Unranked


class Rematch(NamedTuple):
    mine: str
    """The rematch that the viewer has asked for."""
    has_lapsed: bool
    asked: tuple[tuple[Words, str], ...]
    """Who has asked for another, and for which."""
    awaited: tuple[Words, ...]
    """Who is there, and has yet to answer the viewer."""
    can_swap: bool


class Ending(NamedTuple):
    counts_for: Words
    is_rated: bool
    is_voided: bool
    has_abandoned: bool
    is_still_gone: bool
    absent: tuple[Words, ...]
    """Those whose seats a bot holds."""
    away: tuple[Words, ...]
    """Those who have closed the page."""
    rematch: Rematch | None
    match_url: str
    """The page to share, once the match is won."""
    has_played: bool = False
    will_wait: bool = False
    """A reserved table is going back to its waiting room."""


def ending_for(table: Table, game: Game, sitting: Sitting, seat: int | None) -> Ending:
    gone, is_voided = sitting.attendance.gone, game.is_voided
    absent = still_gone(table, sitting) if gone else gone
    away = {each.number for each in game.seating if each.user_id in table.away}

    def others_in(seats: Set[int]) -> tuple[Words, ...]:
        return tuple(lazy_name_at(game.seating[n]) for n in sorted(seats) if n != seat)

    sheet = match_at(table, sitting.play)
    goes_on, is_won = not sheet.is_over, sheet.winner is not None
    ready = [chair for chair in table.chairs.all() if chair.is_ready]
    has_chair = any(chair.number == seat for chair in table.chairs.all())
    return Ending(
        counts_for=_("Voided by a moderator") if is_voided else _counts_for(game, sitting, seat),
        is_rated=not (game.unranked or is_voided),
        is_voided=is_voided,
        has_abandoned=seat in gone,
        is_still_gone=seat in absent,
        absent=others_in(absent),
        away=others_in(away - absent if goes_on else away),
        rematch=_rematch(table, seat) if has_chair and not table.reserved else None,
        match_url=table.match.get_absolute_url() if table.match and is_won else "",
        has_played=seat is not None,
        will_wait=table.reserved and bool(absent or away or len(ready) < len(table.seats)),
    )


def _counts_for(game: Game, sitting: Sitting, seat: int | None) -> Words:
    if seat is None or not faces_experts(game, seat):
        return Unranked(game.unranked).label if game.unranked else _("Ranked")
    if outcome_for(game, sitting, seat).details["against_experts"]:
        return _("Counts on the board Against experts")
    return _("Helped by a hint or a bot, so not on the board Against experts")


def _rematch(table: Table, seat: int | None) -> Rematch:
    people = [chair for chair in table.chairs.all() if not chair.bot]
    own = next(chair for chair in people if chair.number == seat)
    others = [chair for chair in people if chair != own and chair.user_id not in table.away]
    return Rematch(
        mine=own.wants,
        has_lapsed=own.asked_at is not None and not own.wants,
        asked=tuple((lazy_name_at(c), c.wants) for c in others if c.wants not in ("", own.wants)),
        awaited=tuple(lazy_name_at(chair) for chair in others if own.wants and not chair.wants),
        can_swap=len(table.seats) > 2,
    )
