"""`make lint` checks the real catalogues. These show that the check finds each kind of fault."""

import pytest
from babel.messages import Catalog

from tests.catalogues.faults import in_catalogue

WON = "<b>%(name)s</b> won."
CARDS = ("%(count)s card", "%(count)s cards")
BARE = ("%d card", "%d cards")


def faults(english, text, **more):
    wanted, catalogue = Catalog(), Catalog("ar")
    wanted.add(english)
    catalogue.add(more.pop("id", english), text, **more)
    return [fault.split(":")[0] for fault in in_catalogue(catalogue, wanted)]


def test_a_whole_translation_passes():
    assert faults(WON, "x <b>%(name)s</b>") == []
    assert faults(CARDS, ("none", "one", "two", *["%(count)s"] * 3)) == []


def test_missing_fuzzy_and_stale_entries_are_found():
    assert faults(WON, "") == faults(CARDS, ("",) + ("%(count)s",) * 5) == ["missing"]
    assert faults(WON, WON, flags=["fuzzy"]) == ["fuzzy"]
    assert faults(WON, "x", id="Gone") == ["stale", "missing"]
    assert faults(CARDS, CARDS) == ["not 6 plural forms"]


@pytest.mark.parametrize(
    ("english", "text"),
    [
        (WON, "%(name)s"),
        (WON, "<b>%(nom)s</b>"),
        (WON, "<b>%(name)s</b> 5%"),
        (CARDS, ("x",) * 6),
        (BARE, ("none", *["%d"] * 5)),
    ],
)
def test_placeholders_and_tags_must_match(english, text):
    assert faults(english, text) == ["placeholders or tags differ"]
