"""Asking a player to verify an address. Only an email that has gone counts against a limit."""

from collections.abc import Callable

from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refused, TooFast


def ask(request: HttpRequest, address: EmailAddress, send: Callable[[], None]) -> None:
    """Call `send`, or raise a `Refused` that says why not."""
    if address.verified:
        raise Refused(_("That address is verified already."))

    def spend(action: str, key: str, dry_run: bool) -> bool:
        return bool(
            ratelimit.consume(request, action=action, key=key, user=address.user, dry_run=dry_run)
        )

    email = address.email.lower()
    again, in_all = ("verify_again", f"{address.user_id}:{email}"), ("verify_email", email)
    if not spend(*again, dry_run=True):
        raise TooFast(_("An email has just been sent. If it does not come, try in 3 minutes."))
    if not spend(*in_all, dry_run=True):
        raise TooFast(_("That is too many emails in a short time. Try again in an hour."))
    send()
    for action, key in (again, in_all):
        spend(action, key, dry_run=False)


def verified_by(email: str) -> User | None:
    return User.objects.filter(
        pk__in=EmailAddress.objects.filter(email=email.lower(), verified=True).values("user")
    ).first()
