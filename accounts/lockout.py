"""The limit on failed log-ins.

django-allauth keys its own by the Host header, which the visitor chooses. This is keyed by account.
"""

from typing import Any

from allauth.core import ratelimit
from django.http import HttpRequest

from accounts import names
from accounts.models import User, name_key

_LIMIT = "login_failed"


def is_locked(request: HttpRequest, name: str) -> bool:
    return not ratelimit.consume(request, action=_LIMIT, key=_key(name), dry_run=True)


def count_failure(request: HttpRequest, name: str) -> None:
    ratelimit.consume(request, action=_LIMIT, key=_key(name))


def on_password_reset(request: HttpRequest, user: User, **kwargs: Any) -> None:
    ratelimit.clear(request, action=_LIMIT, key=_key(user.username))


def _key(name: str) -> str:
    holder = names.holder_of(name)
    return f"account:{holder.pk}" if holder else f"name:{name_key(name)}"
