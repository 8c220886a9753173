"""Fits django-allauth to this site's names, and to a mail server that may be absent or down."""

from functools import partial
from threading import Lock
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import lockout, mail, names, sanctions, site, verification
from accounts.current_player import BARRED_KEY
from accounts.languages import chosen_by, chosen_in, isolated
from accounts.models import User
from accounts.refusals import Refused

_MAIL_SENT = "account/messages/email_confirmation_sent.txt"

# Requests that may send mail have many threads to wait on, but must not hash on them all.
_hashing = Lock()


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return site.current().is_open

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return names.checked(username)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        # Hashing is slow, so it is done outside the transaction. A double click can win meanwhile.
        with _hashing:
            super().save_user(request, user, form, commit=False)
        user.language = chosen_in(request)
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError as error:
            taken = _("That name has just been taken. If that was you, log in.")
            raise Refused(taken) from error
        return user

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        if lockout.is_locked(request, credentials.get("username", "")):
            raise self.validation_error("too_many_login_attempts")

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        lockout.count_failure(request, credentials.get("username", ""))

    def reauthenticate(self, user: User, password: str) -> bool:
        with _hashing:
            return bool(super().reauthenticate(user, password))

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        # Every spelling of a name must find one account.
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
        """Raises `mail.NotSent`. A reader who chose no language is taken to be the one asking."""
        reader = context.get("holder") or context.get("user")
        language = chosen_by(reader) or translation.get_language()
        if settings.SENDS_MAIL:
            with mail.sending(), translation.override(language):
                super().send_mail(template_prefix, email, context | {"this_site": site.current()})

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        address = emailconfirmation.email_address
        send = partial(super().send_confirmation_mail, request, emailconfirmation, signup)
        if holder := verification.verified_by(address.email):
            # Only the mailbox is told, or anyone could find out who has an account here.
            reset_url = mail.trusted_link(request, reverse("account_reset_password"))
            context = {"user": address.user, "holder": holder, "reset_url": reset_url}
            send = partial(self.send_mail, "account/email/address_in_use", address.email, context)
        try:
            verification.ask(request, address, send)
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            sent = _("An email has been sent to %(address)s.") % {
                "address": isolated(address.email)
            }
            messages.info(request, sent)

    def add_message(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        """allauth says that an email was sent whether it was or not."""
        if _MAIL_SENT not in args:
            super().add_message(request, *args, **kwargs)

    def format_email_subject(self, subject: str) -> str:
        return f"{isolated(site.current().name)}: {subject}"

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
