"""What a reserved table says while it waits for its players, and once it has closed."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.languages import isolated
from accounts.models import User
from games.allfours.display import narration
from games.allfours.display.fragments import match_sheet
from games.allfours.models import Match, Ruling, Table
from games.allfours.table.occasion import Occasion
from games.allfours.table.scoresheet import Scoresheet
from games.board_templates import Context
from games.engine.allfours.seats import team_of


def while_waiting(table: Table, seat: int | None) -> Context:
    ready_by = Occasion.of(table).ready_by
    names = {chair.number: isolated(narration.name_at(chair)) for chair in table.chairs.all()}
    narrator = narration.Narrator(
        tuple(names.get(number, _("Someone")) for number in table.seats), seat, get_language()
    )
    sheet = Scoresheet(table.best_of, tuple(table.scoresheet), table.plays_all)
    return {
        "ready_by": ready_by and int(ready_by.timestamp() * 1000),
        "time_left": ready_by and _minutes_until(ready_by),
        "match": match_sheet(sheet, narrator) if sheet.lines else None,
    }


def once_closed(table: Table, visitor: User | None) -> Context:
    match = table.match
    if match is None:
        return {}
    seats = list(match.seats.select_related("user"))
    own = next((s.number for s in seats if visitor and s.user_id == visitor.pk), None)
    names = tuple(isolated(narration.name_at(each)) for each in seats)
    narrator = narration.Narrator(names, own, get_language())
    verdict = "" if match.winner is None else narrator.match_won(match.winner)
    reason = _reason(match, None if own is None else team_of(own))
    if Occasion.of(table).is_corrected:
        verdict, reason = "", _("The result has been corrected.")
    return {
        "verdict": verdict or reason,
        "told": reason if verdict else "",
        "leads_on": own is not None,
        "is_waiting": own is not None,
    }


def _minutes_until(when: datetime) -> str:
    minutes, seconds = divmod(max(0, round((when - timezone.now()).total_seconds())), 60)
    return f"{minutes}:{seconds:02}"


def _reason(match: Match, side: int | None) -> str:
    has_lost = side is not None and side != match.winner
    if match.ruling == Ruling.WALKOVER and match.winner is None:
        return _("Neither side was ready in time, so both lose.")
    if match.ruling == Ruling.WALKOVER and has_lost:
        return _("It is a walkover: your side was not ready in time.")
    if match.ruling == Ruling.WITHDRAWN and match.winner is None:
        return _("Both sides have withdrawn.")
    if match.ruling == Ruling.WITHDRAWN and has_lost:
        return _("It is a walkover: your side has withdrawn.")
    reasons: dict[str, str] = {
        Ruling.WALKOVER: _("It is a walkover: the other side was not ready in time."),
        Ruling.WITHDRAWN: _("It is a walkover: the other side has withdrawn."),
        Ruling.AWARDED: _("An organiser decided the match."),
        Ruling.CANCELLED: _("This match has been cancelled."),
        Ruling.STOPPED: _("Play is over at this table. An unfinished game does not count."),
    }
    return reasons.get(match.ruling, "")
