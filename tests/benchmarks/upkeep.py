"""One player's moves on a real server, beside each of the jobs that touch a great many rows.

`make bench ONLY=upkeep RESULTS=1000000` sets the size. Each job is watched for a bounded time.
"""

import os
import statistics
import subprocess
import time
from contextlib import contextmanager
from datetime import timedelta
from random import Random
from threading import Thread

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.leaderboard.counting import backlog, standings
from games.models import Category, Game, Kind, Result, Seat
from tests.benchmarks import Figure
from tests.benchmarks._crowd import REGULAR, RESULTS_EACH, fill
from tests.benchmarks._servers import ours
from tests.benchmarks.moves import Browser, Solitaire
from tests.clients import session_of

RESULTS = int(os.environ.get("RESULTS", "20000"))
HEAVY = min(10_000, RESULTS // 5)
GUESTS, SESSIONS = RESULTS // 100, 20_000
SECONDS, TARGET_MS = 12, 250

DELETE = f"""
from accounts import deletion, models
deletion.delete_user(models.User.objects.get(pk={REGULAR}))
"""
SWEEP = "from games import cleanup; cleanup.sweep()"


def measure():
    build()
    yield Figure("Results", Result.objects.count() / 1000, "thousand")
    mover = User.objects.create_user("mover")
    with ours() as server:
        yield from beside("nothing", server, mover, lambda: True, seconds=3)
        yield from beside("voiding", server, mover, voiding(server))
        backlog.work_off()
        with command(server, "backup", f"{settings.DATA_FOLDER}/copies/") as is_running:
            yield from beside("a backup", server, mover, is_running)
        with command(server, "shell", "-c", DELETE) as is_running:
            yield from beside("deleting a player", server, mover, is_running)
        leave_litter()
        with command(server, "shell", "-c", SWEEP) as is_running:
            yield from beside("cleanup", server, mover, is_running)
        with command(server, "rebuild_standings") as is_running:
            yield from beside("a rebuild", server, mover, is_running, seconds=2 * SECONDS)
    # The command was killed, so a server that starts takes up what it left.
    with ours() as server:
        yield from beside("a resumed rebuild", server, mover, backlog.is_waiting)


def build():
    """In one transaction, so that the first count leaves no gaps."""
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        fill(RESULTS // RESULTS_EACH)
        games = Game.objects.filter(kind=Kind.KLONDIKE).exclude(category=Category.DAILY)
        theirs = games.order_by("-pk").values("pk")[:HEAVY]
        Seat.objects.filter(game__in=theirs).update(user=REGULAR)
        Result.objects.filter(game__in=theirs).update(user=REGULAR, entrant=REGULAR)
        standings.rebuild()


def leave_litter():
    long_ago = timezone.now() - timedelta(days=5000)
    guests = User.objects.bulk_create(
        User(username=f"old-{n}", name_key=f"old-{n}", is_guest=True, last_login=long_ago)
        for n in range(GUESTS)
    )
    games = Game.objects.bulk_create(
        Game(kind=Kind.KLONDIKE, rules={}, rules_version=1, opening={}, snapshot={}) for _ in guests
    )
    Seat.objects.bulk_create(
        Seat(game=game, number=0, user=guest) for game, guest in zip(games, guests, strict=True)
    )
    Session.objects.bulk_create(Session(f"old-{n}", "", long_ago) for n in range(SESSIONS))


def voiding(server):
    """The heavy player's first rated game, from the admin site."""
    staff = Browser(server, session_of(User.objects.create_superuser("owner")))
    game = Result.objects.filter(user=REGULAR, kind=Kind.ALL_FOURS).earliest("pk").game
    line, url = staff.connection, f"/admin/games/game/{game.pk}/do/void/"
    line.request("POST", url, "reason=Cheating", staff.headers)
    request = Thread(target=line.getresponse)
    request.start()

    def is_running():
        if request.is_alive():
            return True
        assert game.results.filter(voided=True).exists()
        return backlog.is_waiting()

    return is_running


@contextmanager
def command(server, *arguments):
    """In a process of its own, which is killed if it outlasts the watch."""
    line = [*server.program, *arguments]
    with subprocess.Popen(line, env=server.environment, stdout=subprocess.DEVNULL) as process:
        try:
            yield lambda: process.poll() is None
            assert not process.poll(), f"{arguments[0]} failed"
        finally:
            process.kill()


def beside(name, server, user, is_running, seconds=SECONDS):
    player, waits, began = Solitaire(server, user, Random(0)), [], time.monotonic()
    while not waits or (is_running() and time.monotonic() < began + seconds):
        waits += player.to_and_fro()
        time.sleep(0.02)
    name = f"Beside {name}:"
    yield Figure(f"{name} watched for", time.monotonic() - began, "s")
    yield Figure(f"{name} a move, median", statistics.median(waits), "ms")
    yield Figure(f"{name} a move, longest", max(waits), "ms", TARGET_MS)
