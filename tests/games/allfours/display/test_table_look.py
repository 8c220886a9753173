"""Faces, chalks and piles, and what a board says while it waits."""

from dataclasses import replace
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from django.conf import settings

from accounts.faces import FACES
from games.allfours.display.board import game_board, render_board
from games.allfours.display.fragments import BOT_FACES
from games.allfours.play import pacing
from games.allfours.play.referee import REFEREE
from games.allfours.table import closing
from games.engine.allfours.game import carry_on, play
from games.engine.allfours.moves import parse_move
from tests.accounts.visitors import browser_of, page_of
from tests.games.allfours.tables import reread, set_score, started_table


def page_for(player, table):
    return page_of(browser_of(player).get(table.get_absolute_url()))


def faces_on(page):
    seats = sorted(page.select(".seat"), key=lambda seat: seat["data-seat"])
    return [seat.select_one(".portrait use")["href"].partition("#")[2] for seat in seats]


def after(table, moves):
    sitting = REFEREE.load(table.game)
    state = sitting.play
    for move in moves.split():
        state = carry_on(state) if move == "gather" else play(state, state.turn, parse_move(move))
    return replace(sitting, play=state)


def drawn(table, sitting, seat):
    return BeautifulSoup(render_board(game_board(table, table.game, sitting, seat)), "html.parser")


def test_every_face_is_drawn():
    sprite = Path(settings.STATICFILES_DIRS[0], "art/faces.svg").read_text()
    symbols = BeautifulSoup(sprite, "html.parser").select("symbol")
    assert {symbol["id"] for symbol in symbols} == {*FACES, *BOT_FACES}


def test_the_others_see_the_face_that_the_settings_show(ann, bob):
    table, browser = started_table([ann, bob]), browser_of(ann)
    given = page_of(browser.get("/accounts/settings/")).select_one("[name=face][checked]")["value"]
    anns, bobs, *bots = faces_on(page_for(bob, table))
    assert (anns, bots) == (given, ["cocrico", "kiskadee"])
    assert anns != bobs

    form = page_for(ann, table).select_one("[data-preferences]")
    sent = {each["name"]: each.get("value", "on") for each in form.select("[checked]")}
    for face, status in ((bobs, 302), ("toucan", 400)):
        response = browser.post("/accounts/settings/", sent | {"only": "face", "face": face})
        assert response.status_code == status
        assert faces_on(page_for(bob, table))[0] == bobs


@pytest.mark.parametrize(("rules", "target"), [("classic", 14), ({"target": 7}, 7)])
def test_the_slate_has_a_chalk_for_each_point_with_the_readers_team_first(ann, bob, rules, target):
    table = started_table([ann, bob], rules)
    set_score(table, 6, 0)
    rows = page_for(bob, table).select(".slate div")
    chalks = [[path["d"].count("M") for path in row.select("path")] for row in rows]
    assert [row["data-team"] for row in rows] == ["1", "0"]
    assert chalks == [[target, 0], [target - 6, 6]]


def test_a_trick_joins_its_teams_pile_when_it_is_gathered(four):
    table = started_table(four)

    def piles(moves, seat):
        return [pile.text for pile in drawn(table, after(table, moves), seat).select(".lifts")]

    assert piles("", 0) == []
    assert piles("stand KH JS 5H 9H", 0) == ["We: 0 tricks", "Dem: 0 tricks"]
    assert piles("stand KH JS 5H 9H gather", 0) == ["We: 0 tricks", "Dem: 1 trick"]
    assert piles("stand KH JS 5H 9H gather", 1) == ["We: 1 trick", "Dem: 0 tricks"]


def test_only_a_hung_jack_is_marked_and_holds_the_table(four, settings):
    settings.PACE = 1
    table = started_table(four)
    home, hanged = after(table, "stand KH JS 5H 9H"), after(table, "stand KH JS AS 9H")
    assert drawn(table, home, 0).select(".hanged, .hang-jack-banner") == []
    assert [card["data-card"] for card in drawn(table, hanged, 0).select(".hanged .card")] == ["JS"]
    assert pacing.pause(table.game, hanged) > pacing.pause(table.game, home)


def test_a_hint_that_is_coming_says_so(ann):
    table = started_table([ann])
    table.hint = {"version": table.game.version, "due": float("inf")}
    assert "Thinking" in drawn(table, after(table, ""), 0).select_one(".coach.thinking").text


def test_a_closed_table_offers_no_chat(four):
    table, chat = started_table(four), "#chat, #open-chat, .say"
    assert page_for(four[0], table).select(chat)
    closing.close(reread(table))
    assert page_for(four[0], table).select(chat) == []
    assert page_of(browser_of(four[0]).get(f"{table.get_absolute_url()}chat/")).select(chat) == []
