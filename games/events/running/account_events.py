"""What events do when a player or an organiser is barred or deleted.

Such a player is left out of a draw. After it their seat stays empty, so their side loses by
walkover when the grace ends, unless a substitute has been put in.
"""

from django.db.models import Q, QuerySet

from accounts.models import Sanction, User
from games.clubs.models import Member, Role
from games.events.models import Event, Outcome, Status
from games.events.running.formats import draw
from games.events.running.locking import changing

_RUN_A_CLUB = (Role.OWNER, Role.ORGANISER)


def leave(user_id: int) -> None:
    """A pause that nobody is left to end is lifted."""
    for event in _events_of(user_id):
        with changing(event) as current:
            if not _other_organisers(current, user_id).filter(is_active=True).exists():
                current.is_paused = False
            if Sanction.objects.in_force().filter(user=user_id, kind=Sanction.Kind.BAN).exists():
                _cancel_if_stranded(current, user_id)


def erase(user_id: int) -> None:
    """Before the draw their place is freed, and their partner is left to be paired."""
    for event in _events_of(user_id):
        with changing(event) as current:
            if current.status == Status.ENTERING:
                theirs = list(current.entries.filter(entrants__user=user_id))
                current.entrants.filter(user=user_id).delete()
                for entry in theirs:
                    if not entry.club_id and not entry.entrants.filter(has_accepted=True).exists():
                        entry.delete()
            _cancel_if_stranded(current, user_id)


def _cancel_if_stranded(event: Event, user_id: int) -> None:
    """Nobody could ever start it. One who is only suspended is waited for, as is a club's heir."""
    has_an_heir = Member.objects.filter(club=event.club_id).exclude(user=user_id).exists()
    if event.status == Status.ENTERING and event.starts_at is None and not has_an_heir:
        bans = Sanction.objects.in_force().filter(kind=Sanction.Kind.BAN)
        if not _other_organisers(event, user_id).exclude(pk__in=bans.values("user")).exists():
            draw.end(event, Outcome.CANCELLED)


def _events_of(user_id: int) -> QuerySet[Event]:
    unfinished = Event.objects.exclude(status=Status.OVER)
    clubs = Member.objects.filter(user=user_id, role__in=_RUN_A_CLUB).values("club")
    return unfinished.filter(
        Q(pk__in=unfinished.filter(entrants__user=user_id))
        | Q(pk__in=unfinished.filter(organisers=user_id))
        | Q(club__in=clubs)
    ).order_by("pk")


def _other_organisers(event: Event, user_id: int) -> QuerySet[User]:
    of_its_club = Member.objects.filter(club=event.club_id, role__in=_RUN_A_CLUB).values("user")
    everyone = User.objects.filter(Q(pk__in=event.organisers.all()) | Q(pk__in=of_its_club))
    return everyone.exclude(pk=user_id)
