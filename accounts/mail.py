"""Email is optional twice over: the site may have no mail server, and a player no address."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from threading import BoundedSemaphore
from typing import Any

from allauth.account import forms, views
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from allauth.core import ratelimit
from django.conf import settings
from django.core.mail import get_connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refused

View = Callable[..., HttpResponse]

MOST_SENT_AT_ONCE = 4
# Giving the password again goes on to add the address that it was asked for.
SENDING_ROUTES = (
    "account_signup",
    "account_email",
    "account_reset_password",
    "account_reauthenticate",
)

_senders = BoundedSemaphore(MOST_SENT_AT_ONCE)

logger = logging.getLogger(__name__)


class NoMail(Refused):
    status = 404


class NotSent(Refused):
    status = 503


class ResetPasswordForm(forms.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """Only a verified address: a mistyped one would hand the account to a stranger."""
        email: str = self.cleaned_data["email"].lower()
        held = EmailAddress.objects.filter(email=email, verified=True, user__is_active=True)
        self.users = [address.user for address in held.select_related("user")]
        return email


class ResetPasswordView(views.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: ResetPasswordForm) -> Any:
        """A failure is shown on the form, and counts against no limit."""
        limit = {"action": "reset_password", "key": form.cleaned_data["email"]}
        if not ratelimit.consume(self.request, **limit, dry_run=True):
            return ratelimit.respond_429(self.request)
        try:
            form.save(self.request)
            if not form.users:
                # Or a failure would show which addresses have an account.
                with sending(), get_connection():
                    pass
        except NotSent as failure:
            form.add_error(None, str(failure))
            return self.form_invalid(form)
        ratelimit.consume(self.request, **limit)
        return redirect(self.get_success_url())


@contextmanager
def sending() -> Iterator[None]:
    """Around each talk with the mail server. One that stalls holds only a few threads."""
    failure = NotSent(_("The email could not be sent. Try again later."))
    if not _senders.acquire(timeout=1):
        logger.error("Could not send mail: the mail server has not answered earlier mail")
        raise failure
    try:
        yield
    except (OSError, ValueError) as error:  # All of SMTP's, and an address that it cannot carry.
        logger.exception("Could not send mail")
        raise failure from error
    finally:
        _senders.release()


def needs_mail(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not settings.SENDS_MAIL:
            raise NoMail(_("This site sends no email. For a lost password, ask an administrator."))
        return view(request, **kwargs)

    return guarded


def reset_link(request: HttpRequest, user: User) -> str:
    """It stops working once the password changes or the user logs in."""
    key = forms.default_token_generator.make_token(user)
    path = reverse("account_reset_password_from_key", args=[user_pk_to_url_str(user), key])
    return trusted_link(request, path)


def trusted_link(request: HttpRequest, path: str) -> str:
    """A site that answers to any name must not send a secret to the one that a visitor gave."""
    if "*" in settings.ALLOWED_HOSTS:
        return f"{settings.NETWORK_ORIGIN or f'http://localhost:{request.get_port()}'}{path}"
    return request.build_absolute_uri(path)
