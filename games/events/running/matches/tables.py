"""Opening and closing a tie's tables. Call these while its event is held."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from accounts.prepared_queries import Prepared
from games.allfours.models import MatchGame, Ruling, Table
from games.allfours.table import reserved, seating
from games.allfours.table.occasion import Occasion
from games.allfours.table.options import Choices
from games.clubs.play.tables import count_at
from games.engine.competitions.results import How
from games.events.models import Entrant, Event, Outcome, Tie, TieTable
from games.ids import address

_accepted = Entrant.objects.filter(has_accepted=True).select_related("user")
_line_up = Prepared(lambda entry: _accepted.filter(entry__id=entry))


def open_table(place: TieTable, games: int | None) -> None:
    """`games` is as for `open_reserved_table`."""
    tie, event = place.tie, place.tie.event
    place.grace_ends_at = timezone.now() + timedelta(seconds=event.grace)
    choices = Choices.from_fields(event.table_choices)
    next_url = address("events:next", event.public_id)
    occasion = Occasion(event.name, event.get_absolute_url(), place.grace_ends_at, next_url)
    players = _players(event, tie, place.number)
    table = seating.open_reserved_table(choices, players, games, occasion)
    if event.club_id:
        count_at(table, [event.club_id, *(side.club_id for side in (tie.home, tie.away) if side)])
    place.match = table.match
    place.save()


def _players(event: Event, tie: Tie, number: int) -> list[User | None]:
    """The sides sit alternately. The seat of a barred or deleted player is left empty."""
    seats: list[User | None] = [None] * (2 * event.side_size)
    for side, entry_id in enumerate((tie.home_id, tie.away_id)):
        line_up = [entrant.user for entrant in _line_up(entry_id)]
        for n, user in enumerate(line_up[number * event.side_size :][: event.side_size]):
            seats[2 * n + side] = user if user and user.is_active else None
    return seats


def open_again(place: TieTable) -> None:
    """A table was closed in mid-match. The games that were won there go on to a new one."""
    assert place.match
    before = place.match
    open_table(place, before.best_of if before.plays_all else None)
    MatchGame.objects.filter(match=before, winner__isnull=False).update(match=place.match)


def hold(places: Iterable[TieTable]) -> list[Table]:
    """Nobody can say that they are ready at these tables until the transaction ends."""
    ids = [place.match.table_id for place in places if place.match]
    return list(Table.objects.filter(pk__in=ids).order_by("pk").select_for_update(no_key=True))


def close(place: TieTable, winner: int | None, ruling: Ruling) -> None:
    if place.match:
        reserved.end_match(place.match.table, winner, ruling)
    place.is_done, place.grace_ends_at = True, None
    place.save()


def close_unwanted(place: TieTable) -> None:
    """Its tie has been decided elsewhere, or its event is over."""
    tie = place.tie
    winner = int(tie.winner_id == tie.away_id) if tie.winner_id else None
    if tie.how == How.AWARDED:
        close(place, winner, Ruling.AWARDED)
    elif tie.how == How.WALKOVER:
        close(place, winner, Ruling.WITHDRAWN)
    else:
        is_cancelled = tie.event.outcome == Outcome.CANCELLED
        close(place, None, Ruling.CANCELLED if is_cancelled else Ruling.STOPPED)
