"""Fits django-allauth to this site's names, and to a mail server that may be absent or down."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from accounts.refusals import Refused

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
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
        return super().authenticate(request, **credentials)

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # Such as `//[`, which cannot be parsed.
            return False

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")
