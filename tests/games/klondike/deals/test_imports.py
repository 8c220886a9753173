"""Bringing a deal from elsewhere."""

import codecs
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import User
from games.engine.cards import read_cards
from games.engine.klondike.record import Record
from games.engine.klondike.rules import PRESETS
from games.engine.malformed import Malformed
from games.klondike.deals import imports
from games.models import Game, Unranked
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.boards import look
from tests.games.engine.test_reader import AROUND, CASES, FORMS, PACK
from tests.games.klondike.dealt import EASY_PACK

RULES = PRESETS["relaxed-1"]
RECORD = Record(PRESETS["classic-3"], EASY_PACK, ("AS>F", "draw")).to_json()

LAYOUT = """\
Talon: TC TS AD 4D QS 3H 3S JH TD KC 8H 8S 4S 4H KS 6D 8D 7C JD 9D 2H QD 3D AS
5C
<7H> 9H
<2D> <9S> AC
<5D> <QH> <5S> 8C
<QC> <2C> <JS> <3C> 7D
<5H> <7S> <KD> <9C> <JC> 6S
<4C> <AH> <2S> <6C> <6H> <TH> KH
"""
"""PySolFC's game 24, as the pysol-cards library prints it."""
PACK_24 = read_cards(
    "5C 7H 9H 2D 9S AC 5D QH 5S 8C QC 2C JS 3C 7D 5H 7S KD 9C JC 6S 4C AH 2S 6C 6H TH KH "
    "TC TS AD 4D QS 3H 3S JH TD KC 8H 8S 4S 4H KS 6D 8D 7C JD 9D 2H QD 3D AS"
)

SPELLINGS = {
    "a byte order mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "tens and suit signs": lambda text: text.replace("TH", "10♥").replace("AS", "A♠").encode(),
    "lower case": lambda text: text.lower().encode(),
    "a code fence": lambda text: f"```\n{text}\n```\n".encode(),
}


def bring(client, deal="", **more):
    return client.post("/klondike/import/", {"rules": "relaxed-1", "deal": deal, **more})


def upload(data):
    return SimpleUploadedFile("deal.txt", data)


def record(**changes):
    return json.dumps(RECORD | changes, indent=2)


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
@pytest.mark.parametrize("text", [record(), LAYOUT, "24"], ids=["record", "layout", "number"])
def test_a_deal_reads_the_same_however_it_was_saved(text, spell):
    clean, saved = imports.read_deal(text.encode(), RULES), imports.read_deal(spell(text), RULES)
    assert saved.replay() == clean.replay()


@pytest.mark.parametrize("text", [LAYOUT, "24", "#24", "Game #24", " 024\n"])
def test_a_pysolfc_game_is_read_from_its_layout_or_its_number(text):
    assert imports.read_deal(text.encode(), RULES) == Record(RULES, PACK_24)


def test_another_tools_deal_is_read_under_the_chosen_rules_whatever_is_around_it():
    for name, text in (FORMS | {"a record on one line": CASES["right"]}).items():
        for around in AROUND.values():
            deal = imports.read_deal(around(text).encode(), PRESETS["relaxed-3"])
            assert deal == Record(PRESETS["relaxed-3"], PACK), name


@pytest.mark.parametrize("text", ["12,345,678", "12 345 678", "1234-5678"])
def test_a_game_number_may_be_grouped(text):
    assert imports.read_deal(text.encode(), RULES) == imports.read_deal(b"12345678", RULES)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (" \n", "Paste a deal"),
        ("hello", "not a record, a game number, or a layout"),
        *((number, "no game of that number") for number in ("0", "ms0", "ms8589934592", "9" * 21)),
        (LAYOUT.replace("QH", "QS"), "more than one QS, and lacks QH"),
        (LAYOUT.replace("QH", "QX"), "QX"),
        (LAYOUT + "Foundations: H-2 C-0 D-0 S-0", "must be as dealt"),
        (record(stock=RECORD["stock"][1:]), "lacks 8S"),
        (record(moves=["draw", "2C>F"]), "Move 2"),
        (CASES["solvitaire"].replace(" piles", ""), "order of the stock is in doubt"),
        ("hello\n" * 500 + LAYOUT, "at most 500 lines of text"),
        (record()[:-40], "cut short"),
        (record() + record(), "more than one record"),
        (
            json.dumps({"game": "allfours", "rules": "classic", "dealer": 0, "packs": []}),
            "All Fours",
        ),
        (record(moves=["draw", "undo"] * 1001), "at most 2000 moves"),
    ],
    ids=lambda value: value[:30],
)
def test_a_deal_that_cannot_be_read_is_explained(text, why):
    with pytest.raises(Malformed, match=why):
        imports.read_deal(text.encode(), RULES)


def test_a_record_opens_at_its_deal_under_its_own_rules_and_unranked(ann):
    client = browser_of(ann)
    url = bring(client, file=upload(record().encode("utf-16"))).url
    assert look(client, url).cards(".foundation") == []
    stored = Game.objects.values_list("preset", "version", "unranked").get()
    assert stored == ("classic-3", 0, Unranked.IMPORTED)


@pytest.mark.parametrize("name", sorted(CASES))
def test_the_page_deals_each_case(db, client, name):
    face_up = "QS 5H 7D 6H QD KD 9H" if name == "number-32000" else "3H 7S 5D 2S 2H JC TC"
    page = page_of(client.get(bring(client, AROUND["a letter"](CASES[name])).url))
    assert [card["data-card"] for card in page.select("[data-card]")] == face_up.split()


def test_a_visitor_can_ask_whether_a_deal_can_be_won(db, client):
    assert "You can still win" in text_of(client.get(bring(client, record(), solve="on").url))


def test_a_bad_deal_is_handed_back_with_the_reason_and_makes_no_guest(db, client):
    response = bring(client, "Talon: AS")
    assert (response.status_code, page_of(response).textarea.text) == (400, "Talon: AS")
    assert page_of(response).select("form [role=alert]")
    assert not User.objects.exists()


@pytest.mark.parametrize(("kilobytes", "status"), [(129, 400), (300, 413)])
def test_a_large_upload_is_refused(db, client, kilobytes, status):
    response = bring(client, file=upload(b" " * 1024 * kilobytes))
    assert response.status_code == status
    assert "KB" in text_of(response)


def test_the_limits_are_stated(db, client):
    assert "128 KB and 2000 moves" in text_of(client.get("/klondike/import/"))
