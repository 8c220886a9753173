"""Makes a release's stored database, by that release's own actions and legal moves.

From its root: python -m tests.promises.make_database tests/promises/RELEASE
It writes RELEASE.sql, and in RELEASE.json the addresses and cookies that a visitor would have.
"""

import json
import sys
from datetime import timedelta
from pathlib import Path

from tests.promises.old_site import PASSWORD, Time

# isort: split

from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts import friends, sanctions
from accounts.models import Sanction, User
from cardsite.ops.samples.klondike import play_the_daily
from games.ai.allfours import bots
from games.ai.klondike.solver import solve
from games.allfours.models import find_table
from games.allfours.play import actions
from games.allfours.play.referee import REFEREE
from games.allfours.table import closing, deadlines, invitations, matches, seating
from games.allfours.table.options import Choices
from games.allfours.talk import chat
from games.engine.allfours.rules import Rules
from games.engine.allfours.sight import sight_of
from games.engine.klondike.game import Klondike
from games.engine.klondike.rules import PRESETS
from games.klondike.contests import challenges
from games.klondike.play import dealing, moving
from games.models import Game, Result
from games.shuffle import shuffled_pack

SHORT = Rules(target=7)


def fresh(table):
    return find_table(pk=table.pk)


def seated(players, rules=SHORT, clock=0, **choices):
    table = seating.open_table(players[0], Choices(rules, clock=clock, **choices))
    for number, player in enumerate(players[1:], 1):
        seating.sit(player, table, number)
    return table


def play(table, until=lambda state: False):
    """Until the game ends, or a person is to move where `until` holds."""
    while not (game := fresh(table).game).is_over:
        state = REFEREE.load(game).play
        player = None if state.turn is None else game.seating[state.turn].user
        Time.now += timedelta(seconds=1)
        if player is None:
            deadlines.take_due_turn(game)
        elif until(state):
            break
        else:
            move = bots.choose(sight_of(state, state.turn), bots.Level.CLUB)
            actions.move(player, fresh(table), game.version, move)
    return game


def play_match(table):
    while (game := play(table)).due_at:
        deadlines.take_due_turn(game)


def in_mid_hand(state):
    return len(state.tricks) == 2


def winnable(rules):
    while True:
        pack = shuffled_pack()
        if line := solve(rules, Klondike.deal(rules, pack).position, 0.5).moves:
            return pack, line


def make_moves(player, game, moves):
    for move in moves:
        Time.now += timedelta(seconds=2)
        moving.move(player, game, game.version, move)
    return game


def allfours_tables(four, guest):
    ann, bob, cal, dee = four
    made = {"rematched": seated(four, best_of=3)}
    play_match(made["rematched"])
    for player in four:
        matches.ask_for_rematch(player, fresh(made["rematched"]), matches.SWAP)
    play(made["rematched"], in_mid_hand)

    made["finished"] = seated(four, Rules(), rated=True)
    play(made["finished"])
    matches.ask_for_rematch(bob, fresh(made["finished"]), matches.SAME)
    chat.say(bob, fresh(made["finished"]), "Well played <b>all</b> ♠")
    chat.say(dee, fresh(made["finished"]), "You all cheat")
    chat.report(cal, made["finished"].chat.get(author=dee))

    made["closed"] = seated(four)
    play(made["closed"], in_mid_hand)
    closing.close(made["closed"])

    made["waiting"] = seated([ann], public=True)
    invitations.invite(ann, made["waiting"], bob)

    levels = dict.fromkeys((1, 2, 3), bots.Level.CLUB)
    made["practice"] = seating.open_practice_table(guest, Choices(SHORT), levels)
    play(made["practice"], in_mid_hand)

    made["mid_hand"] = seated(four, Rules(), rated=True, best_of=3)
    deadlines.take_due_turn(play(made["mid_hand"]))
    play(made["mid_hand"], lambda state: in_mid_hand(state) and max(state.score) >= 6)

    made["between"] = seated(four, best_of=3)
    play(made["between"])
    return {name: table.get_absolute_url() for name, table in made.items()}


def main(stem):
    call_command("migrate", verbosity=0)
    names = ("ann", "bob", "cal", "dee", "eve")
    *four, eve = (User.objects.create_user(name, password=PASSWORD) for name in names)
    ann, bob, cal, dee = four
    owner = User.objects.create_superuser("olive", password=PASSWORD)
    for one, other in ((ann, bob), (bob, ann), (cal, ann)):
        friends.befriend(one, other)
    friends.block(ann, eve)

    browsers = {"ann": Client(), "guest": Client()}
    browsers["ann"].post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    guests_game = browsers["guest"].post("/klondike/new/", {"deal": "random"}).url

    rules = PRESETS["relaxed-1"]
    pack, line = winnable(rules)
    won = make_moves(ann, dealing.deal(ann, rules, pack, "easy"), line)
    challenge = challenges.issue(ann, won)
    unfinished = make_moves(bob, challenges.accept(bob, challenge), line[:-15])
    lost = dealing.deal(cal, rules)
    moving.give_up(cal, lost)
    daily = play_the_daily(ann, "relaxed-1", carelessness=0)

    made = allfours_tables(four, User.objects.get(is_guest=True))
    sanctions.impose(owner, dee, Sanction.Kind.MUTE, "Rude at the table")
    known = {
        "now": Time.now.isoformat(),
        "sessions": {name: each.session.session_key for name, each in browsers.items()},
        "tables": made,
        "klondike": {
            "won": won.get_absolute_url(),
            "lost": lost.get_absolute_url(),
            "daily": daily.get_absolute_url(),
            "unfinished": unfinished.get_absolute_url(),
            "guest": guests_game,
            "challenge": f"/klondike/challenges/{challenge.public_id}/",
        },
        "winning_moves": [str(move) for move in line[-15:]],
        "games": Game.objects.count(),
        "results": Result.objects.count(),
    }
    Path(f"{stem}.json").write_text(json.dumps(known, indent=1) + "\n")
    Path(f"{stem}.sql").write_text("\n".join(connection.connection.iterdump()) + "\n", "utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
