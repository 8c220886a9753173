"""A league's dates."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from games.events.models import Event


def date_of_round(event: Event, round_: int) -> datetime | None:
    """The first is played at the start. The rest keep its local hour when the clocks change."""
    first = event.starts_at or event.started_at
    if first is None or not event.days_between_rounds or round_ == 1:
        return None
    days = timedelta(days=event.days_between_rounds * (round_ - 1))
    return (first.astimezone(ZoneInfo(event.time_zone)) + days).astimezone(UTC)
