"""All that the site keeps about one player, for them to download."""

from typing import Any

from allauth.account.models import EmailAddress
from django.utils import timezone

from accounts import friends, hooks, site, throttle
from accounts.models import Tie, User
from accounts.preferences import preferences_of


def data_of(user: User) -> dict[str, Any]:
    """It leaves out who has blocked, muted or reported them, which is those people's own."""
    throttle.spend("export", user.pk)
    sanction_fields = ("kind", "reason", "made_at", "until", "ended_at", "old_name", "new_name")
    data = {
        "site": site.current().name,
        "exported_at": timezone.now(),
        "account": {
            "name": user.display_name,
            "joined_at": user.date_joined,
            "last_login": user.last_login,
            "email": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
            "settings": preferences_of(user),
            "language": user.language,
        },
        "people": {
            kind.value: list(friends.tied_to(user, kind).values_list("username", flat=True))
            for kind in Tie.Kind
        },
        "sanctions": list(user.sanctions.order_by("pk").values(*sanction_fields)),
        "reports_made": list(user.reports_made.order_by("pk").values("made_at", "said", "reason")),
    }
    for callback in hooks.exporting:
        data |= callback(user.pk)
    return data
