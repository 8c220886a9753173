"""Presses an event's buttons as a browser would."""

from html import unescape

from accounts.models import User
from games.events.models import Act, Entrant, Entry, Event, Tie
from tests.accounts import visitors


def people(*names):
    return [User.objects.create(username=name) for name in names]


def browser_of(user):
    """Kept with the user, since logging in costs as much as a press."""
    if not hasattr(user, "browser"):
        user.browser = visitors.browser_of(user)
    return user.browser


def page(user, event, path=""):
    answer = browser_of(user).get(event.get_absolute_url() + path)
    assert answer.status_code == 200
    return unescape(answer.text)


def send(user, event, do, path="", **fields):
    return browser_of(user).post(event.get_absolute_url() + path, {"do": do} | fields)


def press(user, event, do, **fields):
    answer = send(user, event, do, **fields)
    assert answer.status_code == 302, answer.context.get("refusal")
    event.refresh_from_db()


def refusal(user, event, do, **fields):
    """What the page says, having changed nothing."""
    before = _rows()
    answer = send(user, event, do, **fields)
    assert 400 <= answer.status_code < 500
    assert _rows() == before
    why = str(answer.context["refusal"])
    assert why in unescape(answer.text)
    return why


def line_ups(event):
    """A `?` marks someone who is only invited."""
    return [
        " ".join(f"{each.user}{'' if each.has_accepted else '?'}" for each in entry.entrants.all())
        for entry in event.entries.all()
    ]


def _rows():
    return [list(model.objects.values()) for model in (Event, Entry, Entrant, Tie, Act)]
