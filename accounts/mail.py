"""Email is optional twice over: the site may have no mail server, and a player no address."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account import forms
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refused

View = Callable[..., HttpResponse]


class NoMail(Refused):
    status = 404


class ResetPasswordForm(forms.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """Only a verified address: a mistyped one would hand the account to a stranger."""
        email: str = self.cleaned_data["email"].lower()
        held = EmailAddress.objects.filter(email=email, verified=True, user__is_active=True)
        self.users = [address.user for address in held.select_related("user")]
        return email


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
