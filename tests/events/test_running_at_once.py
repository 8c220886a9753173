"""Two processes, or a player and the clock, at the same moment."""

from contextlib import suppress
from functools import partial

from django.utils import timezone

from accounts.refusals import Refused
from games.allfours.models import Match, MatchGame
from games.events.models import TieTable
from games.events.running.advancing import advance
from tests.events.making import open_ties, say_ready, settle, started, table_of, win_game
from tests.games.racing import race


def test_two_clocks_make_the_next_match_once(transactional_db, caplog):
    event = started(4, players=2)
    first, second = map(table_of, open_ties(event))
    win_game(first)
    say_ready(second)
    race(partial(win_game, second), partial(advance, event), partial(advance, event))
    race(partial(advance, event), partial(advance, event))
    assert [tie.round for tie in open_ties(event)] == [2]
    assert (Match.objects.count(), caplog.text) == (3, "")


def test_the_last_ready_is_either_dealt_or_too_late(transactional_db, caplog):
    event = started(2, players=2)
    table = say_ready(table_of(*open_ties(event)), [0])
    TieTable.objects.update(grace_ends_at=timezone.now())

    def arrive():
        with suppress(Refused):
            say_ready(table, [1])

    race(arrive, partial(advance, event))
    ended = settle(event).ties.get().how, MatchGame.objects.count()
    assert ended in [("walkover", 0), ("", 1)]
    assert caplog.text == ""
