"""People, and the browsers that they use."""

from bs4 import BeautifulSoup
from django.contrib.auth import get_user
from django.http import HttpRequest
from django.test import Client

from accounts.models import User

PASSWORD = "hang the jack"


def make_user(name, **fields):
    return User.objects.create_user(name, password=PASSWORD, **fields)


def browser_of(user):
    """A client that is logged in as this user, or a stranger's for None."""
    client = Client()
    if user:
        client.force_login(user)
    return client


def sign_up(client, name, password=PASSWORD, **more):
    sent = {"username": name, "password1": password, "password2": password, **more}
    return client.post("/accounts/signup/", sent)


def log_in(client, name, password=PASSWORD, **more):
    return client.post("/accounts/login/", {"login": name, "password": password, **more})


def logged_in_as(client):
    """The account's name, or "" for a guest or a stranger."""
    request = HttpRequest()
    request.session = client.session
    return get_user(request).username


def page_of(response):
    return BeautifulSoup(response.text, "html.parser")


def text_of(response):
    return " ".join(page_of(response).get_text(" ").split())
