"""Sockets on the real server speak their viewer's language."""

import pytest

from accounts.models import User
from games.ids import new_id
from tests.clients import Caller
from tests.games.allfours.tables import waiting_table
from tests.pseudo_language import CODE, translated

NOT_JSON = "A frame must be a JSON object, sent as text."


def person(language=""):
    return User.objects.create_user(f"player-{new_id()}", language=language)


@pytest.mark.parametrize(
    ("account", "cookie", "accepted", "is_pseudo"),
    [("", "", CODE, True), ("", CODE, "en", True), (CODE, "en", "", True), ("en", CODE, "", False)],
)
def test_a_socket_answers_in_its_viewers_language(site, account, cookie, accepted, is_pseudo):
    viewer = person(account)
    caller = Caller(site, viewer, accepted)
    caller.cookies["django_language"] = cookie
    caller.open(waiting_table(viewer).get_absolute_url())
    # The first board is drawn on another thread.
    assert ("⟦" in caller.hear("board")) == is_pseudo
    caller.socket.send("[]")
    assert caller.hear("error") == (translated(NOT_JSON) if is_pseudo else NOT_JSON)
