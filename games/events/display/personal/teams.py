"""What a reader is shown of teams: their own, those with a place, and one team's page."""

from typing import NamedTuple

from django.db.models import Count, Q

from accounts.models import User
from games.board_templates import Context
from games.events.actions import entries, teams
from games.events.actions.permissions import is_organiser, may_play
from games.events.models import ClubChallenge, Entrant, Entry, Event, PlaceRequest, Status

MOST_LISTED = 20


class Pair(NamedTuple):
    number: int
    players: list[Entrant | None]
    """None for a place that is free."""


class Listed(NamedTuple):
    team: Entry
    size: int
    is_full: bool
    is_welcome: bool
    has_asked: bool


def own_part(event: Event, reader: User | None) -> Context:
    """For `events/team.html`. Other events pay nothing for it."""
    if not event.is_for_teams:
        return {}
    challenge = ClubChallenge.objects.filter(event=event).select_related("home", "away").first()
    own = entries.entry_of(event, reader) if reader else None
    part: Context = {"challenge": challenge, "own": own and about(event, own, reader)}
    if event.status == Status.ENTERING:
        part["may_enter"] = reader and not (own or challenge) and may_play(reader, event)
        part["invitations"] = list(entries.invitations_to(event, reader)) if reader else []
        if challenge or not own or is_organiser(reader, event):
            part["listed"] = _listed(event, reader, bool(own), is_fixture=bool(challenge))
    elif challenge and reader and event.status == Status.OVER:
        part["return_match"] = _return_match(challenge, reader)
    return {"teams": part}


def about(event: Event, team: Entry, reader: User | None) -> Context:
    players, size = teams.line_up(team), event.side_size
    missing = max(0, event.entry_size - len(players))
    places = [*players, *[None] * missing]
    may_pick = event.status == Status.ENTERING and teams.may_pick(reader, event, team)
    entered = event.entrants.filter(has_accepted=True, user__isnull=False).values("user")
    asking = team.requests.exclude(user__in=entered).select_related("user")
    return {
        "team": team,
        "captain": players[0] if players else None,
        "pairs": [Pair(n + 1, places[n * size : (n + 1) * size]) for n in range(event.team_tables)],
        "missing": missing,
        "may_pick": may_pick,
        "asking": list(asking) if may_pick else [],
    }


def page_of(event: Event, team: Entry, reader: User | None, key: str) -> Context:
    context = about(event, team, reader)
    if context["may_pick"]:
        invited = team.entrants.filter(has_accepted=False, user__isnull=False)
        context["invited"] = invited.select_related("user")
    has_a_place = event.status == Status.ENTERING and context["missing"]
    if has_a_place and not (reader and entries.entry_of(event, reader)):
        context |= {
            "is_open": True,
            "key": key,
            "is_welcome": teams.is_welcome(reader, team, key) if reader else teams.fits(team, key),
            "has_asked": reader and team.requests.filter(user=reader).exists(),
        }
    return context


def _listed(event: Event, reader: User | None, has_a_team: bool, is_fixture: bool) -> list[Listed]:
    """Both teams of a fixture. Otherwise those with a place, the nearest to complete first."""
    size = Count("entrants__user", filter=Q(entrants__has_accepted=True))
    found = event.entries.annotate(size=size).select_related("club")
    if not is_fixture:
        found = found.filter(size__lt=event.entry_size).order_by("-size", "number")
    if reader and not is_fixture:
        found = found.exclude(pk__in=entries.invitations_to(event, reader).values("entry"))
    asked = PlaceRequest.objects.filter(entry__event=event, user=reader.pk if reader else 0)
    asked_of = set(asked.values_list("entry", flat=True))
    return [
        Listed(
            team,
            team.size,
            is_full=team.size >= event.entry_size,
            is_welcome=bool(
                reader and team.club and not has_a_team and team.club.role_of(reader.pk)
            ),
            has_asked=team.pk in asked_of,
        )
        for team in (found.order_by("number") if is_fixture else found[:MOST_LISTED])
    ]


def _return_match(challenge: ClubChallenge, reader: User) -> tuple[str, str] | None:
    """The ids of the reader's club and of the other. It is the visitors' turn to be at home."""
    for own, other in ((challenge.away, challenge.home), (challenge.home, challenge.away)):
        if own.is_run_by(reader.pk) and not (own.closed_at or other.closed_at):
            return own.public_id, other.public_id
    return None
