"""Fits django-allauth to a site without email."""

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest
from django.urls import reverse

from accounts.models import validate_name_length


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        validate_name_length(username)
        return str(super().clean_username(username, shallow))

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # Such as `//[`, which cannot be parsed.
            return False

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")
