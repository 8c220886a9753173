import time
from itertools import cycle
from random import Random, SystemRandom

import pytest
from django.core.cache import caches
from django.utils import translation

from accounts import site
from accounts.models import SiteDetails
from games.ai.klondike.grading import Grade
from games.allfours.coach import coaching
from games.allfours.play import auto_moves
from games.klondike.deals import pool
from games.klondike.solving import solver_cache
from tests import pseudo_language
from tests.accounts.visitors import make_user
from tests.crews import Hands


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & {
            *item.fixturenames
        }:
            item.add_marker("database")


@pytest.fixture(autouse=True)
def _the_same_luck(request, monkeypatch):
    """Each run of a test gets the same shuffles, draws, ids and tokens, except from a server."""
    seeded = Random(request.node.nodeid)
    for name in ("getrandbits", "randbytes", "random"):
        monkeypatch.setattr(SystemRandom, name, getattr(seeded, name))


@pytest.fixture(autouse=True)
def _not_across_midnight():
    """Dailies and boards turn over at 00:00 UTC, on a real server's clock too."""
    if (left := -time.time() % (24 * 3600)) < 30:
        time.sleep(left)


@pytest.fixture(autouse=True)
def _empty_caches():
    """They hold the rate limits' counts and the solver's answers."""
    for cache in caches.all():
        cache.clear()
    site.remember(SiteDetails())  # As on a running site, no page has to read them.


@pytest.fixture(autouse=True)
def _back_to_english():
    """The test client leaves its last request's language active."""
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def _nobody_wanders_off(monkeypatch):
    """Whoever has come to a table stays until a test sends them away, however slow the machine."""
    monkeypatch.setattr("accounts.presence._PRESENT_SECONDS", 3600)


@pytest.fixture(autouse=True)
def solvers(monkeypatch):
    """A review is judged in one turn, however slow the machine."""
    monkeypatch.setattr("games.klondike.solving.coach_cache.SECONDS_AT_A_TIME", 3600)
    hands = Hands().stand_in_for(solver_cache.SOLVERS, monkeypatch)
    return hands.stand_in_for(solver_cache.REVIEWERS, monkeypatch)


@pytest.fixture(autouse=True)
def dealers(monkeypatch):
    """Shuffles are given each grade in turn, since proving one winnable can take a second."""
    grades = cycle(Grade)
    monkeypatch.setattr(pool, "grade_deal", lambda *_: next(grades))
    return Hands().stand_in_for(pool.DEALERS, monkeypatch)


@pytest.fixture(autouse=True)
def experts(monkeypatch):
    return Hands().stand_in_for(auto_moves.EXPERTS, monkeypatch)


@pytest.fixture(autouse=True)
def coaches(monkeypatch):
    hands = Hands().stand_in_for(coaching.HINTS, monkeypatch)
    return hands.stand_in_for(coaching.REVIEWS, monkeypatch)


@pytest.fixture
def pseudo(settings):
    """Offers the pseudo-language, and gives its code."""
    settings.LOCALE_PATHS = [pseudo_language.folder(), *settings.LOCALE_PATHS]
    settings.LANGUAGES = pseudo_language.LANGUAGES
    return pseudo_language.CODE


@pytest.fixture
def ann(db):
    return make_user("ann")


@pytest.fixture
def bob(db):
    return make_user("bob")


@pytest.fixture
def cal(db):
    return make_user("cal")


@pytest.fixture
def four(ann, bob, cal):
    return [ann, bob, cal, make_user("dee")]


@pytest.fixture
def limit(settings, monkeypatch):
    """Lowers one of our rates, and stops the throttle's clock so that no window ends mid-test."""
    monkeypatch.setattr("accounts.throttle.time", lambda: 0)

    def lower(name, times):
        settings.RATE_LIMITS = settings.RATE_LIMITS | {name: (times, 60)}

    return lower
