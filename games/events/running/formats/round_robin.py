"""Groups in which each entry meets each other, and the knockout that may follow them."""

from datetime import datetime
from math import ceil

from django.db.models import Max, QuerySet

from games.engine.competitions import round_robin, standings
from games.engine.competitions.standings import Row
from games.events.models import Entry, Event, Stage, Tie
from games.events.running.formats import field, knockout, round_dates
from games.events.running.results import results_in

TIES_AT_A_TIME = 500
"""The largest events have tens of thousands, which are written a group or a few at a time."""


def start(event: Event) -> None:
    """If the entries don't fit the groups that were asked for, the number of groups gives way."""
    seeds = {entry.number: entry for entry in field.gather(event)}
    fewest = ceil(len(seeds) / round_robin.MOST_IN_A_GROUP)
    event.groups = max(fewest, min(event.groups, len(seeds) // 2))
    for group, numbers in enumerate(round_robin.deal_into_groups(list(seeds), event.groups), 1):
        for number in numbers:
            seeds[number].group = group
    field.save_all(list(seeds.values()), "group")
    _schedule_more(event)


def arrange(event: Event) -> bool:
    return _schedule_more(event) or _draw_the_knockout(event)


def _schedule_more(event: Event) -> bool:
    done = _ties_of(event).filter(round=1).aggregate(last=Max("group", default=0))["last"]
    ties: list[Tie] = []
    for group in range(done + 1, event.groups + 1):
        if len(ties) < TIES_AT_A_TIME:
            ties += _schedule(event, group)
    return bool(Tie.objects.bulk_create(ties))


def _schedule(event: Event, group: int) -> list[Tie]:
    members = list(event.entries.filter(group=group).order_by("seed").values_list("pk", flat=True))
    return [
        Tie(
            event=event,
            stage=Stage.GROUP,
            group=group,
            round=round_,
            number=number,
            home_id=home,
            away_id=away,
            not_before=round_dates.date_of_round(event, round_),
        )
        for round_, matches in enumerate(round_robin.schedule(members, event.home_and_away), 1)
        for number, (home, away) in enumerate(matches)
    ]


def _draw_the_knockout(event: Event) -> bool:
    if not event.go_through or event.ties.filter(how="").exists():
        return False
    if knockout.ties_of(event).exists() or len(seeds := qualifiers(event)) < 2:
        return False
    knockout.draw(event, seeds, _ties_of(event).aggregate(last=Max("round"))["last"])
    return True


def qualifiers(event: Event) -> list[Entry]:
    """The place of an entry that has withdrawn goes to the next in its group."""
    left = {entry.number: entry for entry in event.entries.filter(withdrawn_at=None)}
    orders = [[row.entry for row in rows if row.entry in left] for rows in group_tables(event)]
    return [left[number] for number in round_robin.qualifiers(orders, event.go_through)]


def group_tables(event: Event) -> list[list[Row]]:
    seeds = event.entries.order_by("seed").values_list("number", flat=True)
    return [
        standings.group_table(
            list(seeds.filter(group=group)), results_in(_ties_of(event).filter(group=group))
        )
        for group in range(1, event.groups + 1)
    ]


def follow(event: Event, tie: Tie) -> None:
    if tie.stage == Stage.KNOCKOUT:
        knockout.follow(event, tie)


def places(event: Event) -> dict[int, int]:
    on_top = knockout.places(event)
    if not on_top and event.groups * event.go_through > 1:
        # Withdrawals left nobody for the last entry to meet in the knockout.
        on_top = {entry.number: 1 for entry in qualifiers(event)}
    return dict(standings.overall(group_tables(event), list(on_top.items())))


def next_look(event: Event) -> datetime | None:
    return None


def _ties_of(event: Event) -> QuerySet[Tie]:
    return event.ties.filter(stage=Stage.GROUP)
