from datetime import timedelta

import pytest
from django.utils import timezone

from games import outages
from games.klondike.races import resuming
from tests.accounts.visitors import browser_of, make_user
from tests.games.klondike.dealt import make_moves
from tests.games.klondike.races.racers import games_in, reread, running, tick


@pytest.mark.parametrize("was_restarted", [True, False])
def test_a_race_gets_back_the_time_that_it_had_left_once(db, wait, monkeypatch, was_restarted):
    ann = make_user("ann")
    race = running(ann, make_user("bob"), minutes=3)
    wait(seconds=100)
    make_moves(ann, games_in(race)[0], "draw")
    monkeypatch.setattr(outages, "last_good_look", None if was_restarted else timezone.now())
    wait(seconds=600)
    if not was_restarted:
        # A page and a move reach the site before its clock has looked.
        browser_of(ann).get(race.get_absolute_url())
        make_moves(ann, games_in(race)[0], "draw")
    for _process in range(2):
        resuming.give_time_back()
    outages.stop_looking()

    for game in games_in(race):
        assert abs(game.due_at - timezone.now() - timedelta(seconds=80)) < timedelta(seconds=2)
    wait(seconds=70)
    make_moves(ann, games_in(race)[0], "draw")
    tick()
    assert not any(game.is_over for game in games_in(race))
    wait(seconds=11)
    tick()
    assert reread(race).is_over
