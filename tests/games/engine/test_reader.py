"""Deals as other tools write them, with the text that people copy around them."""

import io
import json
import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from games.engine.klondike.rules import PRESETS
from games.engine.malformed import Malformed
from games.engine.reader import Reader
from games.engine.records import parse_record
from tests.games.engine.records import ALL_FOURS
from tests.games.engine.test_files import RECORD, TWO_RECORDS

CASES = {
    file.stem: file.read_text() for file in (Path(__file__).parents[2] / "cases/deals").iterdir()
}
RIGHT = json.loads(CASES["right"])
PACK = parse_record(RIGHT).pack
THEIRS = json.loads(CASES["solvitaire"])
DECK = CASES["deck-string"].strip()
LAYOUT = CASES["titled"].partition("\n")[2]
TALON, *COLUMNS = LAYOUT.splitlines()
NUMBERED_PILES = "\n".join(
    [" 0: "]
    + [
        f" {number}: {column[-1]} " + "".join(f"-{card}" for card in column[-2::-1])
        for number, column in enumerate(RIGHT["tableau"], 1)
    ]
    + [" 8: " + " ".join(RIGHT["stock"]), " 9: ", "10: ", "Minimum Moves Needed: 85"]
)
FORMS = {
    **{name: text for name, text in CASES.items() if name not in ("right", "number-32000")},
    "a pretty record": json.dumps(RIGHT, indent=2),
    "lonelybot's lines": CASES["solvitaire"].replace("[[", "[\n[").replace("], [", "],\n["),
    "a wrapped deck string": textwrap.fill(DECK, 72),
    "a spaced deck string": " ".join(textwrap.wrap(DECK, 3)),
    "a labelled deck string": f"Deal 1\nDeck: {DECK}",
    "a labelled and wrapped deck string": textwrap.fill(f"Deal: {DECK}", 72),
    "a deck string in a command": f"$ KlondikeSolver /D {DECK}",
    "a command and its output": f"$ KlondikeSolver /D {DECK} /O 1\n{CASES['arrows']}",
    "a wrapped talon": "\n".join([textwrap.fill(TALON, 60), *COLUMNS]),
    "the talon last": "\n".join([*COLUMNS, TALON]),
    "the longest column first": "\n".join([TALON, *COLUMNS[::-1]]),
    "no marks": LAYOUT.replace("<", "").replace(">", ""),
    "escaped for the web": CASES["face-up-first"].replace("<", "&lt;").replace(">", "&gt;"),
    "numbered piles": NUMBERED_PILES,
    "labelled columns": "\n".join(
        [TALON, *(f"Tableau pile {number}: {cards}" for number, cards in enumerate(COLUMNS, 1))]
    ),
    "a layout in a sentence": f"Try this one: {LAYOUT.strip()}.",
    "a layout in quotes": f'"{LAYOUT.strip()}"',
    "JSON in a sentence": f"Can {CASES['solvitaire'].strip()} be won?",
}
AROUND = {
    "nothing": lambda text: text,
    "a title and a verdict": lambda text: f"Sunday (hard!)\n\n{text}\nSolvable in 93 moves",
    "a letter": lambda text: f"Hi,\ntry this as well:\n{text}\n\nBest first move: AS\n-- \nAnn",
    "a fence": lambda text: f"## Stuck\n```text\n{text}\n```\n",
    "quoting": lambda text: "Ann wrote:\n" + textwrap.indent(text, "> > ", lambda line: True),
    "a forum's tags": lambda text: f"[code]{text.strip()}[/code]",
    "a page's tags": lambda text: f"<pre><code>{text.strip()}</code></pre>",
    "a solution": lambda text: f"{text}\nSolved in 93 moves.\nAS 2S 3S\nKH QS",
    "a word on the rules": lambda text: f"Stock: draw three\n{text}",
    "a move above": lambda text: f"First move: AS\n{text}",
    "colours": lambda text: "\n".join(f"\x1b[32m{line}\x1b[0m" for line in text.splitlines()),
    "a prompt": lambda text: f"[ann@home ~]$ cat deal\n{text}\n[ann@home ~]$ ",
    "indents and CRLF": lambda text: textwrap.indent(text, "    ").replace("\n", "\r\n"),
}


def read(text, rules=None):
    return list(Reader(rules).read(io.BytesIO(text.encode())))


def packs(text):
    """Each deal's cards, or the words of its error."""
    found = []
    for item in read(text):
        try:
            found.append(str(item) if isinstance(item, Malformed) else parse_record(item).pack)
        except Malformed as error:
            found.append(str(error))
    return found


def renamed(**changes):
    data = {"game": "klondike", "tableau": THEIRS["tableau piles"], "stock": THEIRS["stock"]}
    return json.dumps(data | changes)


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_deal_whatever_is_around_it(form):
    for name, around in AROUND.items():
        assert packs(around(FORMS[form])) == [PACK], name


@pytest.mark.parametrize("ticks", ["`", "```"])
def test_backticks_may_touch_a_deal(ticks):
    for text in (LAYOUT, DECK, CASES["arrows"], CASES["right"], FORMS["a pretty record"]):
        assert packs(ticks + text.strip() + ticks) == [PACK]
    assert read(f"{ticks}Game 24{ticks}") == read("24")


def test_a_number_in_a_sentence_is_a_deal_only_if_it_is_pysols_and_the_only_one():
    assert read("Hi,\nis PySolFC game #32000 winnable?\nAnn") == read("32000")
    assert packs(f"From PySolFC, game 24 I think\n{LAYOUT}As PySolFC game 25 is") == [PACK]
    for text in ("Is game 32000 winnable?", "PySolFC game 24 or game 25?"):
        [error] = packs(text)
        assert "Line 1 is not a record" in error


def test_deals_in_different_forms_may_follow_one_another():
    names = ["arrows", "arrows", "titled", "face-up-first", "deck-string", "solvitaire", "right"]
    assert packs("".join(CASES[name].rstrip() + "\n" for name in names)) == [PACK] * 7


def test_game_32000_is_the_first_from_pysolfcs_own_generator():
    for name, around in AROUND.items():
        [deal] = read(around(CASES["number-32000"]))
        assert " ".join(column[-1] for column in deal["tableau"]) == "QS 5H 7D 6H QD KD 9H", name


@pytest.mark.parametrize("number", ["1", "31999", "32001", "9" * 20, "ms32000", "ms8589934591"])
def test_other_games_are_as_pysol_cards_deals_them(number):
    deals = RandomBase.DEALS_MS if "ms" in number else RandomBase.DEALS_PYSOLFC
    game = Game("klondike", int(number.removeprefix("ms")), deals)
    assert read(number) == read(game.calc_layout_string(CardRenderer(True)))


def test_the_end_of_a_broken_deck_string_does_not_pass_for_a_game_number():
    found = read(f"$ solver {DECK[:150]}\n{DECK[150:]}")
    assert [isinstance(item, Malformed) for item in found] == [True, True]


def test_a_number_above_a_deal_is_its_title_and_numbers_alone_are_deals():
    assert packs(f"Game 24\n{LAYOUT}Game 25\n{LAYOUT}") == [PACK, PACK]
    assert read("24\n25\n") == read("24") + read("25")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (renamed(), "lower-case hidden cards"),
        (renamed(tableau=RIGHT["tableau"], foundation=[[]] * 4), '"foundation" is Solvitaire'),
        (CASES["solvitaire"].replace(" piles", ""), '"first_drawn": "QD" if the stock is as Solv'),
        (renamed(first_drawn="AC"), "an end of the stock: QH or QD"),
        (json.dumps(THEIRS | {"waste": ["AS"]}), "must be as dealt"),
        (CASES["arrows"].replace("==> QD", "QD ==>"), "must be as dealt"),
        (CASES["face-up-first"].replace("7S <7H>", "<7H> 7S"), "Column 2 leaves it in doubt"),
        (LAYOUT.replace("<KH> 5D", "5D <KH>"), "Column 3 leaves it in doubt"),
        ("\n".join(COLUMNS), 'no line that starts "Talon:"'),
        (LAYOUT.replace("7S", "7X"), '"7X" is not a card'),
        (DECK[1:], "156 digits, not 155"),
        ("143" + DECK[3:], "Card 1 of the deck string is 143"),
        ("073" + DECK[3:], "more than one 7H, and lacks 3H"),
        (f"$ solver {DECK[:150]}\n{DECK[150:]}"[:-6], "Line 1 is not a record"),
        ("AS", "Line 1 is not a record"),
    ],
    ids=lambda text: text[:20],
)
def test_a_deal_that_is_wrong_or_in_doubt_gets_one_error_that_says_why(text, why):
    [error] = packs(text)
    assert why in error


def test_naming_the_first_card_drawn_settles_the_order_of_the_stock():
    assert packs(renamed(first_drawn="QD")) == [PACK]
    assert packs(renamed(first_drawn="qd", stock=RIGHT["stock"])) == [PACK]


def test_a_record_of_ours_is_not_doubted_for_being_in_lower_case_or_having_moves():
    assert packs(CASES["right"].lower()) == [PACK]
    assert packs(renamed(stock=RIGHT["stock"], moves=["draw"])) == [PACK]


@pytest.mark.parametrize("layout", TWO_RECORDS)
def test_records_are_still_found_however_they_are_laid_out(layout):
    assert read(TWO_RECORDS[layout]) == [RECORD, RECORD]


@pytest.mark.parametrize("bad", ["hello", "42", "AS", "null", "[1, 2]", "}"])
def test_in_json_lines_every_line_is_answered(bad):
    found = packs(f"{bad}\n{json.dumps(RIGHT)}\n{bad}\n{json.dumps(RIGHT)}\n{bad}")
    assert found[1::2] == [PACK, PACK]
    assert [error[:6] for error in found[::2]] == ["Line 1", "Line 3", "Line 5"]


def test_rules_are_given_only_to_klondike_deals_that_have_none():
    bare = {key: value for key, value in RIGHT.items() if key != "rules"}
    text = "\n".join([DECK, *map(json.dumps, [THEIRS, bare, RIGHT, ALL_FOURS])])
    own = ["relaxed-3", ALL_FOURS.get("rules")]
    assert [deal.get("rules") for deal in read(text)] == ["relaxed-1", "relaxed-1", None, *own]
    assert [deal.get("rules") for deal in read(text, PRESETS["classic-3"])] == [
        *["classic-3"] * 3,
        *own,
    ]


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(st.sampled_from(list(FORMS.values())), st.data())
def test_a_damaged_deal_is_refused_or_still_the_same_deal(text, data):
    at = data.draw(st.integers(0, len(text)))
    damaged = text[:at] + data.draw(st.sampled_from(["", *'\n <>:{["-'])) + text[at + 1 :]
    assert all(isinstance(found, str) or found == PACK for found in packs(damaged))
