"""The card sprite is complete, self-contained and fit for a strict content security policy."""

import gzip
from pathlib import Path
from xml.etree import ElementTree

import pytest

DECK = Path(__file__).resolve().parents[2] / "static" / "art" / "deck.svg"
SVG = "{http://www.w3.org/2000/svg}"
SUITS = "SHDC"
CARDS = [rank + suit for suit in SUITS for rank in "A23456789TJQK"]


@pytest.fixture(scope="module")
def sprite():
    return ElementTree.parse(DECK).getroot()


@pytest.fixture(scope="module")
def symbols(sprite):
    return {symbol.get("id"): symbol for symbol in sprite.iter(SVG + "symbol")}


def references(element):
    return [use.get("href") for use in element.iter(SVG + "use")]


def test_every_symbol_exists_at_its_size(symbols):
    expected = dict.fromkeys([*CARDS, "back"], "0 0 100 140")
    expected |= dict.fromkeys(["logo", *(f"suit-{suit}" for suit in SUITS)], "0 0 100 100")
    assert {name: symbol.get("viewBox") for name, symbol in symbols.items()} == expected


def test_every_reference_resolves_to_one_element_of_the_sprite(sprite):
    targets = ["#" + element.get("id") for element in sprite.iter() if element.get("id")]
    assert len(targets) == len(set(targets))
    assert set(references(sprite)) <= set(targets)


def test_every_card_shows_its_own_index_and_colour(symbols):
    for card in CARDS:
        rank, suit = card
        assert references(symbols[card])[:3] == [
            "#paper",
            f"#rank-{rank}",
            f"#index-{suit}",
        ]
        assert symbols[card].get("color").startswith(f"var(--suit-{suit.lower()},"), card


def test_number_cards_have_the_right_pips(symbols):
    for suit in SUITS:
        for count, rank in enumerate("23456789T", start=2):
            pips = [ref for ref in references(symbols[rank + suit]) if ref.startswith("#pip-")]
            assert [pip.removesuffix("-big") for pip in pips] == [f"#pip-{suit}"] * count


def test_every_card_has_its_own_large_index_which_is_hidden_unless_asked_for(symbols):
    for rank, suit in CARDS:
        large = symbols[rank + suit][-1]
        assert large.get("display") == "var(--large-index, none)"
        assert references(large)[:2] == [f"#large-{suit}", f"#large-{rank}"]


def test_no_styles_scripts_or_outside_references(sprite):
    allowed = {SVG + tag for tag in ("svg", "defs", "symbol", "g", "use", "path", "rect", "circle")}
    for element in sprite.iter():
        assert element.tag in allowed
        for name, value in element.attrib.items():
            assert name != "style"
            assert not name.startswith("on")
            assert "url(" not in value
            if name.endswith("href"):
                assert value.startswith("#")


def test_sprite_stays_small():
    source = DECK.read_bytes()
    assert len(source) < 55_000
    assert len(gzip.compress(source)) < 12_000
