import pytest

from games.klondike.deals import pool
from tests.games.klondike.dealt import EASY_PACK


@pytest.fixture
def easy_dailies(monkeypatch):
    """Each day's pack is the easy one with its stock in another order."""
    cuts = iter(range(29, 52))

    def take(rules, grade):
        cut = next(cuts)
        return pool.Deal(EASY_PACK[:28] + EASY_PACK[cut:] + EASY_PACK[28:cut], grade)

    monkeypatch.setattr(pool, "take", take)
