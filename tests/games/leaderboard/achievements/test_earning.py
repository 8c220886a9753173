from datetime import timedelta
from pathlib import Path

import pytest
from django.contrib.staticfiles.finders import find

from accounts.current_player import merge_guest
from accounts.models import User
from games.engine.klondike.record import Record
from games.engine.klondike.rules import parse_rules
from games.klondike.play import dealing
from games.leaderboard.achievements import medals
from games.leaderboard.achievements.feats import ACHIEVEMENTS
from games.leaderboard.rating import skill
from games.store import set_void
from tests.accounts.visitors import browser_of, page_of
from tests.games.allfours.tables import started_table, won_by
from tests.games.klondike.dealt import EASY_PACK, easy_game, make_moves
from tests.games.leaderboard.results import (
    all_fours,
    assert_a_rebuild_changes_nothing,
    daily,
    klondike,
    players,
    words_in,
)


def keys(player):
    return {medal.achievement.key.split("-", 1)[1] for medal in medals.earned(player.pk)}


def shown(url, reader, selector=".new-medals b"):
    return [words_in(each) for each in page_of(browser_of(reader).get(url)).select(selector)]


def test_each_has_its_own_key_and_a_picture():
    pictures = Path(find("leaderboard/medals.svg")).read_text()
    assert len({each.key for each in ACHIEVEMENTS}) == len(ACHIEVEMENTS)
    assert all(f'id="{each.picture}"' in pictures for each in ACHIEVEMENTS)


@pytest.mark.parametrize(
    ("game", "beyond_a_win"),
    [
        ({"seconds": 180, "moves": 111}, set()),
        ({"seconds": 179}, {"quick"}),
        ({"moves": 110}, {"short"}),
        ({"category": "hard"}, {"hard"}),
        ({"preset": "relaxed-3"}, {"draw-3"}),
        ({"preset": "classic-1"}, {"one-pass"}),
        ({"seconds": 1, "moves": 1, "category": "hard", "assisted": True}, set()),
        ({"seconds": 1, "moves": 1, "preset": "", "unranked": "own-rules"}, set()),
    ],
)
def test_what_one_game_of_klondike_earns(ann, game, beyond_a_win):
    klondike(ann, won=False, **game)
    assert keys(ann) == set()
    klondike(ann, **game)
    assert keys(ann) == {"win"} | beyond_a_win


@pytest.mark.parametrize(
    ("game", "beyond_a_win"),
    [
        ({"unranked": ""}, {"ranked"}),
        ({"hang_jacks": 1}, {"hang-jack"}),
        ({"hang_jacks": 25}, {"hang-jack", "25-jacks"}),
        ({"against": 4}, {"runaway"}),
        ({"against": 5}, set()),
        ({"against": 13}, {"close"}),
        ({"against_experts": True}, {"experts"}),
    ],
)
def test_what_one_game_of_all_fours_earns(ann, bob, game, beyond_a_win):
    all_fours((ann,), (bob,), **{"unranked": "friendly"} | game)
    assert (keys(ann), keys(bob)) == ({"win"} | beyond_a_win, set())


def test_a_high_rating_counts_once_it_is_no_longer_provisional(ann, monkeypatch):
    monkeypatch.setattr(skill, "PROVISIONAL_BELOW", 4)
    for number, opponent in enumerate(players(4), 1):
        all_fours((ann,), (opponent,), ago=timedelta(days=10 - 2 * number))
        assert ("rating" in keys(ann)) == (number == 4)


def test_a_loss_ends_a_run_but_not_a_total(ann):
    for game in "WWLWW":
        klondike(ann, game == "W")
    assert keys(ann) == {"win"}
    assert shown("/achievements/", ann, ".so-far") == ["4 of 10", "4 of 100", "2 of 3", "2 of 10"]
    daily(ann)
    assert keys(ann) == {"win", "3-in-a-row", "daily"}
    assert_a_rebuild_changes_nothing()


def test_a_voided_game_takes_back_what_it_earned_or_passes_it_to_a_later_one(ann):
    suspect, later = klondike(ann, seconds=3), klondike(ann)
    set_void(suspect.pk, True)
    assert [medal.result for medal in medals.earned(ann.pk)] == [later.results.get().pk]
    set_void(suspect.pk, False)
    assert keys(ann) == {"win", "quick"}


def test_imported_and_restarted_deals_earn_nothing(ann):
    imported = dealing.deal_record(ann, Record(parse_rules("relaxed-1"), EASY_PACK, ()))
    for game in (imported, dealing.restart(ann, easy_game(ann))):
        assert make_moves(ann, game, "AS>F", auto_play=True).is_over
    assert ann.results.filter(won=True).count() == 1
    assert keys(ann) == set()


def test_a_guests_are_kept_and_join_the_accounts(ann):
    guest = User.create_guest()
    for player in (guest, ann, guest):
        klondike(player, unranked="guest" if player.is_guest else "")
    assert keys(guest) == keys(ann) == {"win"}
    assert_a_rebuild_changes_nothing()
    merge_guest(guest, ann)
    assert keys(ann) == {"win", "3-in-a-row"}


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}], ids=["form", "script"])
def test_one_is_shown_once_to_its_player_as_the_game_ends(ann, bob, headers):
    client = browser_of(ann)

    def names_in(response):
        return [words_in(each) for each in page_of(response).select(".new-medals b")]

    for earned in (["First win", "Quick hands", "Short cut"], []):
        game = easy_game(ann)
        url, move = game.get_absolute_url(), {"version": game.version, "move": "AS>F"}
        end = client.post(url, move | {"auto_play": "on"}, headers=headers, follow=True)
        assert names_in(end) == earned
        assert names_in(client.get(url)) == shown(url, ann) == []
        assert names_in(browser_of(bob).get(url, headers=headers)) == []
    assert shown("/players/ann/", bob, ".shelf b") == ["First win", "Quick hands", "Short cut"]


def test_a_table_shows_each_player_their_own(four):
    url = won_by(0, started_table(four)).get_absolute_url()
    assert {"First bullseye", "On the board"} <= set(shown(url, four[0]))
    assert shown(url, four[1]) == shown(url, None) == []
