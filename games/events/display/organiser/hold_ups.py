"""Who is holding an event up, each with the tool that fits: for `events/organising.html`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.languages import isolated
from accounts.models import User
from games.allfours.display.narration import list_of_names
from games.allfours.models import Chair, MatchSeat
from games.allfours.play.referee import REFEREE
from games.engine.allfours.seats import team_of
from games.events.actions import tie_tools
from games.events.actions.permissions import is_organiser
from games.events.display import roster, unpaired
from games.events.display.organiser.tools import title_of
from games.events.display.roster import Roster
from games.events.models import Event, Format, Outcome, Status, TieTable
from games.events.running.formats.field import is_checking_in
from games.events.running.matches import attending
from games.models import Game

ON_THE_PAGE = 5
SLOWEST = 3
MORE_MINUTES = 3


@dataclass
class HoldUp:
    """Its tool is the button `do` with these `fields`, or else a link."""

    key: str
    who: str
    why: str
    address: str
    tool: str
    tool_address: str = ""
    do: str = ""
    fields: dict[str, int] = field(default_factory=dict)
    is_urgent: bool = False
    ends_at: datetime | None = None

    @property
    def seconds_left(self) -> int:
        return max(0, int((self.ends_at - timezone.now()).total_seconds())) if self.ends_at else 0

    @property
    def time_left(self) -> str:
        minutes, seconds = divmod(self.seconds_left, 60)
        hours, minutes = divmod(minutes, 60)
        return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


class Panel(NamedTuple):
    summary: str
    hold_ups: list[HoldUp]
    more: int


def panel(event: Event, reader: User | None) -> Panel | None:
    if event.outcome == Outcome.CANCELLED or not is_organiser(reader, event):
        return None
    if event.status == Status.OVER:
        return Panel(_("You can still correct a result."), [], 0) if event.started_at else None
    sides = roster.read(event)
    found = read(event, sides)
    return Panel(_summary(event, sides), found[:ON_THE_PAGE], len(found[ON_THE_PAGE:]))


def read(event: Event, sides: Roster) -> list[HoldUp]:
    """The most pressing first."""
    if event.status == Status.ENTERING:
        return sorted(_before_the_draw(event, sides), key=lambda each: not each.is_urgent)
    places = attending.open_places(event).filter(tie__how="").exclude(match=None)
    tables = list(places.select_related("tie", "match__table").order_by("tie__called_at", "pk"))
    seats: _Seats = defaultdict(dict)
    seated = MatchSeat.objects.filter(match__in=places.values("match"))
    for match_id, number, name in seated.values_list("match", "number", "user__username"):
        seats[match_id][number] = name or _("Someone")
    waiting = sorted((t for t in tables if t.grace_ends_at), key=lambda t: t.grace_ends_at or 0)
    playing = [table for table in tables if not table.grace_ends_at]
    return [
        *_not_ready(event, waiting, seats),
        *_held_by_bots(event, playing, seats),
        *_slowest(event, playing, sides),
    ]


_Seats = dict[int | None, dict[int, str]]
"""For each match, the name in each seat."""


def _summary(event: Event, sides: Roster) -> str:
    if event.status == Status.PLAYING and event.is_paused:
        return _("Paused. No new match is called until you resume.")
    if event.status == Status.PLAYING and event.format == Format.LIME:
        return _("Tables open by themselves as people come.")
    if event.status == Status.PLAYING:
        counts = event.ties.exclude(how="bye").aggregate(
            all=Count("pk"), decided=Count("pk", filter=~Q(how=""))
        )
        return _("Matches decided: %(decided)s of %(all)s.") % counts
    if event.format == Format.LIME or not sides:
        return _("Share this page’s link so that people can enter.")
    if event.is_between_clubs:
        filled = min(len(side.players) for side in sides.values()) // event.side_size
        counts = {"filled": filled, "all": event.team_tables}
        return _("Tables that both clubs can fill: %(filled)s of %(all)s.") % counts
    here = [s for s in sides.values() if s.is_checked_in or not is_checking_in(event)]
    ready = sum(len(side.players) >= event.entry_size for side in here)
    ready += len(unpaired.entries(event, sides)) // 2
    return ngettext(
        "%(count)s entry is ready for the draw.", "%(count)s entries are ready for the draw.", ready
    ) % {"count": ready}


def _before_the_draw(event: Event, sides: Roster) -> Iterator[HoldUp]:
    unanswered = event.entrants.filter(has_accepted=False, user__isnull=False)
    asked = dict(unanswered.values_list("entry", "user__username"))
    has_opened, odd_one = is_checking_in(event), unpaired.odd_one_out(event, sides)
    for pk, side in sides.items():
        address, is_short = _entry_address(event, pk), len(side.players) < event.entry_size
        if has_opened and not side.is_checked_in:
            late = HoldUp(f"in-{pk}", side.label, _("Not checked in"), address, _("Check in"))
            late.do, late.fields, late.is_urgent = "check_in_entry", {"entry": pk}, True
            yield late
        if is_short and event.is_for_teams:
            counts = {"has": len(side.players), "needs": event.entry_size}
            why = _("Players: %(has)s of %(needs)s") % counts
            yield HoldUp(f"short-{pk}", side.label, why, address, _("Add player"))
        elif is_short and pk in asked:
            why = _("Has not answered %(name)s") % {"name": isolated(side.label)}
            yield HoldUp(f"asked-{pk}", asked[pk], why, address, _("Add player"))
        elif pk == odd_one:
            why = _("Nobody to pair them with")
            yield HoldUp(f"odd-{pk}", side.label, why, address, _("Add player"))


def _not_ready(event: Event, places: list[TieTable], seats: _Seats) -> Iterator[HoldUp]:
    chairs = Chair.objects.filter(table__in=[p.match.table_id for p in places if p.match])
    ready = set(chairs.filter(is_ready=True).values_list("table", "number"))
    first_of: dict[int, datetime | None] = {}
    for place in places:
        assert place.match
        table, names = place.match.table, seats[place.match_id]
        by_side = sorted(table.seats, key=team_of)
        late = [names.get(n, _("Someone")) for n in by_side if (table.pk, n) not in ready]
        seen = tie_tools.mark(first_of.setdefault(place.tie_id, place.grace_ends_at))
        if late and table.game_id is None:
            yield HoldUp(
                f"ready-{place.pk}",
                _names(late),
                _("Nobody is ready") if len(late) == len(table.seats) else _("Not ready"),
                _match_address(event, place.tie_id),
                _("+%(minutes)s min") % {"minutes": MORE_MINUTES},
                do="extend",
                fields={"tie": place.tie_id, "minutes": MORE_MINUTES, "seen": seen},
                is_urgent=True,
                ends_at=place.grace_ends_at,
            )


def _held_by_bots(event: Event, places: list[TieTable], seats: _Seats) -> Iterator[HoldUp]:
    by_game = {place.match.table.game_id: place for place in places if place.match}
    for game in Game.objects.filter(pk__in=by_game, ended_at=None):
        place, why = by_game[game.pk], _("A bot holds their seat")
        address = _match_address(event, place.tie_id)
        for seat in sorted(REFEREE.load(game).attendance.gone):
            name = seats[place.match_id].get(seat, _("Someone"))
            held = HoldUp(f"bot-{place.pk}-{seat}", name, why, address, _("Award"))
            if event.format != Format.LIME:
                entry_id = (place.tie.home_id, place.tie.away_id)[team_of(seat)]
                held.tool = _("Substitute")
                held.tool_address = f"{_entry_address(event, entry_id)}?{urlencode({'out': name})}"
            yield held


def _slowest(event: Event, places: list[TieTable], sides: Roster) -> Iterator[HoldUp]:
    for tie in list({place.tie_id: place.tie for place in places}.values())[:SLOWEST]:
        now = timezone.now()
        minutes = int((now - (tie.called_at or now)).total_seconds() // 60)
        why = ngettext(
            "%(home)s–%(away)s after %(minutes)s minute",
            "%(home)s–%(away)s after %(minutes)s minutes",
            minutes,
        ) % {"home": tie.home_bullseyes, "away": tie.away_bullseyes, "minutes": minutes}
        address = _match_address(event, tie.pk)
        yield HoldUp(f"slow-{tie.pk}", title_of(tie, sides), why, address, _("Award"))


def _names(names: Iterable[str]) -> str:
    return list_of_names([isolated(name) for name in names])


def _entry_address(event: Event, entry_id: int | None) -> str:
    return reverse("events:entry_tool", args=[event.public_id, entry_id])


def _match_address(event: Event, tie_id: int) -> str:
    return reverse("events:match_tool", args=[event.public_id, tie_id])
