from unittest import mock

import pytest

from accounts import deletion, sanctions
from accounts.models import Sanction
from cardsite import wiring
from games import audit, live, player_data, store
from games.klondike.models import Race
from games.klondike.play import moving
from games.klondike.play.dealing import restart
from games.klondike.races import lobby
from games.leaderboard.models import Standing
from games.models import Game
from tests.accounts.visitors import browser_of, make_user, page_of, text_of
from tests.games.klondike.dealt import make_moves
from tests.games.klondike.races.racers import (
    dealing,
    games_in,
    places_in,
    reread,
    running,
    tick,
    waiting,
    win,
)

pytestmark = pytest.mark.usefixtures("wait")


def test_winners_come_by_time_and_the_rest_by_cards_home_and_who_got_there_first(four, wait):
    ann, bob, cal, dee = four
    eve = make_user("eve")
    race = running(*four, eve, minutes=3)
    games = games_in(race)
    for player, lane, moves in ((bob, 1, "AS>F AH>F"), (ann, 0, "AS>F AH>F"), (eve, 4, "AS>F")):
        wait(seconds=10)
        make_moves(player, games[lane], moves)
    for player, lane in ((dee, 3), (cal, 2)):
        wait(seconds=10)
        win(player, games[lane])
    make_moves(bob, games[1], "undo redo draw")
    moving.give_up(bob, games[1])
    assert not reread(race).is_over

    wait(seconds=130)
    with pytest.raises(store.Illegal, match="Time ran out"):
        make_moves(eve, games[4], "AH>F")
    tick()
    assert places_in(race) == [4, 3, 2, 1, 5]
    endings = [racer.ending for racer in reread(race).field]
    assert endings == ["out-of-time", "gave-up", "finished", "finished", "out-of-time"]
    page = page_of(browser_of(ann).get(race.get_absolute_url()))
    assert [name.text for name in page.select(".finishers bdi")] == [
        "dee",
        "cal",
        "bob",
        "ann",
        "eve",
    ]
    assert len(page.select(".climbs [data-lane] path")) == 5
    for link in page.select(".finishers a"):
        assert browser_of(None).get(link["href"]).status_code == 200
    assert not any(audit.check(wiring.REFEREES[game.kind], game.pk) for game in Game.objects.all())


def test_a_race_that_everyone_walks_away_from_ends_in_a_dead_heat(ann, bob, wait):
    race = running(ann, bob)
    wait(minutes=10)
    tick()
    assert places_in(race) == [1, 1]
    assert not reread(race).contest.results.filter(won=True).exists()
    assert not Game.objects.exclude(due_at=None).exists()


def test_a_race_ends_even_if_no_ending_is_heard(ann, bob, wait):
    race = running(ann, bob)
    with mock.patch.dict("games.endings.of_games.listeners", clear=True):
        win(bob, games_in(race)[1])
    wait(minutes=11)
    wiring.DUE["race"](reread(race).contest)
    assert places_in(race) == [2, 1]


def test_others_hear_of_progress_but_not_of_draws(ann, bob, django_capture_on_commit_callbacks):
    game = games_in(running(ann, bob))[1]
    with (
        mock.patch.object(live, "publish") as told,
        django_capture_on_commit_callbacks(execute=True),
    ):
        make_moves(bob, game, "draw AS>F AH>F undo")
    assert [tuple(call.args[1]["progress"].values()) for call in told.call_args_list] == [
        (1, 1, 21),
        (1, 2, 20),
        (1, 1, 21),
    ]


@pytest.mark.parametrize("fate", ["banned", "deleted"])
def test_a_racer_who_is_gone_gives_up_and_keeps_their_cards_home(
    ann, bob, fate, django_capture_on_commit_callbacks
):
    race, counting, gathering = running(ann, bob), waiting(ann, bob), waiting(ann, bob)
    with dealing():
        lobby.start(ann, counting)
    make_moves(ann, games_in(race)[0], "AS>F")
    if fate == "deleted":
        deletion.delete_user(ann)
    else:
        with django_capture_on_commit_callbacks(execute=True):
            sanctions.impose(
                make_user("boss", is_superuser=True), ann, Sanction.Kind.BAN, "Threats"
            )
    assert [racer.user for racer in reread(gathering).field] == [bob]
    moving.give_up(bob, games_in(race)[1])
    assert places_in(race) == [1, 2]
    page = page_of(browser_of(bob).get(race.get_absolute_url()))
    assert page.select_one(".finishers bdi").text == ("Someone" if fate == "deleted" else "ann")
    assert len(page.select(".finishers a")) == 2

    Game.objects.filter(public_id=counting.public_id).update(due_at=counting.created_at)
    tick()
    assert [racer.ending for racer in reread(counting).field] == ["gave-up", ""]


def test_a_race_is_in_the_export_and_the_history_once_and_on_no_board(ann, bob):
    race = running(ann, bob)
    mine, theirs = games_in(race)
    win(ann, mine)
    exported = player_data.export_games(wiring.RECORDS, ann.pk)["games"]
    assert [game["record"] for game in exported] == [None, None]
    moving.give_up(bob, theirs)
    contest, cards = player_data.export_games(wiring.RECORDS, ann.pk)["games"]
    assert (contest["id"], contest["result"]["place"]) == (race.public_id, 1)
    assert contest["record"]["racers"][0]["game"] == cards["id"]
    assert cards["record"]["moves"][0] == "AS>F"
    for page in ("/history/?game=klondike", "/players/ann/"):
        links = page_of(browser_of(bob).get(page)).select(".history a.game")
        assert [link["href"] for link in links] == [race.get_absolute_url()]
    assert not Standing.objects.exists()


def test_coming_first_without_finishing_is_not_a_win_of_those_cards(ann, bob):
    mine, theirs = games_in(running(ann, bob))
    make_moves(ann, mine, "AS>F")
    moving.give_up(ann, mine)
    moving.give_up(bob, theirs)
    played_on = restart(ann, Game.objects.get(pk=mine.pk), after_moves=1)
    assert not played_on.counts_for_nothing
    assert make_moves(ann, played_on, "AH>F", auto_play=True).results.get().won


def test_everyone_who_asks_for_a_rematch_meets_in_one_race(four):
    ann, bob, cal, _ = map(browser_of, four)
    race = running(*four[:2], preset="relaxed-3", minutes=5)
    url = race.get_absolute_url()
    assert "when this race is over" in text_of(ann.post(url, {"do": "rematch"}))
    for player, game in zip(four, games_in(race), strict=False):
        moving.give_up(player, game)
    assert cal.post(url, {"do": "rematch"}).status_code == 403
    (led_to,) = {each.post(url, {"do": "rematch"}).url for each in (bob, ann, ann)}
    again = Race.objects.latest("pk")
    assert (again.get_absolute_url(), again.preset, again.minutes) == (led_to, "relaxed-3", 5)
    assert [racer.user.username for racer in again.field] == ["bob", "ann"]
