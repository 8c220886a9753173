"""Who is waiting at a lime, and with whom. Whatever changes a row here needs the event held."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, Max, Q
from django.utils import timezone

from games.engine.competitions.lime import Party
from games.events.models import Doing, Entrant, Entry, Event, Limer

GONE = (Doing.LEFT, Doing.MISSED)
WAITING = (Doing.QUEUING, Doing.STAYING)


class Waiting(NamedTuple):
    """Parties of limers' ids, as the engine takes them."""

    queue: list[Party]
    staying: list[Party]


def waiting(limers: Sequence[Limer]) -> Waiting:
    """A pair stands where the later of the two does, so it is left out until both are free."""
    winners: dict[int | None, list[int]] = defaultdict(list)
    for limer in limers:
        if limer.doing == Doing.STAYING:
            winners[limer.entry_id].append(limer.pk)

    queue: list[Party] = []
    passed: set[int] = set()
    for limer in (each for each in limers if each.doing in WAITING):
        if limer.doing == Doing.STAYING:
            side = winners[limer.entry_id]
            if limer.partner_id in (None, *side):
                continue
            side.remove(limer.pk)
        if limer.partner_id is None:
            queue.append((limer.pk,))
        elif limer.partner_id in passed:
            queue.append((limer.partner_id, limer.pk))
        passed.add(limer.pk)
    return Waiting(queue, [tuple(side) for side in winners.values() if side])


def move(limer: Limer, doing: str, keeps_place: bool = False) -> None:
    """Whoever goes home leaves their partner in the queue, to be paired with someone else."""
    limer.doing, limer.after_match = doing, ""
    if not keeps_place:
        limer.since = timezone.now()
    limer.save(update_fields=["doing", "after_match", "since"])
    if doing in GONE:
        part(limer)
        Limer.objects.filter(pk=limer.pk).update(asked=None, entry=None)


def part(limer: Limer) -> None:
    Limer.objects.filter(Q(pk=limer.pk) | Q(partner=limer)).update(partner=None)
    limer.partner = None


def enter_as(event: Event, side: Sequence[Limer]) -> Entry:
    """The entry of just these people, made if it is their first time together.

    An entry's people never change, so a past match keeps its names.
    """
    users = [limer.user_id for limer in side]
    with_the_first = event.entrants.filter(user=users[0]).values("entry")
    counted = event.entries.filter(pk__in=with_the_first).annotate(
        size=Count("entrants"), theirs=Count("entrants", filter=Q(entrants__user__in=users))
    )
    entry: Entry | None = counted.filter(size=len(users), theirs=len(users)).first()
    if entry is None:
        last = event.entries.aggregate(last=Max("number", default=0))["last"]
        entry = event.entries.create(number=last + 1)
        Entrant.objects.bulk_create(
            Entrant(event=event, entry=entry, user_id=user, position=position, in_lime=True)
            for position, user in enumerate(users)
        )
    event.limers.filter(user__in=users).update(entry=entry)
    return entry


def tidy(event: Event) -> bool:
    """Follow up bans, lapsed invitations and entries that never played. Says if there were any."""
    banned = list(event.limers.filter(user__is_active=False).exclude(doing__in=GONE))
    for limer in banned:
        move(limer, Doing.LEFT)
    unanswerable = event.limers.filter(doing=Doing.ASKING).exclude(asked__is_active=True)
    alone = unanswerable.update(doing=Doing.QUEUING, asked=None)
    forgotten, _kinds = event.entries.filter(is_drawn=False, limers=None).delete()
    return bool(banned or alone or forgotten)
