"""One table's sockets, on the real server, are each sent boards in their own language."""

import pytest
from bs4 import BeautifulSoup
from django.utils import translation
from playwright.sync_api import expect

from accounts.models import User
from games.ids import new_id
from tests.browser.allfours.tables import PHONE, play_out, score_on, seated, wait_until_live
from tests.clients import Caller
from tests.games.allfours.tables import started_table
from tests.games.boards import Board
from tests.pseudo_language import CODE, translated


def test_seats_devices_and_spectators_each_get_their_own_language(site):
    players = [User.objects.create_user(f"player-{new_id()}") for _ in range(4)]
    south, east = players[:2]
    url = started_table(players).get_absolute_url()
    english = [Caller(site, south), Caller(site)]
    pseudo = [Caller(site, east, CODE), Caller(site, south, CODE), Caller(site, None, CODE)]
    for caller in english + pseudo:
        caller.open(url)
        caller.hear("pong")

    # Each language makes a move, since the mover's must not decide the others'.
    for version, (mover, move) in enumerate([(english[0], "stand"), (pseudo[1], "AH")], 1):
        mover.send(version=version, move=move)
        assert all("⟦" not in caller.board_at(version + 1) for caller in english)
        boards = [caller.board_at(version + 1) for caller in pseudo]
        assert all(translated("Dealer") in board for board in boards)

    to_play = translated("%(name)s to play.") % {"name": f"\u2068{east}\u2069"}
    prompts = [BeautifulSoup(each, "html.parser").select_one(".prompt").text for each in boards]
    assert prompts == [translated("Your turn."), to_play, to_play]
    assert [len(Board(board).cards(".hand")) for board in boards] == [6, 5, 0]

    for caller, is_pseudo in ((english[0], False), (pseudo[1], True)):
        caller.send(version=3, move="KH")
        assert Board(caller.hear("board")).refusal.startswith("⟦") == is_pseudo


def said_in(language, text):
    with translation.override(language):
        words = translation.gettext(text)
    assert (words == text) == (language == "en")
    return words


@pytest.mark.tour
def test_a_game_is_played_out_in_english_arabic_and_kyrgyz(site, visit):
    pages = {
        language: visit(viewport=PHONE, locale=language, reduced_motion="reduce")
        for language in ("en", "ar", "ky")
    }
    table = seated(site, list(pages.values()), score=(12, 12))
    wait_until_live(*pages.values())

    pages["ar"].get_by_role("button", name=said_in("ar", "Chat")).click()
    pages["ar"].get_by_role("button", name=said_in("ar", "Good luck!")).click()
    stranger = User.objects.create_user(f"player-{new_id()}", language="ky")
    for seat in table.game.seats.exclude(user=None):
        Caller(site, stranger).ask("/friends/", {"add": seat.user.username})
    for language, page in pages.items():
        expect(page.locator("html")).to_have_attribute("dir", "rtl" if language == "ar" else "ltr")
        expect(page.locator("#chat .lines")).to_contain_text(said_in(language, "Good luck!"))
        name = f"\u2068{stranger}\u2069" if language == "ar" else stranger
        asked = said_in(language, "%(name)s wants to be friends.") % {"name": name}
        expect(page.locator("#notices")).to_contain_text(asked)

    play_out(pages.values())
    we, dem = score_on(pages["en"])
    assert (score_on(pages["ar"]), score_on(pages["ky"])) == ([dem, we], [we, dem])
    for language in ("en", "ky") if we > dem else ("ar",):
        heading = pages[language].locator(".result h2")
        expect(heading).to_contain_text(said_in(language, "Bullseye! We won."))
