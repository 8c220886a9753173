"""Fits django-allauth to this site's names, and to a mail server that may be absent or down."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import mail, names, sanctions, site
from accounts.models import User
from accounts.refusals import Refused
from accounts.sessions import BARRED_KEY

_MAIL_SENT = "account/messages/email_confirmation_sent.txt"

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return site.current().is_open

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return names.checked(username)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        # Hashing is slow, so it is done outside the transaction. A double click can win meanwhile.
        super().save_user(request, user, form, commit=False)
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError as error:
            taken = _("That name has just been taken. If that was you, log in.")
            raise Refused(taken) from error
        return user

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        # Every spelling of a name must find one account, and count against one limit.
        if holder := names.holder_of(credentials.get("username", "")):
            credentials["username"] = holder.username
        user = super().authenticate(request, **credentials)
        if user and not user.is_active:
            sanctions.end_expired()  # The clock looks only once a minute.
            user.refresh_from_db(fields=["is_active"])
        return user

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        request.session[BARRED_KEY] = user.pk
        return redirect("account_inactive")

    def set_password(self, user: User, password: str) -> None:
        # Saving the whole row would undo a ban that came while the password was being hashed.
        user.set_password(password)
        user.save(update_fields=["password"])

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if not settings.SENDS_MAIL:
            return
        try:
            super().send_mail(template_prefix, email, context | {"this_site": site.current()})
        except (OSError, ValueError):  # All of SMTP's errors, and an address that it cannot carry.
            logger.exception("Could not send mail")
            self.request.mail_failed = True
            messages.error(self.request, _("The email could not be sent. Try again later."))

    def add_message(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        """A failure is not followed by word that the email is on its way."""
        if not (hasattr(self.request, "mail_failed") and _MAIL_SENT in args):
            super().add_message(request, *args, **kwargs)

    def format_email_subject(self, subject: str) -> str:
        return f"{site.current().name}: {subject}"

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        path = reverse("account_confirm_email", args=[emailconfirmation.key])
        return mail.trusted_link(request, path)

    def get_reset_password_from_key_url(self, key: str) -> str:
        path = reverse("account_reset_password_from_key", args=key.split("-", 1))
        return mail.trusted_link(self.request, path)

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # Such as `//[`, which cannot be parsed.
            return False

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")
