"""Telling a browser that the player who was using it has been banned or suspended.

To the rest of the site such a browser is a stranger's, but its session still names them.
"""

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts import hooks, sanctions
from accounts.backends import SessionStore
from accounts.current_player import GUEST_KEY
from accounts.models import Sanction


def bars_on(session: SessionBase) -> list[Sanction]:
    """A session from before a change of password is nobody's, and is told nothing."""
    user_id = session.get(SESSION_KEY) or session.get(GUEST_KEY)
    if user_id is None:
        return []
    bars = Sanction.objects.in_force().filter(user=user_id, kind__in=sanctions.BARS)
    proof = session.get(HASH_SESSION_KEY, "")
    return [
        bar
        for bar in bars.select_related("user")
        if bar.user.is_guest or constant_time_compare(proof, bar.user.get_session_auth_hash())
    ]


def explain(bars: list[Sanction]) -> str:
    return " ".join(map(sanctions.explain, bars))


def notice_for(session_key: str | None) -> hooks.Notice | None:
    """For a socket as it connects. A bar closes those that are open, and each comes back."""
    bars = bars_on(SessionStore(session_key))
    if not bars:
        return None
    return hooks.Notice(text=explain(bars), label=_("Details"), url=reverse("account_inactive"))
