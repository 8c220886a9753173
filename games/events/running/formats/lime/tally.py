"""The evening's tally, counted afresh from the results, so that a correction shows in it."""

from collections import defaultdict
from collections.abc import Mapping

from games.engine.competitions import lime
from games.engine.competitions.lime import Party, Played, Tally
from games.engine.competitions.results import How
from games.events.models import Event

Placed = list[tuple[int, Tally]]
"""Each with its place, best first. Those who are level share one."""


def by_person(event: Event) -> Placed:
    """A `player` is a user's id."""
    people: dict[int, Party] = defaultdict(tuple)
    for number, user in event.entrants.exclude(user=None).values_list("entry__number", "user"):
        people[number] += (user,)
    return _counted(event, people)


def by_side(event: Event) -> Placed:
    """A `player` is an entry's number."""
    numbers = event.entries.values_list("number", flat=True)
    return _counted(event, {number: (number,) for number in numbers})


def _counted(event: Event, credited: Mapping[int, Party]) -> Placed:
    """A walkover is no loss, since someone who came may have been paired with one who did not."""
    rows = (
        event.ties.exclude(how="")
        .order_by("round")
        .values_list(
            *("home__number", "away__number", "home_bullseyes", "away_bullseyes"),
            *("home_hang_jacks", "away_hang_jacks", "winner__number", "how"),
        )
    )
    matches = []
    for row in rows:
        sides, winner, how = row[:2], row[6], row[7]
        home, away = (
            credited.get(side, ()) if how != How.WALKOVER or side == winner else ()
            for side in sides
        )
        won = sides.index(winner) if winner else None
        matches.append(Played((home, away), row[2:4], row[4:6], won))

    places: dict[tuple[int, ...], int] = {}
    return [
        (places.setdefault((each.won, each.bullseyes, each.hang_jacks, each.played), rank), each)
        for rank, each in enumerate(lime.tally(matches), 1)
    ]
