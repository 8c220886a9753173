"""Who is playing in this browser.

A guest is kept beside Django's log-in, not in it, so to the sign-up and log-in pages a
guest is still a stranger, and `login_required` still means an account.
"""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import headcount, hooks, throttle
from accounts.backends import SessionStore, active_user
from accounts.models import User
from accounts.refusals import Refused

GUEST_KEY = "guest"
BARRED_KEY = "barred"

_A_DAY = timedelta(days=1)


def player_in(session: SessionBase, user: User | AnonymousUser) -> User | None:
    if isinstance(user, User):
        return user
    guest_id = session.get(GUEST_KEY)
    guest = None if guest_id is None else active_user(guest_id)
    return guest if guest and guest.is_guest else None


def current_player(request: HttpRequest) -> User | None:
    """The account or guest behind a request. Looking creates nothing."""
    if "_player" not in request.__dict__:
        request.__dict__["_player"] = player_in(request.session, request.user)
    player: User | None = request.__dict__["_player"]
    if player:
        headcount.note(player.pk)
    return player


def who_to_charge(request: HttpRequest) -> object:
    """Whose limits a request counts against: its player's, or else its network's."""
    player = current_player(request)
    return player.pk if player else throttle.network_of(request.META.get("REMOTE_ADDR"))


def player_with(session_key: str | None) -> User | None:
    """For a socket, which has a session's cookie but no request."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    return player_in(request.session, get_user(request))


def player_or_new_guest(request: HttpRequest) -> User:
    player = current_player(request)
    if player is None:
        throttle.spend("guest", throttle.network_of(request.META.get("REMOTE_ADDR")))
        player = request.__dict__["_player"] = User.create_guest()
        request.session[GUEST_KEY] = player.pk
    elif player.is_guest and player.last_login and player.last_login < timezone.now() - _A_DAY:
        # A guest who keeps playing keeps both the session and the games.
        User.objects.filter(pk=player.pk).update(last_login=timezone.now())
        request.session.modified = True
    return player


def on_login(request: HttpRequest, user: User, **kwargs: Any) -> None:
    guest = player_in(request.session, AnonymousUser())
    if guest:
        merge_guest(guest, user)
    request.session.pop(GUEST_KEY, None)
    request.session.pop(BARRED_KEY, None)


def on_logout(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    # Django ends the session only after this signal; a socket could come back before that.
    request.session.flush()
    if user:
        user.recheck_access()


def hold_guests(ids: Collection[int]) -> bool:
    """Lock those of these users who are guests until the transaction ends. False if none is.

    Whatever deals to a guest or deletes one does this before it takes any other lock. A game
    that is ending can still refer to the row, so the two cannot deadlock. Name all the guests in
    one call, which locks them in the same order as any other.
    """
    guests = User.objects.filter(pk__in=ids, is_guest=True).order_by("pk")
    return bool(guests.select_for_update(no_key=True))


def hold_players(ids: Collection[int]) -> None:
    """Refuse to deal to someone who was deleted, or merged into an account, a moment ago."""
    hold_guests(ids)
    if User.objects.filter(pk__in=ids, deletion=None).count() < len(ids):
        raise Refused(
            _("Nothing was dealt: a player has just logged in or been deleted. Try again.")
        )


@transaction.atomic
def merge_guest(guest: User, account: User) -> None:
    """Give a guest's games and settings to an account, and delete the guest."""
    if not hold_guests([guest.pk]):
        return
    for callback in hooks.guest_joined:
        callback(guest.pk, account.pk)
    account.preferences = guest.preferences | account.preferences
    account.save(update_fields=["preferences"])
    guest.recheck_access()
    guest.delete()
