"""The events that one reader may find. Any other is known only by its link."""

from typing import NamedTuple

from django.db.models import F, OrderBy, Q, QuerySet

from games.clubs.models import Joining, Member
from games.events.display import words
from games.events.models import Entrant, Event, Limer, Outcome, Status

MOST_LISTED = 30
PUBLIC = Q(club__joining=Joining.OPEN, club__closed_at=None, members_only=False)


class Listed(NamedTuple):
    event: Event
    kind: str
    state: str


def own(user_id: int) -> Q:
    """Those that they organise, have entered or are invited to."""
    organised = Event.organisers.through.objects.filter(user=user_id)
    return (
        Q(pk__in=organised.values("event"))
        | Q(pk__in=Entrant.objects.filter(user=user_id).values("event"))
        | Q(pk__in=Limer.objects.filter(user=user_id).values("event"))
    )


def lists(user_id: int | None) -> dict[str, list[Listed]]:
    events = Event.objects.select_related("club")
    mine, findable = Q(pk__in=[]), PUBLIC
    if user_id:
        mine = own(user_id)
        findable |= Q(club__in=Member.objects.filter(user=user_id).values("club"))
    soonest = F("starts_at").asc(nulls_last=True)
    others = events.filter(findable).exclude(mine)
    over = events.filter(mine | (findable & ~Q(outcome=Outcome.CANCELLED)), status=Status.OVER)
    return {
        "mine": _listed(events.filter(mine).exclude(status=Status.OVER), "-status", soonest, "-pk"),
        "under_way": _listed(others.filter(status=Status.PLAYING), "-started_at"),
        "coming": _listed(others.filter(status=Status.ENTERING), soonest, "-pk"),
        "past": _listed(over, "-ended_at"),
    }


def _listed(events: QuerySet[Event], *order: OrderBy | str) -> list[Listed]:
    found = events.order_by(*order)[:MOST_LISTED]
    return [Listed(event, words.kind(event), words.state(event)) for event in found]
