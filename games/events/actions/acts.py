"""The record of what organisers do. `display.acts` puts it into words."""

from enum import StrEnum
from typing import Any

from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from accounts.refusals import Unreadable
from games.events.actions.entries import player_ids
from games.events.models import Act, Entry, Event, Tie
from games.typed_text import one_line

REASON_LENGTH = 200


class Kind(StrEnum):
    EDITED = "edited"
    RETIMED = "retimed"
    STARTED = "started"
    PAUSED = "paused"
    RESUMED = "resumed"
    CANCELLED = "cancelled"
    NAMED = "named"
    UNNAMED = "unnamed"
    ADDED = "added"
    FILLED = "filled"
    REMOVED = "removed"
    SEEDED = "seeded"
    UNSEEDED = "unseeded"
    CHECKED_IN = "checked_in"
    SUBSTITUTED = "substituted"
    EXTENDED = "extended"
    AWARDED = "awarded"
    CORRECTED = "corrected"
    UNQUEUED = "unqueued"
    ENDED = "ended"
    LAST_WEEK = "last_week"


def record(
    event: Event,
    by: User,
    kind: Kind,
    reason: str = "",
    entry: Entry | None = None,
    tie: Tie | None = None,
    **details: Any,
) -> None:
    """People go in `details` by id, so that a new name shows and a deleted account's does not."""
    reason = one_line(reason)
    if len(reason) > REASON_LENGTH:
        why = _("A reason’s length is limited to %(most)s.")
        raise Unreadable(why % {"most": REASON_LENGTH})
    if reason:
        sanctions.require_voice(by)
    if entry:
        # As it is now, since it may yet change or be deleted.
        details |= {"team": entry.name, "players": player_ids(entry)}
    if tie:
        details |= {"home": tie.home_id, "away": tie.away_id}
    Act.objects.create(
        event=event, by=by, kind=kind, reason=reason, entry=entry, tie=tie, details=details
    )
