"""All Fours for two has a rating and boards of its own."""

import pytest

from games.allfours.models import Table
from games.allfours.play import actions
from games.leaderboard.models import Rating
from games.leaderboard.profile.export import export_standings
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.allfours.tables import (
    ask,
    reread,
    seen_by,
    started_table,
    table_for_two,
    won_by,
)
from tests.games.leaderboard.results import assert_a_rebuild_changes_nothing, names

pytestmark = pytest.mark.django_db

BOARDS = "/leaderboard/allfours/"


def test_games_for_two_and_for_four_never_share_a_rating_or_a_board(client, four):
    ann, bob, *_ = four
    won_by(1, table_for_two([ann, bob]))
    for board in ("", "bullseyes/", "hang-jacks/"):
        assert sorted(names(f"{BOARDS}{board}?players=2")) == [ann.username, bob.username]
        assert not names(BOARDS + board)
    assert not names(f"{BOARDS}partners/")

    won_by(0, started_table(four))
    hers = {
        each.pool: (each.games, each.mu > 1500) for each in Rating.objects.filter(entrant=ann.pk)
    }
    assert hers == {"allfours": (1, True), "allfours-two": (1, False)}
    assert names(f"{BOARDS}?players=2&period=week") == [bob.username, ann.username]
    assert [each["pool"] for each in export_standings(ann.pk)["ratings"]] == [
        "allfours-two",
        "allfours",
    ]
    profile = text_of(client.get(f"/players/{ann.username}/"))
    for words in ("All Fours rating", "Two-player rating", "Classic for two", "Against bob"):
        assert words in profile
    assert_a_rebuild_changes_nothing()


def test_a_boards_links_keep_the_number_of_players(client):
    page = page_of(client.get(f"{BOARDS}?players=2"))
    others = [
        a.text for a in page.select(".measures a, .filters a") if "players=2" not in a["href"]
    ]
    assert others == ["Four players"]
    assert client.get(f"{BOARDS}?players=3").status_code == 400


def test_one_expert_is_not_two(ann):
    browser = browser_of(ann)
    form = page_of(browser.get(f"{BOARDS}experts/?players=2")).select_one("main form")
    browser.post(form["action"], {each["name"]: each["value"] for each in form.select("input")})
    ask(ann, Table.objects.get(), do="close")
    assert names(f"{BOARDS}experts/?players=2") == [ann.username]
    assert not names(f"{BOARDS}experts/")


def test_who_stays_loses_nothing_to_a_stand_in(ann, bob):
    table = table_for_two([ann, bob])
    actions.leave(bob, reread(table))
    won_by(1, table)
    changes = dict(Rating.objects.values_list("entrant", "change"))
    assert changes[bob.pk] < changes[ann.pk] == 0
    assert "Your opponent left" in seen_by(ann, table).text(".result")
