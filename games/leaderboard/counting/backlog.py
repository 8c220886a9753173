"""Works off what must be counted again, in short steps between which games end.

All that is left to do is in the database, so any process can go on from where another stopped.
"""

import math
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from accounts.models import User
from accounts.steps import STEP_SECONDS, step
from games.leaderboard.counting import places, recounting
from games.leaderboard.counting.recounting import alone
from games.leaderboard.models import Rebuild, Shift, StalePlayer, StaleRating
from games.leaderboard.rating import ratings
from games.workers import Busy, Crew

COUNTERS = Crew("counters", size=1, backlog=0, niceness=19)
REST_SECONDS = 0.02
"""After each step on a server's thread, in which moves have Python's lock to themselves."""
SHIFT = timedelta(seconds=4)
"""The server leaves the backlog to anyone who worked on it this lately. Two workers would fill
each other's gaps."""
PLAYERS_MARKED_AT_A_TIME = 200


class Worker:
    def __init__(self) -> None:
        self._id = uuid4()
        self._signed_at = -math.inf

    def take_a_step(self, may_go_on: Callable[[], bool]) -> None:
        """Players come last, since every rating that changes has its player counted again."""
        self.sign_in()
        if not (StaleRating.objects.exists() or Rebuild.objects.exists()):
            recounting.count_next(lambda: self.sign_in() and may_go_on())
            return
        with step(alone):
            until = time.monotonic() + STEP_SECONDS
            while _do_a_little() and time.monotonic() < until:
                pass

    def sign_in(self) -> bool:
        if time.monotonic() > self._signed_at + SHIFT.total_seconds() / 2:
            self._signed_at = time.monotonic()
            with alone():
                Shift(pk=1, worker=self._id, at=timezone.now()).save()
        return True

    def sign_out(self) -> None:
        with alone():
            Shift.objects.filter(worker=self._id).delete()

    def is_relieved(self) -> bool:
        lately = Shift.objects.filter(at__range=(timezone.now() - SHIFT, timezone.now() + SHIFT))
        return lately.exclude(worker=self._id).exists()


def is_waiting() -> bool:
    return any(table.objects.exists() for table in (StaleRating, Rebuild, StalePlayer))


def start_rebuild(parts: Iterable[Rebuild.Part]) -> None:
    with alone():
        for part in parts:
            Rebuild(part=part).save()


def work_off(seconds: float = math.inf) -> bool:
    """False if time ran out, and the rest was handed to the server."""
    worker, until = Worker(), time.monotonic() + seconds

    def may_go_on() -> bool:
        # Only a request sets a limit, and it shares its process with moves.
        return seconds == math.inf or (_rest() and time.monotonic() < until)

    if not is_waiting():
        return True
    while (is_left := is_waiting()) and may_go_on():
        worker.take_a_step(may_go_on)
    worker.sign_out()
    if is_left:
        hand_to_server()
    return not is_left


def resume() -> None:
    """A chore. It takes up what a crash, or an ending that was told late, left undone."""
    if is_waiting():
        hand_to_server()


def hand_to_server() -> None:
    with suppress(Busy):  # The server is stopping.
        COUNTERS.start("backlog", _work_off_gently)


def _work_off_gently() -> None:
    worker = Worker()
    while _rest() and is_waiting():
        if worker.is_relieved():
            time.sleep(0.5)
        else:
            worker.take_a_step(_rest)
    worker.sign_out()


def _rest() -> bool:
    """False if the server is stopping, and waits for us."""
    time.sleep(REST_SECONDS)
    return threading.main_thread().is_alive()


def _do_a_little() -> bool:
    """False if only players are left to count."""
    if ratings.correct_next() is not None:
        return True
    rebuild = Rebuild.objects.order_by("part").first()
    if rebuild is None:
        return False
    if (last := _NEXT[rebuild.part](rebuild.after)) is None:
        rebuild.delete()
    else:
        rebuild.after = str(last)
        rebuild.save()
    return True


def _next_board(after: str) -> str | None:
    if board := places.board_after(after):
        places.take_census(board)
    return board


def _next_results(after: str) -> int | None:
    return ratings.doubt_after(int(after or 0))


def _next_players(after: str) -> int | None:
    later = User.objects.filter(pk__gt=int(after or 0)).order_by("pk")
    ids = list(later.values_list("pk", flat=True)[:PLAYERS_MARKED_AT_A_TIME])
    StalePlayer.mark(ids)
    return max(ids, default=None)


_NEXT: dict[int, Callable[[str], str | int | None]] = {
    Rebuild.Part.BOARDS: _next_board,
    Rebuild.Part.RESULTS: _next_results,
    Rebuild.Part.PLAYERS: _next_players,
}
