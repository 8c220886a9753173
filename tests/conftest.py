import pytest
from django.core.cache import cache

from tests.accounts.visitors import make_user


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture
def ann(db):
    return make_user("ann")


@pytest.fixture
def bob(db):
    return make_user("bob")


@pytest.fixture
def four(ann, bob):
    return [ann, bob, make_user("cal"), make_user("dee")]


@pytest.fixture
def limit(settings, monkeypatch):
    """Lowers one of our rates, and stops the throttle's clock so that no window ends mid-test."""
    monkeypatch.setattr("accounts.throttle.time", lambda: 0)

    def lower(name, times):
        settings.RATE_LIMITS = settings.RATE_LIMITS | {name: (times, 60)}

    return lower
