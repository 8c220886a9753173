"""People's moves while bots, the solver or log-ins are as busy as they can be."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from accounts.models import User
from games.ai.allfours.bots import Level
from games.ids import new_id
from games.models import Move
from tests.benchmarks import Figure
from tests.benchmarks._servers import ours
from tests.benchmarks._tables import WARM_UP, play, seat_people
from tests.clients import Caller, moves_in, version_in
from tests.faults.players import PASSWORD, is_over, new_game

TABLES, SECONDS, CALLERS = 125, 20, 20
UNANSWERED = ("data-working", 'data-kind="refused"')


def measure():
    for name, chore, unit in (
        ("nothing else", None, ""),
        ("experts", against_experts, "bots' moves"),
        ("the solver", asking_for_hints, "answers"),
        ("log-ins", logging_in, "log-ins"),
    ):
        seated, done = seat_people(TABLES), []
        with ours() as server:
            run = play(server, seated, SECONDS, crowd(chore, done) if chore else None)
        beside = f"{TABLES} tables beside {name}:"
        yield Figure(f"{beside} delivered", run.delivered, "%", 100, more_is_better=True)
        yield Figure(f"{beside} p99 wait", run.wait_ms(0.99), "ms", 100)
        yield Figure(f"{beside} withheld", run.withheld_share, "%")
        if chore:
            yield Figure(f"{beside} {unit}", sum(done) / (SECONDS + WARM_UP), "a second")


def crowd(chore, done):
    async def run(server):
        stop, loop = threading.Event(), asyncio.get_running_loop()
        with ThreadPoolExecutor(CALLERS) as threads:
            jobs = [
                loop.run_in_executor(threads, chore, server, stop, done) for _ in range(CALLERS)
            ]
            try:
                await asyncio.gather(*jobs)
            finally:
                stop.set()

    return run


def against_experts(server, stop, done):
    """With no pauses, each table keeps an expert thinking nearly all the time."""
    caller = Caller(server)
    while not stop.is_set():
        url = new_game(caller, "allfours", rules="classic", bots=3, level=Level.EXPERT)
        with caller.connect(url) as caller.socket:
            while not (stop.is_set() or is_over(board := caller.hear("board"))):
                if moves_in(board):
                    caller.send(version=version_in(board), move=moves_in(board)[0])
        game = {"game__table__public_id": url.split("/")[2]}
        done.append(Move.objects.filter(seat__gt=0, **game).count())


def asking_for_hints(server, stop, done):
    """Fresh deals under the rules that take longest to decide."""
    caller = Caller(server)
    while not stop.is_set():
        url = new_game(caller, "klondike", rules="relaxed-3", deal="random")
        answer = caller.ask(f"{url}advice/", {"ask": "hint"})
        while not stop.is_set() and any(word in answer.text for word in UNANSWERED):
            time.sleep(0.5)
            answer = caller.ask(f"{url}advice/?ask=hint")
        done.append(not stop.is_set())


def logging_in(server, stop, done):
    hashed = PBKDF2PasswordHasher().encode(PASSWORD, new_id() * 2)
    name = User.objects.create(username=f"p-{new_id()}", password=hashed).username
    while not stop.is_set():
        form = {"login": name, "password": PASSWORD}
        assert Caller(server).ask("/accounts/login/", form, partial=False).status == 302
        done.append(not stop.is_set())
