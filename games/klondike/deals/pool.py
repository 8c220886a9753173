"""Keeps winnable deals ready in the database, so that dealing one is instant."""

import threading
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.db import transaction

from games import store
from games.ai.klondike.grading import Grade, grade_deal
from games.engine.cards import Cards, read_cards, write_cards
from games.engine.klondike.rules import PRESETS, Rules
from games.klondike.models import PooledDeal
from games.klondike.solving.solver_cache import SOLVERS
from games.shuffle import shuffled_pack
from games.workers import Busy, Crew

SECONDS_TO_PROVE = 1.0
"""A shuffle that takes longer than this to prove winnable is passed over."""
TRIES_AT_A_TIME = 200
"""Under the strictest rules some grades are so rare that filling up could take for ever."""
SECONDS_A_PLAYER_WAITS = 4.0

DEALERS = Crew("dealer", size=1, backlog=16, niceness=19)
# A request that waits holds one of the few threads that serve pages.
_may_wait = threading.BoundedSemaphore(2)


class Deal(NamedTuple):
    pack: Cards
    grade: Grade


def rules_key(rules: Rules) -> str:
    return f"{rules.draw}/{rules.passes or 0}/{rules.take_back:d}"


def take(rules: Rules, wanted: Grade) -> Deal | None:
    """A winnable deal that nobody else will get: of this grade if it can be had in time.

    Call this outside a transaction, since on a new site it waits for the solver.
    """
    deal = _claim(rules, wanted)
    if deal is None:
        _wait_for(rules, wanted)
        nearest = sorted(Grade, key=lambda g: abs(list(Grade).index(g) - list(Grade).index(wanted)))
        deal = next(filter(None, (_claim(rules, grade) for grade in nearest)), None)
    transaction.on_commit(partial(restock, rules))
    return deal


def has_ready(rules: Rules, grade: Grade) -> bool:
    return _stock(rules)[grade] > 0


def restock(rules: Rules) -> None:
    if settings.DEAL_POOL_SIZE:
        with suppress(Busy):
            DEALERS.start(rules, partial(_fill, rules))


def restock_presets() -> None:
    """Other rules are stocked once somebody plays by them."""
    for preset in ("relaxed-1", *PRESETS):
        restock(PRESETS[preset])


def _claim(rules: Rules, grade: Grade) -> Deal | None:
    ready = PooledDeal.objects.filter(rules=rules_key(rules), grade=grade)
    while found := ready.first():
        with store.writing():
            # Of two players who found the same row, one deletes it.
            if ready.filter(pk=found.pk).delete()[0]:
                return Deal(read_cards(found.pack), grade)
    return None


def _wait_for(rules: Rules, wanted: Grade) -> None:
    deadline = time.monotonic() + SECONDS_A_PLAYER_WAITS

    def search() -> None:
        while time.monotonic() < deadline and _try_a_shuffle(SOLVERS, rules, wanted) != wanted:
            pass

    if _may_wait.acquire(blocking=False):
        try:
            with suppress(Busy, TimeoutError):
                SOLVERS.start(object(), search).result(SECONDS_A_PLAYER_WAITS)
        finally:
            _may_wait.release()


def _fill(rules: Rules) -> None:
    for _ in range(TRIES_AT_A_TIME):
        stock = _stock(rules)
        if all(stock[grade] >= settings.DEAL_POOL_SIZE for grade in Grade):
            return
        _try_a_shuffle(DEALERS, rules)


def _try_a_shuffle(crew: Crew, rules: Rules, wanted: Grade | None = None) -> Grade | None:
    pack = shuffled_pack()
    grade = crew.compute(grade_deal, rules, pack, SECONDS_TO_PROVE)
    if grade and (grade == wanted or _stock(rules)[grade] < max(settings.DEAL_POOL_SIZE, 1)):
        with store.writing():
            PooledDeal.objects.create(rules=rules_key(rules), grade=grade, pack=write_cards(pack))
    return grade


def _stock(rules: Rules) -> Counter[str]:
    ready = PooledDeal.objects.filter(rules=rules_key(rules))
    return Counter(ready.values_list("grade", flat=True))
