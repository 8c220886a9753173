import gc
import sys
import weakref

import pytest

from cardsite.server import garbage


class Knot:
    def __init__(self):
        self.end = self


@pytest.fixture
def old_garbage(monkeypatch):
    """A weak reference to a cycle that lived long enough to leave the young generation."""
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 1000)
    thresholds = gc.get_threshold()
    garbage.take_charge()
    knot = Knot()
    gc.collect()
    reference = weakref.ref(knot)
    del knot
    yield reference
    gc.set_threshold(*thresholds)
    gc.unfreeze()


def test_old_garbage_waits_until_memory_has_grown(old_garbage, monkeypatch):
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 1400)
    garbage.collect_if_grown()
    assert old_garbage()
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 1600)
    garbage.collect_if_grown()
    assert not old_garbage()


def test_young_garbage_goes_at_once(old_garbage):
    young = weakref.ref(Knot())
    for _ in range(5000):
        Knot()
    assert not young()
