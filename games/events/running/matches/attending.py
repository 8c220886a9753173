"""What the clock does at a table of an event: counts its games, and keeps its grace."""

from datetime import datetime, timedelta

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from accounts.prepared_queries import Prepared
from games.allfours.models import Match, Ruling, Table
from games.allfours.play.match_length import MatchLength
from games.allfours.table import reserved
from games.events.models import Event, Status, TieTable
from games.events.running.matches import tables, ties


def open_places(event: Event) -> QuerySet[TieTable]:
    return TieTable.objects.filter(tie__event=event, is_done=False)


def wanting_a_look(event: Event) -> dict[int, int]:
    """The id of each such place, with its tie's."""
    return dict(_wanting_a_look(event.pk, timezone.now()))


@Prepared
def _wanting_a_look(event_id: int, now: datetime) -> QuerySet[TieTable, tuple[int, int]]:
    is_waiting, has_no_grace = Q(match__table__game=None), Q(grace_ends_at=None)
    places = TieTable.objects.filter(tie__event__id=event_id, is_done=False)
    wanting = places.alias(won=Count("match__games__winner")).filter(
        Q(tie__event__status=Status.OVER)
        | Q(match=None)
        | Q(match__ended_at__isnull=False)
        | ~Q(tie__how="")
        | ~Q(games_counted=F("won"))
        | Q(grace_ends_at__lte=now)
        | (is_waiting & has_no_grace)
        | (~is_waiting & ~has_no_grace)
    )
    return wanting.values_list("pk", "tie")


def attend(event: Event, place_id: int) -> None:
    """Call it while the event is held, and for no other table in the same transaction."""
    place = open_places(event).filter(pk=place_id).select_related("tie__home", "tie__away").first()
    if place is None:
        return
    place.tie.event = event
    held = tables.hold([place])
    if place.tie.how or event.status == Status.OVER:
        tables.close_unwanted(place)
        return
    if held:
        place.match = Match.objects.get(pk=place.match_id or 0)
        _look_at(place, place.match, held[0])
    else:  # Staff have deleted the table, and its games with it.
        place.delete()
    ties.go_on(place.tie)


def _look_at(place: TieTable, match: Match, table: Table) -> None:
    winners = [w for w in match.games.values_list("winner", flat=True) if w is not None]
    if table.game_id or len(winners) != place.games_counted:
        place.grace_ends_at = None  # It has been dealt since that grace began.
    place.games_counted = len(winners)

    if match.ended_at is None:
        if table.game_id is None:
            _keep_the_grace(place, table)
    elif MatchLength(match.best_of, match.plays_all).is_over(winners):
        place.is_done = True
    elif match.winner is not None:  # The other side has conceded.
        place.is_done, place.present = True, [match.winner == 0, match.winner == 1]
    else:
        tables.open_again(place)
    place.save()


def _keep_the_grace(place: TieTable, table: Table) -> None:
    """The table is held, so the last Ready has either dealt it already or comes too late."""
    if place.grace_ends_at is None:
        place.grace_ends_at = timezone.now() + timedelta(seconds=place.tie.event.grace)
        reserved.set_ready_by(table, place.grace_ends_at)
    elif place.grace_ends_at <= timezone.now():
        ready = reserved.ready_sides(table)
        place.present = [0 in ready, 1 in ready]
        tables.close(place, min(ready, default=None), Ruling.WALKOVER)
