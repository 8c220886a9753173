"""An organiser's tools for one match: more time, awarding it, and correcting its result."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refused, Unreadable
from games import marks
from games.engine.competitions.results import How, Result
from games.events.actions import acts
from games.events.actions.acts import Kind
from games.events.actions.organising import as_organiser
from games.events.models import Event, Stage, Tie
from games.events.running import rulings
from games.events.running.results import needed_to_win, result_of, sides_of

Score = tuple[int, int]


def mark(moment: datetime | None) -> int:
    """A form sends this back as `seen`, which tells a second tap or a stale page from the first."""
    return int(moment.timestamp()) if moment else 0


def mark_of(tie: Tie) -> int:
    """Who meets in it, and its result. A score that is still running is left out."""
    return marks.of(tie.home_id, tie.away_id, result_of(tie))


def grace_ends_at(tie: Tie) -> datetime | None:
    ends = tie.tables.filter(is_done=False).values_list("grace_ends_at", flat=True)
    return min(filter(None, ends), default=None)


def extend(
    organiser: User,
    event: Event,
    tie_id: int,
    minutes: int,
    reason: str = "",
    seen: int | None = None,
) -> None:
    with as_organiser(organiser, event) as current:
        tie = rulings.find_tie(current, tie_id)
        if minutes < 1:
            raise Unreadable(_("Add at least a minute."))
        ends_at = grace_ends_at(tie)
        if ends_at and seen not in (None, mark(ends_at)):
            raise Refused(_("That match has just been given more time."))
        rulings.extend_grace(current, tie, 60 * minutes)
        acts.record(current, organiser, Kind.EXTENDED, reason, tie=tie, minutes=minutes)


def award(
    organiser: User,
    event: Event,
    tie_id: int,
    entry_id: int,
    reason: str = "",
    seen: int | None = None,
) -> None:
    with as_organiser(organiser, event) as current:
        tie = rulings.find_tie(current, tie_id)
        winner = next((each for each in (tie.home, tie.away) if each and each.pk == entry_id), None)
        if winner is None:
            raise Refused(_("That entry is not in this match."))
        if not tie.how:
            marks.require_unchanged(seen, mark_of(tie))
        rulings.award(current, tie, winner)
        acts.record(current, organiser, Kind.AWARDED, reason, winner, tie)


def correct(
    organiser: User,
    event: Event,
    tie_id: int,
    bullseyes: Score,
    hang_jacks: Score,
    reason: str = "",
    seen: int | None = None,
) -> None:
    """The score says who won. A match that was never played out then counts as awarded."""
    with as_organiser(organiser, event, even_if_over=True) as current:
        tie = rulings.find_tie(current, tie_id)
        before = result_of(tie)
        if before is None:
            raise Refused(_("That match has no result yet."))
        if (bullseyes, hang_jacks) == (before.bullseyes, before.hang_jacks):
            raise Refused(_("That is the result already."))
        marks.require_unchanged(seen, mark_of(tie))
        side = _winning_side(current, tie, bullseyes, hang_jacks)
        winner = None if side is None else before.sides[side]
        how = How.PLAYED if before.how == How.PLAYED else How.AWARDED
        rulings.correct(current, tie, Result(sides_of(tie), bullseyes, hang_jacks, winner, how))
        acts.record(current, organiser, Kind.CORRECTED, reason, tie=tie, bullseyes=bullseyes)


def _winning_side(event: Event, tie: Tie, bullseyes: Score, hang_jacks: Score) -> int | None:
    to_win = needed_to_win(event)
    if not event.is_for_teams and not min(bullseyes) < max(bullseyes) == to_win:
        why = _("The winner’s bullseyes must be %(needed)s, and the loser’s fewer.")
        raise Unreadable(why % {"needed": to_win})
    is_level_in_a_knockout = tie.stage == Stage.KNOCKOUT and bullseyes[0] == bullseyes[1]
    home, away = hang_jacks if is_level_in_a_knockout else bullseyes
    return None if home == away else int(away > home)
