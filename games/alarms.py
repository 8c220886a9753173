"""The times at which a process's clock must wake. Any thread may add one."""

import heapq
import threading
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone


class Alarm(NamedTuple):
    moment: datetime
    is_for_a_game: bool


class Alarms:
    def __init__(self) -> None:
        self._set: list[Alarm] = []
        self._changed = threading.Condition()

    def add(self, alarm: Alarm) -> None:
        with self._changed:
            heapq.heappush(self._set, alarm)
            if self._set[0] is alarm:
                self._changed.notify()

    def wait(self, seconds: float) -> list[Alarm]:
        """Sleep for at most so long, and give those that have rung. It may return early."""
        with self._changed:
            if self._set:
                seconds = min(seconds, (self._set[0].moment - timezone.now()).total_seconds())
            if seconds > 0:
                self._changed.wait(seconds)
            now, rung = timezone.now(), []
            while self._set and self._set[0].moment <= now:
                rung.append(heapq.heappop(self._set))
            return rung
