"""Whatever a parser is given, it returns a value or raises `Malformed`."""

import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.engine.allfours import moves as allfours_moves
from games.engine.allfours import rules as allfours_rules
from games.engine.cards import parse_card
from games.engine.klondike import moves as klondike_moves
from games.engine.klondike import rules as klondike_rules
from games.engine.malformed import Malformed
from games.engine.reader import Reader
from games.engine.records import replay
from tests.games.engine.records import ALL_FOURS, KLONDIKE

quick = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=75,
    suppress_health_check=[HealthCheck.too_slow],
)


def strung_from(*pieces, most=4):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


near_moves = strung_from(
    *("AS", "10", "T", "♥", "h", ">", "F", "1", "8", " ", "draw", "undo", "beg", "run"),
    *("%s", "%(x)s", "\x00", "\ud800", "ß", "²"),
)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | near_moves
junk = st.recursive(
    scalars, lambda inner: st.lists(inner) | st.dictionaries(near_moves, inner), max_leaves=5
)
near_json = strung_from(*'{}[]:,"\\ \n\r1\ufeff', '"game"', "}{", "//", "NaN", most=30)


def outcome(parse, value):
    """The value read, or None for a refusal in words that can be printed."""
    try:
        return parse(value)
    except Malformed as error:
        words = str(error)
    assert 0 < len(words.encode()) < 500
    return None


@pytest.mark.parametrize(
    "parse",
    [parse_card, klondike_moves.parse_move, allfours_moves.parse_move],
    ids=["card", "klondike", "allfours"],
)
@quick
@given(value=near_moves | junk)
def test_a_move_is_refused_or_reads_back_as_itself(parse, value):
    move = outcome(parse, value)
    assert move is None or parse(str(move)) == move


@pytest.mark.parametrize("game", [klondike_rules, allfours_rules], ids=["klondike", "allfours"])
@quick
@given(data=st.data())
def test_rules_are_refused_or_hold_only_allowed_options(game, data):
    options = st.dictionaries(st.sampled_from(list(game.CHOICES)), junk, max_size=2)
    if rules := outcome(game.parse_rules, data.draw(options | junk)):
        for name, allowed in game.CHOICES.items():
            assert repr(getattr(rules, name)) in map(repr, allowed)


@pytest.mark.parametrize("record", [KLONDIKE, ALL_FOURS], ids=["klondike", "allfours"])
@quick
@given(data=st.data())
def test_a_record_with_junk_anywhere_in_it_is_refused_or_answered(record, data):
    def spoil(value):
        if isinstance(value, list) and data.draw(st.booleans()):
            at = data.draw(st.integers(0, len(value) - 1))
            return [*value[:at], spoil(value[at]), *value[at + 1 :]]
        return data.draw(junk)

    key = data.draw(st.sampled_from(list(record)))
    answer = outcome(replay, {**record, key: spoil(record[key])})
    assert answer is None or "legal" in answer


@quick
@given(content=st.binary() | near_json.map(str.encode))
def test_any_file_gives_only_objects_and_errors(content):
    assert all(isinstance(item, dict | Malformed) for item in Reader().read(io.BytesIO(content)))


@quick
@given(line=near_json.filter(lambda text: text.strip()))
def test_no_junk_between_two_records_swallows_either(line):
    content = f"{json.dumps(KLONDIKE)}\n{line}\n{json.dumps(ALL_FOURS)}\n".encode()
    first, *_, last = Reader().read(io.BytesIO(content))
    assert (first, last) == (KLONDIKE, ALL_FOURS)
