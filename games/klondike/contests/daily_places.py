"""How one attempt at a daily deal compares with everyone else's."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Q

from games.klondike.models import DailyAttempt
from games.models import Result


class Place(NamedTuple):
    number: int
    players: int
    """Those on the day's leaderboard, and this player."""
    winners: int
    is_listed: bool
    """If not, as with a guest, it is the place that the attempt would have had."""

    @property
    def percent_won(self) -> int:
        """Never 0 if somebody won, nor 100 if somebody lost."""
        percent = round(100 * self.winners / self.players)
        return min(max(percent, self.winners > 0), 100 - (self.winners < self.players))


def place_of(result: Result) -> Place:
    attempts = DailyAttempt.objects.filter(Q(daily__day=result.day, daily__preset=result.preset))
    listed = Q(ranked=True, voided=False, user__is_listed=True, user__is_active=True)
    field = Result.objects.filter(listed | Q(pk=result.pk), game__in=attempts.values("game"))
    counts = field.aggregate(
        ahead=Count("pk", filter=_ahead_of(result)),
        others=Count("pk", filter=~Q(pk=result.pk)),
        winners=Count("pk", filter=Q(won=True) & ~Q(pk=result.pk)),
        mine=Count("pk", filter=listed & Q(pk=result.pk)),
    )
    winners = counts["winners"] + result.won
    return Place(counts["ahead"] + 1, counts["others"] + 1, winners, bool(counts["mine"]))


def _ahead_of(result: Result) -> Q:
    """The leaderboard's order: wins, then assisted wins, by whole seconds; then cards home."""
    earlier = Q(pk__lt=result.pk)
    if not result.won:
        home = result.details["cards_home"]
        return Q(won=True) | Q(details__cards_home__gt=home) | Q(earlier, details__cards_home=home)
    time = timedelta(seconds=int(result.duration.total_seconds()))
    faster = Q(duration__lt=time) | Q(earlier, duration__lt=time + timedelta(seconds=1))
    if result.assisted:
        return Q(Q(assisted=False) | faster, won=True)
    return Q(faster, won=True, assisted=False)
