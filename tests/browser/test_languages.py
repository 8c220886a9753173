"""Sockets on the real server speak their viewer's language."""

import re

import pytest
from playwright.sync_api import expect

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


def test_a_notice_reaches_each_browser_in_its_own_language(site):
    sender, reader = person(CODE), person()
    english, pseudo = Caller(site, reader), Caller(site, reader, CODE)
    for caller in (english, pseudo):
        caller.open(waiting_table(reader).get_absolute_url())
        caller.hear("pong")
    Caller(site, sender).ask("/friends/", {"add": reader.username})
    text = f"{sender} wants to be friends."
    assert english.hear("notice") == {"text": text, "label": "Friends", "url": "/friends/"}
    told = pseudo.hear("notice")
    assert told["text"] == translated("%s wants to be friends.") % f"\u2068{sender}\u2069"
    assert told["label"] == translated("Friends")


@pytest.mark.tour
def test_a_time_is_in_the_pages_language_and_the_readers_zone(site, visit):
    page = visit(locale="en-US", timezone_id="Asia/Bishkek")
    for language, day in (("ar", "4 مارس"), ("ky", r"04\.03\.|4-мар")):
        page.context.add_cookies([{"name": "django_language", "value": language, "url": site.url}])
        page.goto("/klondike/")
        page.evaluate(
            """async () => {
              document.body.innerHTML =
                '<time datetime="2040-03-04T05:30Z" data-local="appointment"></time>';
              const times = await import(document.querySelector("script[src*=times]").src);
              times.showLocalTimes(document);
            }"""
        )
        expect(page.locator("time")).to_contain_text(re.compile(f"({day}).*11:30"))
