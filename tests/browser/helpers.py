"""Short cuts for the tests of both games, and for the benchmarks."""

from django.conf import settings
from django.test import Client

from accounts.models import User


def log_in(page, username):
    """Log a page's browser in, as a new account if need be, without hashing a password."""
    user = User.objects.filter(username=username).first() or User.objects.create_user(username)
    client = Client()
    client.force_login(user)
    name = settings.SESSION_COOKIE_NAME
    cookie = {"name": name, "value": client.cookies[name].value, "domain": "127.0.0.1", "path": "/"}
    page.context.add_cookies([cookie])
    return user
