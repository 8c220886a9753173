"""Who is in the draw, and in what order."""

from collections import defaultdict
from datetime import datetime, timedelta
from math import ceil
from statistics import mean

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.refusals import Refused
from games.events.models import Entrant, Entry, Event, Format, Seeding
from games.events.running.telling import tell_entrants
from games.leaderboard.models import Rating
from games.leaderboard.rating import pools
from games.leaderboard.rating.skill import Skill
from games.shuffle import chance

CHECK_IN_OPENS = timedelta(minutes=30)
"""Before a timed start."""

_NOT_CHECKED_IN = gettext_noop("%(event)s has started without you, since you did not check in.")
_INCOMPLETE = gettext_noop(
    "%(event)s has started without you, since your entry was short of a player."
)
_NO_TABLE = gettext_noop(
    "%(event)s has started without you, since a club was too short to fill your table."
)
_ODD_ONE_OUT = gettext_noop(
    "%(event)s has started without you, since nobody was left to be your partner."
)

Players = dict[int, list[Entrant]]
"""By their entry's id."""


class TooFew(Refused):
    """No draw can be made."""


def check_in_opens_at(event: Event) -> datetime | None:
    if event.starts_at is None or event.format == Format.LIME:
        return None
    return event.starts_at - CHECK_IN_OPENS


def is_checking_in(event: Event) -> bool:
    opens_at = check_in_opens_at(event)
    return opens_at is not None and opens_at <= timezone.now()


def gather(event: Event) -> list[Entry]:
    """Settle who plays, and give their entries, the top seed first."""
    entries = list(event.entries.filter(withdrawn_at=None))
    players: Players = defaultdict(list)
    for entrant in event.entrants.filter(has_accepted=True, user__is_active=True):
        players[entrant.entry_id].append(entrant)
    inviting = set(event.entrants.filter(has_accepted=False).values_list("entry", flat=True))

    # An organiser who starts before check-in has opened takes everyone.
    has_check_in = is_checking_in(event)
    here = [entry for entry in entries if entry.is_checked_in or not has_check_in]
    if event.is_between_clubs and len(here) == 2:
        _cut_to_fit(event, [players[entry.pk] for entry in here])
    whole = [entry for entry in here if len(players[entry.pk]) >= event.entry_size]
    alone = [entry for entry in here if len(players[entry.pk]) == 1 and entry.pk not in inviting]
    if event.is_for_teams or event.side_size == 1:
        alone = []
    if len(whole) + len(alone) // 2 < 2:
        if event.is_between_clubs:
            raise TooFew(_("Each club needs at least one pair, and must have checked in."))
        raise TooFew(
            _("It takes at least two complete entries that have checked in to start.")
            if has_check_in
            else _("It takes at least two complete entries to start.")
        )

    for entry in set(entries) - {*whole, *alone}:
        tell_entrants(event, players[entry.pk], _INCOMPLETE if entry in here else _NOT_CHECKED_IN)
    if len(alone) % 2:
        tell_entrants(event, players[alone.pop().pk], _ODD_ONE_OUT)
    drawn = _in_order(event, whole + _pair_off(alone, players), players)
    _write_down(event, drawn)
    return drawn


def _cut_to_fit(event: Event, teams: list[list[Entrant]]) -> None:
    """Two clubs play at as many tables as both can fill, and a race is shortened to match."""
    tables = min(map(len, teams)) // event.side_size
    if not 0 < tables < event.team_tables:
        return
    if event.team_target:
        event.team_target = ceil(event.team_target * tables / event.team_tables)
    event.team_tables = tables
    spare = [entrant for team in teams for entrant in team[event.entry_size :]]
    tell_entrants(event, spare, _NO_TABLE)
    Entrant.objects.filter(pk__in=[entrant.pk for entrant in spare]).delete()


def _pair_off(alone: list[Entry], players: Players) -> list[Entry]:
    """By lot. The second of each two joins the first one's entry."""
    chance.shuffle(alone)
    kept, emptied = alone[::2], alone[1::2]
    for entry, other in zip(kept, emptied, strict=True):
        [first], [second] = players[entry.pk], players.pop(other.pk)
        second.entry, second.position = entry, first.position + 1
        players[entry.pk].append(second)
    Entrant.objects.bulk_update([players[entry.pk][1] for entry in kept], ["entry", "position"])
    Entry.objects.filter(pk__in=[entry.pk for entry in emptied]).delete()
    return kept


def _in_order(event: Event, entries: list[Entry], players: Players) -> list[Entry]:
    """The lot settles whatever the ratings or the organiser leave level."""
    chance.shuffle(entries)
    if event.seeding == Seeding.HAND:
        entries.sort(key=lambda entry: (entry.seed is None, entry.seed))
    elif event.seeding == Seeding.RATING:
        ratings, unrated = _ratings(event), Skill().mu
        entries.sort(key=lambda e: -mean(ratings.get(p.user_id, unrated) for p in players[e.pk]))
    return entries


def _ratings(event: Event) -> dict[int | None, float]:
    pool = pools.FOR_TWO if event.side_size == 1 else pools.ALL_FOURS
    theirs = Rating.objects.filter(pool=pool, entrant__in=event.entrants.values("user"))
    latest = theirs.values("entrant").annotate(latest=Max("pk")).values("latest")
    return dict(Rating.objects.filter(pk__in=latest).values_list("entrant", "mu"))


def _write_down(event: Event, drawn: list[Entry]) -> None:
    event.entries.update(seed=None)
    for seed, entry in enumerate(drawn, 1):
        entry.seed, entry.is_drawn = seed, True
    save_all(drawn, "seed", "is_drawn")
    # Invitations lapse, and whoever cannot play leaves no gap in a team's line-up.
    theirs = event.entrants.filter(entry__is_drawn=True)
    theirs.exclude(has_accepted=True, user__is_active=True).delete()


def save_all(entries: list[Entry], *fields: str) -> None:
    """As an upsert, since `bulk_update` takes several times as long to build its query."""
    Entry.objects.bulk_create(
        entries, update_conflicts=True, update_fields=fields, unique_fields=["id"]
    )
