import json
import re
from pathlib import Path

import pytest

from games.engine.cards import parse_card
from games.engine.fields import MAX_MOVES, BadMove
from games.engine.malformed import Malformed
from games.engine.records import parse_record, replay
from tests.games.engine.records import ALL_FOURS, FOR_TWO, KLONDIKE

[PACK] = ALL_FOURS["packs"]


@pytest.mark.parametrize("text", ["TH", "th", "10H", "10h", "10♥", "T♡", "10♥\ufe0f", " 10 h "])
def test_a_card_is_read_as_people_type_it(text):
    assert str(parse_card(text)) == "TH"


@pytest.mark.parametrize("text", ["", "H", "1H", "11H", "HT", "THH", "TX", 10, None])
def test_anything_else_is_not_a_card(text):
    with pytest.raises(Malformed, match="is not a card"):
        parse_card(text)


@pytest.mark.parametrize("record", [KLONDIKE, ALL_FOURS], ids=["klondike", "allfours"])
def test_lower_case_suit_signs_and_unknown_keys_change_no_answer(record):
    signs = str.maketrans({"S": "♠", "H": "♥", "C": "♣", "D": "♦", "T": "10"})
    assert replay(json.loads(json.dumps(record).lower())) == replay(record)
    assert replay(json.loads(json.dumps(record).translate(signs))) == replay(record)
    assert replay({**record, "note": {"by": ["me"]}}) == replay(record)


def test_an_option_left_out_is_as_in_the_first_preset():
    assert parse_record({**KLONDIKE, "rules": {"draw": 3, "passes": 3}}).rules.preset == "classic-3"
    assert parse_record({**ALL_FOURS, "rules": {}}).rules.preset == "classic"


@pytest.mark.parametrize("rules", ["club", {"target": 7}, None])
def test_a_record_that_gives_no_number_of_players_is_for_four_and_is_written_so(rules):
    record = parse_record({**ALL_FOURS, "rules": rules})
    assert record.rules.players == 4
    assert "players" not in record.to_json()["rules"]


def test_a_record_for_two_says_so_even_under_a_preset():
    assert FOR_TWO["rules"]["players"] == 2
    assert parse_record(FOR_TWO).rules.preset == "classic"


def test_options_may_be_saved_as_text_or_with_a_decimal_point():
    rules = {"draw": 3.0, "passes": "null", "take_back": "TRUE"}
    assert parse_record({**KLONDIKE, "rules": rules}).rules.preset == "relaxed-3"


@pytest.mark.parametrize(
    ("record", "words"),
    [
        ({}, 'The record has no "game".'),
        ({"game": "whist"}, '"game" must be "klondike" or "allfours", not "whist".'),
        ({**KLONDIKE, "rules": "club"}, 'There are no rules called "club". Choose from classic-1'),
        ({**KLONDIKE, "rules": {"draw": 2}}, "The option draw cannot be 2. Choose from 1, 3."),
        ({**KLONDIKE, "rules": {"draw": True}}, "The option draw cannot be true."),
        ({**KLONDIKE, "stock": KLONDIKE["stock"][:-1]}, "The pack lacks KD."),
        ({**KLONDIKE, "tableau": KLONDIKE["tableau"][::-1]}, "not [7, 6, 5, 4, 3, 2, 1]."),
        ({**KLONDIKE, "moves": "draw"}, '"moves" needs a list where it has "draw".'),
        ({**KLONDIKE, "moves": ["draw"] * (MAX_MOVES + 1)}, "at most 10000 moves."),
        ({**ALL_FOURS, "dealer": 4}, '"dealer" needs a whole number from 0 to 3, not 4.'),
        ({**FOR_TWO, "dealer": 2}, '"dealer" needs a whole number from 0 to 1, not 2.'),
        ({**FOR_TWO, "rules": {"players": 3}}, "The option players cannot be 3. Choose from 4, 2."),
        ({**ALL_FOURS, "score": [14, 0]}, '"score" needs a whole number from 0 to 13, not 14.'),
        ({**ALL_FOURS, "score": [1]}, '"score" needs two numbers, one for each team.'),
        (
            {**ALL_FOURS, "packs": [PACK, [*PACK[:-1], "AS"]]},
            "Pack 2: The pack has more than one AS, and lacks KD.",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_record_is_told_what_is_wrong(record, words):
    with pytest.raises(Malformed, match=re.escape(words)):
        replay(record)


def test_the_first_move_at_fault_is_the_one_reported():
    with pytest.raises(BadMove, match="Draw the rest of the stock") as refused:
        replay({**KLONDIKE, "moves": ["draw", "recycle", "nonsense"]})
    assert refused.value.number == 2


def test_all_fours_waits_when_a_deal_is_due_and_no_pack_is_left():
    waiting = replay({**ALL_FOURS, "packs": [], "moves": []})
    assert (waiting["status"], waiting["turn"], waiting["legal"]) == ("playing", None, [])
    with pytest.raises(BadMove, match="the record has no pack left"):
        replay({**ALL_FOURS, "packs": []})


def test_the_records_in_the_docs_get_the_answers_that_the_docs_show():
    page = (Path(__file__).parents[3] / "docs" / "records.md").read_text(encoding="utf-8")
    klondike, allfours, answers, *_ = re.findall(r"```json\n(.*?)```", page, re.DOTALL)
    assert [{"ok": True, **replay(json.loads(record))} for record in (klondike, allfours)] == [
        json.loads(line) for line in answers.splitlines()
    ]
