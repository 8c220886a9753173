"""Migrates a release's database, finds all that `make_database` put there, and plays on.

Run by test_stored_data.py, as: python -m tests.promises.visit_database tests/promises/RELEASE
"""

import json
import re
import sqlite3
import sys
from contextlib import closing
from datetime import datetime
from itertools import cycle
from pathlib import Path

from tests.promises.old_site import PASSWORD, Time

# isort: split

from django.conf import settings
from django.core.management import call_command
from django.test import Client

from accounts.models import Report, Sanction, Tie, User
from cardsite import wiring
from games import clock
from games.allfours.models import Table
from games.leaderboard.models import Progress, Rating, Standing
from games.models import Game, Result
from tests.accounts.visitors import log_in, logged_in_as, text_of
from tests.games.boards import HTMX, look, post

FOUR = ("ann", "bob", "cal", "dee")
# Parsing each of these hundreds of boards would take longer than all the rest.
MOVE = re.compile(r'name="move" value="(\w+)"')
VERSION = re.compile(r'name="version" value="(\d+)"')


class Site:
    def __init__(self, stem):
        self.known = json.loads(Path(f"{stem}.json").read_text())
        self.tables, self.klondike = self.known["tables"], self.known["klondike"]
        Time.now = datetime.fromisoformat(self.known["now"])
        with closing(sqlite3.connect(settings.DATABASES["default"]["NAME"])) as database:
            database.executescript(Path(f"{stem}.sql").read_text("utf-8"))
        call_command("migrate", verbosity=0)
        self.browsers = {name: Client() for name in (*FOUR, "guest", "olive")}
        for name, browser in self.browsers.items():
            if key := self.known["sessions"].get(name):
                browser.cookies[settings.SESSION_COOKIE_NAME] = key
            else:
                log_in(browser, name, PASSWORD)

    def page(self, name, url):
        response = self.browsers[name].get(url, follow=True)
        assert response.status_code == 200, (url, response.status_code)
        return response

    def shows(self, name, url, *words):
        text = text_of(self.page(name, url))
        assert all(word in text for word in words), (url, words, text)

    def table(self, name):
        return Table.objects.get(public_id=self.tables[name].split("/")[-2])

    def gather(self, table):
        """Nobody is dealt in while they are away."""
        for name in FOUR:
            self.page(name, self.tables[table])

    def rematch(self, table, names):
        for name in names:
            post(self.browsers[name], f"{self.tables[table]}seats/", rematch="same")

    def play_game(self, table, names=FOUR):
        """Whoever is offered a move makes one, and the clock does the rest."""
        game, url, players = self.table(table).game, self.tables[table], cycle(names)
        while not game.is_over:
            if game.due_at:
                run_the_clock(game)
            else:
                for _ in names:
                    browser = self.browsers[next(players)]
                    board = browser.get(url, headers=HTMX).text
                    if move := MOVE.search(board):
                        break
                sent = {"version": VERSION.search(board)[1], "move": move[1]}
                assert browser.post(url, sent).status_code == 302
            game.refresh_from_db()
        return game

    def play_second_game(self, table, first):
        """A best-of-3 ends at two wins, and goes on at one all."""
        second = self.play_game(table)
        is_won = first.results.get(seat=0).won == second.results.get(seat=0).won
        offered = look(self.browsers["ann"], self.tables[table]).values_of("rematch")
        assert bool(offered) == is_won
        assert bool(second.due_at) != is_won


def run_the_clock(game):
    Time.now = max(Time.now, game.due_at)
    clock.tick(wiring.DUE)
    assert not Game.objects.filter(pk=game.pk, version=game.version, due_at__isnull=False).exists()


def find_the_people(site):
    for name in (*FOUR, "olive"):
        assert logged_in_as(site.browsers[name]) == name
    assert set(Tie.objects.values_list("user__username", "kind", "other__username")) == {
        ("ann", Tie.Kind.FRIEND, "bob"),
        ("bob", Tie.Kind.FRIEND, "ann"),
        ("cal", Tie.Kind.ASKED, "ann"),
        ("ann", Tie.Kind.BLOCKED, "eve"),
        ("cal", Tie.Kind.MUTED, "dee"),
    }
    site.shows("ann", "/friends/", "bob", "cal", "eve")
    chat = f"{site.tables['finished']}chat/"
    site.shows("ann", chat, "Well played <b>all</b> ♠", "You all cheat")
    assert "You all cheat" not in site.page("cal", chat).text
    site.shows("olive", "/admin/accounts/report/", "You all cheat")
    assert Report.objects.get().accused == Sanction.objects.in_force().get().user
    assert "Rude at the table" in site.browsers["dee"].post(chat, {"text": "Hello"}).text
    assert User.objects.filter(is_guest=True).count() == 1


def find_the_games(site):
    assert Game.objects.count() == site.known["games"]
    assert Result.objects.count() == site.known["results"]
    for url in (*site.tables.values(), *site.klondike.values()):
        site.page("ann", url)
    for game in Game.objects.filter(results__isnull=False).distinct():
        site.page("ann", game.get_absolute_url())
        if not game.day:
            assert json.loads(site.page("ann", f"{game.get_absolute_url()}record.json").text)
    site.shows("bob", site.klondike["challenge"], "ann", "bob")
    daily = site.browsers["ann"].post("/klondike/daily/play/", {"rules": "relaxed-1"})
    assert daily.url == site.klondike["daily"]
    assert site.tables["waiting"] in site.page("bob", "/allfours/").text
    assert site.table("waiting").invitations.get().friend.username == "bob"
    closed = site.table("closed")
    assert closed.closed_at
    assert closed.game.is_over
    assert not closed.game.results.exists()
    assert Rating.objects.count() == 8
    for url in ("/leaderboard/", "/leaderboard/allfours/", "/history/", "/players/ann/"):
        site.shows("ann", url, "ann")
    site.shows("ann", "/players/ann/", "Achievements", "First bullseye")


def check_the_books():
    def counted():
        ratings = Rating.objects.order_by("pk").values_list("pk", "mu", "sigma", "games", "change")
        standings = Standing.objects.order_by("board", "user", "partner")
        figures = standings.values("board", "user", "figures", "key", "listed")
        return list(ratings), list(figures), list(Progress.objects.order_by("pk").values())

    call_command("check_games")
    before = counted()
    call_command("rebuild_standings")
    assert all(before)
    assert counted() == before


def finish_klondike(site):
    browser, url = site.browsers["bob"], site.klondike["unfinished"]
    board = look(browser, url)
    for move in site.known["winning_moves"]:
        board = post(browser, url, version=board.version, move=move)
    assert Result.objects.get(game__public_id=url.split("/")[-2]).won

    browser, url = site.browsers["guest"], site.klondike["guest"]
    post(browser, url, version=look(browser, url).version, move="draw")
    browser.post(f"{url}give-up/")
    assert not Result.objects.get(game__public_id=url.split("/")[-2]).won


def find_the_matches(site):
    def winners(name):
        return [game.winner is not None for game in site.table(name).match.games.all()]

    assert site.table("waiting").match is None
    assert (winners("mid_hand"), winners("between")) == ([True, False], [True])
    assert (winners("rematched"), winners("practice")) == ([False], [False])
    assert site.table("between").match.ended_at is None
    finished = site.table("finished")
    assert finished.match.winner == finished.game.results.filter(won=True)[0].seat % 2
    assert [seat.user.username for seat in finished.match.seats.all()] == list(FOUR)


def finish_all_fours(site):
    first = site.table("between").game
    site.gather("between")
    run_the_clock(first)
    site.play_second_game("between", first)
    site.play_second_game("mid_hand", site.table("mid_hand").last_game)
    assert Rating.objects.count() == 12
    # The match before the rematch counts for nothing in it, so one win does not end it.
    assert site.play_game("rematched").due_at
    assert site.play_game("practice", ["guest"]).results.exists()

    finished = site.table("finished").game
    site.rematch("finished", ["ann", "cal", "dee"])
    assert site.table("finished").game == finished  # Bob's stored request is long past.
    site.rematch("finished", ["bob"])
    assert not site.table("finished").game.is_over

    site.gather("waiting")
    for number, name in enumerate(FOUR[1:], 1):
        post(site.browsers[name], f"{site.tables['waiting']}seats/", sit=number)
    assert site.table("waiting").game


if __name__ == "__main__":
    site = Site(sys.argv[1])
    find_the_people(site)
    find_the_games(site)
    find_the_matches(site)
    check_the_books()
    finish_klondike(site)
    finish_all_fours(site)
    check_the_books()
