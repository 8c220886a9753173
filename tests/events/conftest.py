from random import Random

import pytest

from games.shuffle import chance


@pytest.fixture(autouse=True)
def _the_same_cards(monkeypatch):
    """A chance hang jack would settle a tie that a test means to be level."""
    monkeypatch.setattr(chance, "getrandbits", Random(0).getrandbits)
