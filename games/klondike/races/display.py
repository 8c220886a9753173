"""A race as its pages show it. Nothing here holds a card, a move, or a way to another's game."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import friends
from accounts.models import User
from games.klondike.display import words
from games.klondike.models import Race, Racer
from games.klondike.play.lanes import Progress, extra_time, progress_of
from games.klondike.play.referee import REFEREE
from games.klondike.races import lobby, matchmaking, places, plot
from games.klondike.races.referee import RACE_REFEREE, Finish

FACE_DOWN_AT_FIRST = 21
JUST_DEALT = timedelta(seconds=10)
"""For this long, a racer who has not moved is taken straight to their cards."""
SECONDS_BETWEEN_LOOKS = {"seeking": 3, "waiting": 10}
"""For what no news announces: a rival who is back at their page, a host who has left theirs."""


class Row(NamedTuple):
    progress: Progress
    name: str
    is_mine: bool
    is_computer: bool
    ending: str
    ending_label: str
    place: int | None
    """Once nobody can take it from them."""
    time: timedelta
    replay: str


def phase_of(race: Race) -> str:
    if race.contest is None:
        return "off" if race.is_called_off else "seeking" if race.is_quick else "waiting"
    return "over" if race.is_over else "running" if race.started_at else "counting"


def progress_in(race: Race) -> list[Progress]:
    return [
        progress_of(number, REFEREE.load(racer.game))
        if racer.game
        else Progress(number, 0, FACE_DOWN_AT_FIRST)
        for number, racer in enumerate(race.field)
    ]


def name_of(race: Race, racer: Racer) -> str:
    """Guests have no names, so several in one race are numbered."""
    if racer.user is None:
        return _("Computer") if racer.is_computer else _("Someone")
    guests = [each for each in race.field if each.user and each.user.is_guest]
    if racer in guests and len(guests) > 1:
        return _("Guest %(number)s") % {"number": guests.index(racer) + 1}
    return racer.user.display_name


def summary(race: Race, viewer: User | None) -> dict[str, Any]:
    """Enough for the strip above a racer's board."""
    phase, mine, finishes = phase_of(race), race.racer_for(viewer), _finishes(race)
    rows = [
        _row(race, racer, racer is mine, progress, finish)
        for racer, progress, finish in zip(race.field, progress_in(race), finishes, strict=True)
    ]
    return {
        "race_id": race.public_id,
        "race_url": race.get_absolute_url(),
        "stamp": race.stamp,
        "phase": phase,
        "rows": rows,
        "mine": next((row for row in rows if row.is_mine), None),
        "left": _time_left(race),
    }


def page(race: Race, viewer: User | None) -> dict[str, Any]:
    context, mine = summary(race, viewer), race.racer_for(viewer)
    phase, contest = context["phase"], race.contest
    context |= {
        "name": words.PRESET_NAMES[race.preset],
        "minutes": race.minutes,
        "is_quick": race.is_quick,
        "is_ranked": contest is not None and not contest.unranked,
        "look_again": SECONDS_BETWEEN_LOOKS.get(phase),
    }
    if mine and mine.game and not mine.game.is_over:
        context["match"] = mine.game.get_absolute_url()
        context["is_just_dealt"] = not mine.game.version and mine.game.elapsed < JUST_DEALT
    if phase == "seeking":
        context["offers_computer"] = not matchmaking.wait_for_the_computer(race)
    elif phase == "waiting":
        context |= _waiting(race, viewer)
    elif phase == "over":
        context |= _over(race, context["rows"])
    return context


def _waiting(race: Race, viewer: User | None) -> dict[str, Any]:
    entered = {racer.user_id for racer in race.field}
    invited = set(race.invitations.values_list("friend", flat=True))
    known = friends.friends_of(viewer) if viewer and viewer.pk in entered else []
    return {
        "may_start": lobby.may_start(viewer, race),
        "has_room": len(race.field) < lobby.MOST_RACERS,
        "most": lobby.MOST_RACERS,
        "friends": [
            {"name": friend.username, "is_online": is_online, "is_invited": friend.pk in invited}
            for friend, is_online in known
            if friend.pk not in entered
        ],
    }


def _over(race: Race, rows: list[Row]) -> dict[str, Any]:
    firsts = [row for row in rows if row.place == 1]
    ends = [racer.game.elapsed.total_seconds() if racer.game else 0 for racer in race.field]
    climbs = [racer.climb for racer in race.field]
    return {
        "rows": sorted(rows, key=lambda row: row.place or 0),
        "winner": firsts[0] if len(firsts) == 1 else None,
        "is_voided": race.contest is not None and race.contest.is_voided,
        "plot": plot.laid_out(climbs, ends, [row.place or 0 for row in rows]),
        "has_rematch": race.sequel is not None and race.sequel.is_waiting,
    }


def _finishes(race: Race) -> list[Finish]:
    if race.contest and race.is_over:
        return list(RACE_REFEREE.load(race.contest).finishes)
    return places.finishes([racer.climb for racer in race.field])


def _row(race: Race, racer: Racer, is_mine: bool, progress: Progress, finish: Finish) -> Row:
    is_placed = race.is_over or racer.ending == Racer.Ending.FINISHED
    game = racer.game if race.is_over else None
    return Row(
        progress,
        name_of(race, racer),
        is_mine,
        racer.is_computer,
        racer.ending,
        racer.get_ending_display(),
        finish.place if is_placed else None,
        timedelta(seconds=finish.seconds),
        reverse("klondike:review", args=[game.public_id], query={"at": 0}) if game else "",
    )


def _time_left(race: Race) -> timedelta | None:
    """Of the countdown, and then of the race."""
    if race.contest is None or race.contest.due_at is None:
        return None
    limit = timedelta(minutes=race.minutes) + extra_time(race.contest)
    end = race.started_at + limit if race.started_at else race.contest.due_at
    return max(timedelta(), end - timezone.now())
