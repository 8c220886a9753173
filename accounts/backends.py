"""Django's stores of sessions and of users, with the two queries of every request prepared."""

from allauth.account import auth_backends
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from accounts.prepared_queries import Prepared

_sessions_called = Prepared(lambda key: Session.objects.filter(session_key=key))
_active_users = Prepared(lambda pk: User.objects.filter(pk=pk, is_active=True))


def active_user(pk: int) -> User | None:
    return next(iter(_active_users(pk)), None)


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        # PostgreSQL raises an error at a NUL, and a cookie can hold anything.
        key = self.session_key or ""
        for found in _sessions_called(key) if key.isalnum() else ():
            if found.expire_date > timezone.now():
                return found
        self._session_key = None
        return None


class AuthenticationBackend(auth_backends.AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        return active_user(user_id)
