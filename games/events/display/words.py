"""What an event, its rounds and its results are called."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.allfours.display.narration import name_of
from games.engine.allfours.rules import Rules
from games.engine.competitions.results import How
from games.engine.competitions.standings import TieBreak
from games.events.display.meetings import Meeting
from games.events.models import Event, Format, Outcome, Stage, Status

TIE_BREAKS = {
    TieBreak.HEAD_TO_HEAD: gettext_lazy("Placed by head to head"),
    TieBreak.BULLSEYE_DIFFERENCE: gettext_lazy("Placed by bullseye difference"),
    TieBreak.HANG_JACKS: gettext_lazy("Placed by hang jacks"),
    TieBreak.SEEDING: gettext_lazy("Placed by seeding"),
}

# For single players, pairs and teams.
_KNOCKOUT = (
    gettext_lazy("A knockout for single players"),
    gettext_lazy("A knockout for pairs"),
    gettext_lazy("A knockout for teams"),
)
_ROUND_ROBIN = (
    gettext_lazy("A round robin for single players"),
    gettext_lazy("A round robin for pairs"),
    gettext_lazy("A round robin for teams"),
)
_LEAGUE = (
    gettext_lazy("A league for single players"),
    gettext_lazy("A league for pairs"),
    gettext_lazy("A league for teams"),
)
_BOTH = (
    gettext_lazy("Groups, then a knockout, for single players"),
    gettext_lazy("Groups, then a knockout, for pairs"),
    gettext_lazy("Groups, then a knockout, for teams"),
)


def kind(event: Event) -> str:
    if event.format == Format.LIME:
        return _("A lime: come and go, and winners stay")
    if event.is_between_clubs:
        return _("A fixture between clubs")
    if event.format == Format.KNOCKOUT:
        names = _KNOCKOUT
    elif event.go_through:
        names = _BOTH
    else:
        names = _LEAGUE if event.days_between_rounds else _ROUND_ROBIN
    return str(names[2 if event.is_for_teams else event.side_size - 1])


def summary(event: Event) -> str:
    """What it is, in a line."""
    rules = name_of(Rules(**event.table_choices["rules"]))
    return " · ".join([kind(event), *_length(event), rules])


def _length(event: Event) -> list[str]:
    tables, best_of = event.team_tables, event.table_choices.get("best_of", 1)
    if not event.is_for_teams:
        return [_("Best of %(games)s") % {"games": best_of} if best_of > 1 else _("One game")]
    count = event.team_target or event.team_games or 1
    length = (
        ngettext("First to %(count)s bullseye", "First to %(count)s bullseyes", count)
        if event.team_target
        else ngettext("%(count)s game at each", "%(count)s games at each", count)
    )
    at = ngettext("%(count)s table", "%(count)s tables", tables)
    return [at % {"count": tables}, length % {"count": count}]


def state(event: Event) -> str:
    if event.outcome == Outcome.CANCELLED:
        return _("Cancelled")
    if event.status == Status.PLAYING and event.is_paused:
        return _("Paused")
    return event.get_status_display()


def round_name(number: int, knockout_rounds: int = 0) -> str:
    names = {0: _("Final"), 1: _("Semi-finals"), 2: _("Quarter-finals")}
    return names.get(knockout_rounds - number) or _("Round %(number)s") % {"number": number}


def group_name(event: Event, number: int) -> str:
    return _("Group %(number)s") % {"number": number} if event.groups > 1 else _("Standings")


def progress(meeting: Meeting) -> str:
    """How it was decided, or else what it is waiting for. Nothing, if that is plain to see."""
    if not meeting.how:
        if not meeting.is_live:
            return ""
        is_dealt = any(table.is_dealt for table in meeting.tables)
        return _("Playing") if is_dealt else _("Waiting for players")
    if meeting.how == How.BYE:
        return _("No match") if meeting.winner is None else _("Bye")
    if meeting.how == How.WALKOVER:
        return _("Neither side came") if meeting.winner is None else _("Walkover")
    if meeting.how == How.AWARDED:
        return _("Awarded")
    if meeting.winner is None:
        return _("Drawn")
    is_level = meeting.bullseyes[0] == meeting.bullseyes[1]
    return _("Won on hang jacks") if is_level and meeting.stage == Stage.KNOCKOUT else _("Played")
