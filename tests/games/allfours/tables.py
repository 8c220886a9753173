"""Sets tables up, and stands in for the passing of time."""

import time
from dataclasses import replace
from unittest import mock

from django.utils import timezone

from cardsite import wiring
from games import clock, store
from games.ai.allfours.bots import Level
from games.allfours.models import find_table
from games.allfours.play import actions
from games.allfours.play.referee import REFEREE
from games.allfours.table import presence, seating
from games.allfours.table.locking import chairs_at
from games.allfours.table.options import Choices
from games.engine.allfours.game import legal_moves
from games.engine.allfours.rules import parse_rules
from games.engine.allfours.seats import SEATS
from games.models import Game
from games.referee import Entry
from tests.accounts.visitors import browser_of
from tests.games.boards import look, post
from tests.games.engine.positions import WEST, dealt, stacked

HANDS = {
    "south": "AH KH 4H 3C 5D 7D",
    "east": "2H JS 8C 9C TD QD",
    "north": "AS 2S 5H 6C 7C 8D",
    "west": "KS 3S 9H TH QC 9D",
}


def waiting_table(host, rules="classic", rated=True, clock=0, **choices):
    return seating.open_table(host, Choices(parse_rules(rules), rated, clock=clock, **choices))


def started_table(
    players, rules="classic", rated=True, kick="9S", hands=HANDS, level=Level.BEGINNER, **choices
):
    """West has just dealt, so south may beg. Bots take the seats after the players'."""
    table = waiting_table(players[0], rules, rated, **choices)
    with (
        mock.patch(
            "games.allfours.table.matches.shuffled_pack", return_value=stacked(kick, **hands)
        ),
        mock.patch("games.allfours.table.matches.chance.choice", return_value=WEST),
    ):
        for number, player in enumerate(players[1:], 1):
            seating.sit(player, table, number)
        if len(players) < len(SEATS):
            seating.seat_bots(players[0], table, dict.fromkeys(SEATS, level))
    return reread(table)


def ask(player, table, status=200, **sent):
    """Press one of a board's buttons that is not a move."""
    return post(browser_of(player), f"{table.get_absolute_url()}seats/", status, **sent)


def seen_by(player, table):
    return look(browser_of(player), table.get_absolute_url())


def sitters(table):
    return {chair.number: chair.bot or chair.user.username for chair in chairs_at(table)}


def reread(table):
    return find_table(pk=table.pk)


def state_of(table):
    return REFEREE.load(reread(table).game).play


def set_score(table, *score):
    game = reread(table).game
    Game.objects.filter(pk=game.pk).update(snapshot=game.snapshot | {"score": list(score)})


def make_due():
    """Skip every pause, and say whether there was one."""
    return Game.objects.exclude(due_at=None).update(due_at=timezone.now()) > 0


def run_out_the_clock():
    """Bring on whatever each game waits for next."""
    make_due()
    with mock.patch.object(clock.logger, "exception", side_effect=AssertionError("a game broke")):
        clock.tick(wiring.DUE)


def let_time_pass():
    """Run the clock until every game is over, or waits for a person who has no clock."""
    while Game.objects.filter(ended_at=None, due_at__isnull=False).exists():
        run_out_the_clock()


def played_out(table, players):
    """Each player makes their first legal move until the game ends."""
    let_time_pass()
    while not (table := reread(table)).game.is_over:
        state = REFEREE.load(table.game).play
        actions.move(players[state.turn], table, table.game.version, legal_moves(state)[0])
        let_time_pass()
    return table


def won_by(team, table):
    """End the game at once, 14 to 0, by a gift to this team."""
    game = reread(table).game
    sitting = REFEREE.load(game)
    score = (13, 0) if team == 0 else (0, 13)
    ending = replace(dealt("9S", score, **HANDS), dealer=1 - team)
    Game.objects.filter(pk=game.pk).update(snapshot=REFEREE.dump(replace(sitting, play=ending)))
    game = reread(table).game
    for seat, call in ((ending.eldest, "beg"), (ending.dealer, "give")):
        store.play(REFEREE, game, game.version, Entry(seat, call))
    return reread(table)


def wander_off(player, table):
    """Their page falls silent."""
    presence.depart(table.public_id, player.pk)


def stay_away(player, table):
    """The others have now waited for them for as long as they will."""
    wander_off(player, table)
    with mock.patch("accounts.presence.time", return_value=time.time() - presence.PATIENCE):
        presence.is_given_up_on(table, player.pk)
