"""Seats a lime's queue until the clock ends it. A tie's `number` is its table, from 0."""

from datetime import datetime, timedelta
from itertools import chain, count

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.refusals import Refused
from games.allfours.models import Chair
from games.engine.competitions import lime
from games.engine.competitions.results import How
from games.events.models import Doing, Entry, Event, Limer, Stage, Tie
from games.events.running.formats.lime import queue, tally, weekly
from games.events.running.telling import tell_entrants

USUAL_LENGTH = timedelta(hours=3)

_MISSED = gettext_noop(
    "You missed your match in %(event)s, so you are out of the queue until you rejoin."
)


def start(event: Event) -> None:
    """It needs nobody yet, since people come at any time."""
    if event.is_for_teams:
        raise Refused(_("A lime is for pairs or single players, not teams."))
    if event.ends_at is None or (event.starts_at is None and is_closed(event)):
        event.ends_at = timezone.now() + USUAL_LENGTH


def is_closed(event: Event) -> bool:
    """No more matches begin. Those that have been called are played out."""
    return event.ends_at is not None and event.ends_at <= timezone.now()


def arrange(event: Event) -> bool:
    if queue.tidy(event):
        return True
    if is_closed(event):
        return weekly.repeat(event)
    if event.is_paused:
        return False
    limers = {limer.pk: limer for limer in event.limers.filter(doing__in=queue.WAITING)}
    matches = lime.step(*queue.waiting(list(limers.values())), event.side_size).matches
    for home, away in matches:
        _seat(event, [limers[pk] for pk in home], [limers[pk] for pk in away])
    return bool(matches)


def _seat(event: Event, home: list[Limer], away: list[Limer]) -> None:
    tie = event.ties.create(
        stage=Stage.LIME,
        round=event.ties.aggregate(last=Max("round", default=0))["last"] + 1,
        number=_table_for(event, home[0]),
        home=queue.enter_as(event, home),
        away=queue.enter_as(event, away),
    )
    event.entries.filter(pk__in=[tie.home_id, tie.away_id]).update(is_drawn=True)
    event.limers.filter(pk__in=[limer.pk for limer in home + away]).update(doing=Doing.PLAYING)


def _table_for(event: Event, limer: Limer) -> int:
    """Winners keep theirs."""
    taken = set(event.ties.filter(how="").values_list("number", flat=True))
    won_at = event.ties.filter(winner=limer.entry_id or 0).order_by("-round")
    kept = won_at.values_list("number", flat=True)[:1] if limer.doing == Doing.STAYING else []
    return next(number for number in chain(kept, count()) if number not in taken)


def follow(event: Event, tie: Tie) -> None:
    """Winners stay and losers go to the back, behind whoever sat this one out."""
    rested = event.limers.filter(doing=Doing.RESTING, since__lte=tie.called_at or timezone.now())
    rested.update(doing=Doing.QUEUING, since=timezone.now())

    sides = Entry.objects.filter(pk__in=[tie.home_id, tie.away_id])
    was_given_up = sides.exclude(withdrawn_at=None).update(withdrawn_at=None)
    absent = _absent_from(tie) if tie.how == How.WALKOVER and not was_given_up else set()
    side_of = dict(event.entrants.filter(entry__in=sides).values_list("user", "entry"))
    for limer in event.limers.filter(user__in=side_of, doing=Doing.PLAYING):
        if limer.user_id in absent:
            queue.move(limer, Doing.MISSED)
        elif limer.after_match:
            queue.move(limer, limer.after_match)
        elif side_of[limer.user_id] == tie.winner_id:
            queue.move(limer, Doing.STAYING)
        else:
            queue.move(limer, Doing.QUEUING, keeps_place=tie.how == How.WALKOVER)
    tell_entrants(event, event.entrants.filter(entry__in=sides, user__in=absent), _MISSED)


def _absent_from(tie: Tie) -> set[int | None]:
    last = tie.tables.exclude(match=None).last()
    chairs = Chair.objects.filter(table__matches__in_event=last.pk if last else 0, is_ready=False)
    return set(chairs.values_list("user", flat=True))


def places(event: Event) -> dict[int, int] | None:
    """The sides' places. It also writes each person's, since the evening is won by people."""
    if not is_closed(event):
        return None
    by_user = {each.player: place for place, each in tally.by_person(event)}
    limers = list(event.limers.all())
    for limer in limers:
        limer.place = by_user.get(limer.user_id)
    Limer.objects.bulk_update(limers, ["place"])
    return {each.player: place for place, each in tally.by_side(event)}


def next_look(event: Event) -> datetime | None:
    """Once it has closed, the last match's result brings the next look."""
    return None if is_closed(event) and event.ties.filter(how="").exists() else event.ends_at
