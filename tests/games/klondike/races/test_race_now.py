from random import Random

import pytest
from django.test import Client

from accounts import deletion, friends, presence
from games import store
from games.ai.klondike import racer
from games.engine.cards import PACK
from games.engine.klondike.game import Klondike
from games.engine.klondike.rules import PRESETS
from games.engine.klondike.sight import sight_of
from games.klondike.models import Race
from games.klondike.play import moving
from games.klondike.races import matchmaking
from games.leaderboard.counting import standings
from games.leaderboard.models import Rating, Standing
from games.models import Game
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.klondike.races.racers import (
    dealing,
    games_in,
    matched,
    places_in,
    reread,
    skip_the_countdown,
    tick,
    win,
)
from tests.games.leaderboard import results

pytestmark = pytest.mark.usefixtures("wait")


def beat(winner, loser):
    race = matched(winner, loser)
    won, lost = games_in(race)
    win(winner, won)
    moving.give_up(loser, lost)
    return reread(race)


def ratings(pool="races"):
    rows = Rating.objects.filter(pool=pool).order_by("pk")
    return list(rows.values_list("entrant", "mu", "games", "weight"))


def test_two_accounts_are_ranked_on_a_board_of_their_own(ann, bob):
    race = beat(bob, ann)
    (_, won, *_), (_, lost, *_) = ratings()
    assert lost < 1500 < won
    assert {row.board.split("/")[0] for row in Standing.objects.all()} == {"races"}
    board = page_of(browser_of(ann).get("/leaderboard/klondike/races/"))
    assert results.names("/leaderboard/klondike/races/") == ["bob", "ann"]
    assert board.select_one(f'a[href="{race.get_absolute_url()}"]')
    assert f"Your rating {round(won)}" in text_of(browser_of(bob).get(race.get_absolute_url()))
    for page in ("/leaderboard/", "/leaderboard/klondike/", "/players/bob/"):
        assert "Races" in text_of(browser_of(ann).get(page))


def test_repeats_count_for_less_a_void_is_undone_and_all_fours_stays_apart(four):
    ann, bob, *_ = four
    first = beat(ann, bob)
    alone = ratings()
    results.all_fours(four[:2], four[2:])
    at_the_table = ratings("allfours")
    beat(ann, bob)
    assert {games for _, _, games, _ in at_the_table} == {1}
    assert [row[2:] for row in ratings()] == [(1, 1), (1, 1), (2, 0.8), (2, 0.8)]
    counted = ratings()
    standings.rebuild()
    assert (ratings(), ratings("allfours")) == (counted, at_the_table)
    store.set_void(first.contest_id, True)
    assert (ratings(), ratings("allfours")) == (alone, at_the_table)


def test_a_guest_is_matched_but_not_ranked(ann):
    race = matchmaking.seek(ann)
    assert Client().post("/klondike/races/now/").url == race.get_absolute_url()
    assert reread(race).contest.unranked == "guest"


def test_nobody_is_matched_with_themselves_a_blocked_player_or_one_who_is_away(four):
    ann, bob, cal, _ = four
    friends.block(ann, bob)
    first = matchmaking.seek(ann)
    assert matchmaking.seek(ann) == first
    second = matchmaking.seek(bob)
    for player, race in ((ann, first), (bob, second)):
        presence.unmark(player.pk, race.place)
    third = matchmaking.seek(cal)
    assert all(reread(race).is_waiting for race in (first, second, third))

    for _ in range(2):  # She comes back, and has a second tab.
        assert browser_of(ann).get(first.get_absolute_url()).url == third.get_absolute_url()
    assert [each.user for each in reread(third).field] == [cal, ann]
    assert matchmaking.seek(ann) == third


def test_the_computer_is_offered_after_twenty_seconds_and_plays_at_a_human_pace(ann, wait):
    browser = browser_of(ann)
    url = browser.post("/klondike/races/now/").url
    wait(seconds=19)
    assert not page_of(browser.get(url)).select("[value=computer]")
    assert browser.post(url, {"do": "computer"}).status_code == 409
    wait(seconds=1)
    assert page_of(browser.get(url)).select("[value=computer]")
    with dealing():
        browser.post(url, {"do": "computer"})
    race = skip_the_countdown(Race.objects.get())
    assert "Computer" in text_of(browser.get(url))
    mine, its = games_in(race)
    assert 1 < (its.due_at - its.started_at).total_seconds() < 4
    moving.give_up(ann, mine)
    for _ in range(40):
        wait(seconds=4)
        tick()
    assert places_in(race) == [2, 1]
    assert not Rating.objects.exists()

    again = browser.post(url, {"do": "rematch"}, follow=True)
    assert "Get ready" in text_of(again)
    deletion.delete_user(ann)
    assert not Game.objects.exists()


@pytest.mark.parametrize("preset", PRESETS)
def test_the_computer_plays_legally_from_its_sight_until_it_wins_or_gives_up(preset):
    chance, homes = Random(1), []
    for _ in range(12):
        game, made = Klondike.deal(PRESETS[preset], tuple(chance.sample(PACK, 52))), []
        while moves := racer.next_moves(sight_of(game), made[-racer.MOVES_RECALLED :], chance):
            for move in moves:
                game = game.play(move)
            made += moves
            assert len(made) < 1000
        homes.append(game.position.cards_home)
    assert max(homes) >= (52 if preset == "relaxed-1" else 10)
