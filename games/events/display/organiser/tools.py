"""What the organisers' pages of entries and matches show."""

from typing import NamedTuple

from django.db.models import Case, Q, QuerySet, When
from django.utils.translation import gettext as _

from accounts.languages import isolated
from accounts.models.user import search_key
from games.board_templates import Context
from games.engine.competitions.results import How
from games.events.actions import entry_tools, tie_tools
from games.events.display import roster
from games.events.display.roster import Roster, Side
from games.events.models import Entry, Event, Stage, Status, Tie


class Meeting(NamedTuple):
    tie: Tie
    title: str
    state: str

    @classmethod
    def of(cls, tie: Tie, sides: Roster) -> "Meeting":
        where = _("Round %(round)s") % {"round": tie.round}
        if tie.stage == Stage.GROUP:
            where = _("Group %(group)s, round %(round)s") % {"group": tie.group, "round": tie.round}
        return cls(tie, title_of(tie, sides), f"{where} · {_state_of(tie)}")


def title_of(tie: Tie, sides: Roster) -> str:
    home, away = (
        isolated(sides[pk].label) if pk in sides else _("Someone")
        for pk in (tie.home_id, tie.away_id)
    )
    return _("%(home)s v %(away)s") % {"home": home, "away": away}


def entries_named(sides: Roster, typed: str) -> list[tuple[int, Side]]:
    wanted = search_key(typed.strip())
    return [
        (pk, side)
        for pk, side in sides.items()
        if wanted in search_key(" ".join([side.team, *side.players]))
    ]


def ties_named(event: Event, sides: Roster, typed: str) -> QuerySet[Tie]:
    """Those at a table first, then results with the latest first, then those to come."""
    ties = event.ties.exclude(home=None).exclude(away=None)
    if typed.strip():
        named = [pk for pk, _side in entries_named(sides, typed)]
        ties = ties.filter(Q(home__in=named) | Q(away__in=named))
    urgency = Case(When(~Q(how=""), then=1), When(called_at=None, then=2), default=0)
    return ties.order_by(urgency, "-decided_at", "round", "group", "number")


def entry_page(event: Event, entry: Entry) -> Context:
    people = list(entry.entrants.values_list("has_accepted", "user", "user__username"))
    return {
        "entry": entry,
        "entry_mark": entry_tools.mark_of(event, entry),
        "side": roster.read(event).get(entry.pk),
        "players": [(pk or 0, name or _("Someone")) for is_in, pk, name in people if is_in],
        "asked": next((name for is_in, _pk, name in people if name and not is_in), ""),
        "is_live": not entry.withdrawn_at and (entry.is_drawn or event.status == Status.ENTERING),
    }


def tie_page(event: Event, tie: Tie, typed: dict[str, str]) -> Context:
    """`typed` is a correction that was refused."""
    sides = roster.read(event)
    both = {"home": tie.home_id, "away": tie.away_id}
    ends_at = None if tie.how else tie_tools.grace_ends_at(tie)
    return {
        "tie": tie,
        "meeting": Meeting.of(tie, sides),
        "grace_ends_at": ends_at,
        "grace_mark": tie_tools.mark(ends_at),
        "tie_mark": tie_tools.mark_of(tie),
        "sides": [
            {"key": key, "pk": pk, "label": sides[pk].label}
            | {
                count: typed.get(f"{key}_{count}", getattr(tie, f"{key}_{count}"))
                for count in ("bullseyes", "hang_jacks")
            }
            for key, pk in both.items()
            if pk and all(both.values())
        ],
    }


def _state_of(tie: Tie) -> str:
    if not tie.how:
        return _("Under way") if tie.called_at else _("To come")
    words = {How.WALKOVER: _("Walkover"), How.AWARDED: _("Awarded"), How.BYE: _("Bye")}
    return words.get(How(tie.how)) or _("Played")
