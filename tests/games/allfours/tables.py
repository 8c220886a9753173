"""Sets tables up, and stands in for the passing of time."""

import time
from unittest import mock

from django.utils import timezone

from cardsite import wiring
from games import clock, store
from games.ai.allfours.bots import Level
from games.allfours.models import Table, find_table
from games.allfours.play import actions
from games.allfours.play.pacing import waits_for_a_person
from games.allfours.play.referee import REFEREE
from games.allfours.play.state import NEXT, deal_entry, move_entry
from games.allfours.table import presence, seating
from games.allfours.table.locking import chairs_at
from games.allfours.table.options import Choices
from games.engine.allfours.game import legal_moves
from games.engine.allfours.rules import parse_rules
from games.engine.allfours.seats import SEATS
from games.engine.allfours.state import Phase
from games.models import Game
from tests.accounts.visitors import browser_of
from tests.games.boards import look, post
from tests.games.engine.positions import WEST, stacked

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


def table_for_two(players, kick="9S", hands=None, rated=True, **choices):
    """East has just dealt, so south may beg. With one player, east is a bot."""
    table = waiting_table(players[0], {"players": 2}, rated, **choices)
    pack = stacked(kick, **hands or {"south": HANDS["south"], "east": HANDS["east"]}, players=2)
    with (
        mock.patch("games.allfours.table.matches.shuffled_pack", return_value=pack),
        mock.patch("games.allfours.table.matches.chance.choice", return_value=1),
    ):
        if players[1:]:
            seating.sit(players[1], table, 1)
        else:
            seating.seat_bots(players[0], table, {1: Level.BEGINNER})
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
    running = Game.objects.filter(ended_at=None, due_at__isnull=False)
    while not all(map(_only_checks_for_absence, running.all())):
        run_out_the_clock()


def _only_checks_for_absence(game):
    is_untimed = Table.objects.filter(game=game, reserved=True, clock=0).exists()
    return is_untimed and waits_for_a_person(game, REFEREE.load(game))


def played_out(table, players):
    """Each player makes their first legal move until the game ends."""
    let_time_pass()
    while not (table := reread(table)).game.is_over:
        state = REFEREE.load(table.game).play
        actions.move(players[state.turn], table, table.game.version, legal_moves(state)[0])
        let_time_pass()
    return table


def won_by(team, table):
    """Play the game out by legal moves, dealing this team all the best cards from now on."""
    winners = "AS KS QS JS TS 2S", "AH KH QH JH TH AD"
    losers = "2H 3H 4H 5H 6H 7H", "2C 3C 4C 5C 6C 7C"

    def go_on(sitting):
        play = sitting.play
        if play.is_over:
            return []
        if play.phase is Phase.DEAL:
            dealer = play.dealer + bool(play.tricks)
            first, second = (losers, winners) if dealer % 2 == team else (winners, losers)
            hands = first[0], second[0], first[1], second[1]
            return [deal_entry(stacked("9S", *hands, players=play.rules.players))]
        return [NEXT if play.turn is None else move_entry(play.turn, legal_moves(play)[0])]

    game = reread(table).game
    played = store.play(REFEREE, game, game.version, *go_on(REFEREE.load(game)), go_on)
    assert played.state.winner == team
    return reread(table)


def wander_off(player, table):
    """Their page falls silent."""
    with mock.patch("accounts.presence._JUST_LEFT_SECONDS", 0):
        presence.depart(table.public_id, player.pk)


def stay_away(player, table):
    """The others have now waited for them for as long as they will."""
    wander_off(player, table)
    with mock.patch("accounts.presence.time", return_value=time.time() - presence.PATIENCE):
        presence.is_given_up_on(table, player.pk)
