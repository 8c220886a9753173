"""Sets tables up, and stands in for the passing of time."""

from unittest import mock

from django.utils import timezone

from cardsite import wiring
from games import clock
from games.allfours import actions, tables
from games.allfours.models import find_table
from games.allfours.referee import REFEREE
from games.engine.allfours.game import legal_moves
from games.engine.allfours.rules import parse_rules
from games.engine.allfours.seats import SEATS
from games.models import Game
from tests.games.engine.positions import WEST, stacked

HANDS = {
    "south": "AH KH 4H 3C 5D 7D",
    "east": "2H JS 8C 9C TD QD",
    "north": "AS 2S 5H 6C 7C 8D",
    "west": "KS 3S 9H TH QC 9D",
}


def waiting_table(host, rules="classic", rated=True):
    return tables.open_table(host, parse_rules(rules), rated)


def started_table(players, rules="classic", rated=True, kick="9S", hands=HANDS):
    """West has just dealt, so south may beg. Bots take the seats after the players'."""
    table = waiting_table(players[0], rules, rated)
    with (
        mock.patch("games.allfours.actions.shuffled_pack", lambda: stacked(kick, **hands)),
        mock.patch("games.allfours.actions.chance.choice", lambda seats: WEST),
    ):
        for number, player in enumerate(players[1:], 1):
            tables.sit(player, table, number)
        if len(players) < len(SEATS):
            tables.seat_bots(players[0], table, SEATS)
    return reread(table)


def reread(table):
    return find_table(pk=table.pk)


def state_of(table):
    return REFEREE.load(reread(table).game)


def set_score(table, *score):
    game = reread(table).game
    Game.objects.filter(pk=game.pk).update(snapshot=game.snapshot | {"score": list(score)})


def make_due():
    """Skip every pause, and say whether there was one."""
    return Game.objects.exclude(due_at=None).update(due_at=timezone.now()) > 0


def let_time_pass():
    """Run the clock until every game waits for a person or is over."""
    while make_due():
        soonest = clock.tick(wiring.DUE)
        assert not soonest or soonest < timezone.now() + clock.RETRY / 2, "a game is broken"


def played_out(table, players):
    """Each player makes their first legal move until the game ends."""
    let_time_pass()
    while not (table := reread(table)).game.is_over:
        state = REFEREE.load(table.game)
        actions.move(players[state.turn], table, table.game.version, legal_moves(state)[0])
        let_time_pass()
    return table
