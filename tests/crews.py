"""Stands in for a `Crew`'s threads and processes, so that a test decides when work is done."""

from concurrent.futures import Future

from games.workers import Busy


class Hands:
    """Does each job at once on the caller's thread, unless told to hold jobs back or refuse."""

    def __init__(self):
        self.is_holding = False
        self.is_busy = False
        self.held = {}
        self.thoughts = 0

    def is_working_on(self, key):
        return key in self.held

    def start(self, key, job):
        if self.is_busy:
            raise Busy("The server is thinking for many players.")
        if self.is_holding:
            self.held.setdefault(key, job)
        else:
            job()
        done = Future()
        done.set_result(None)
        return done

    def compute(self, think, *args):
        self.thoughts += 1
        return think(*args)

    def catch_up(self):
        while self.held:
            self.held.popitem()[1]()

    def stand_in_for(self, crew, monkeypatch):
        for method in ("is_working_on", "start", "compute"):
            monkeypatch.setattr(crew, method, getattr(self, method))
        return self
