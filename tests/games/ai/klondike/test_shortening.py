import pytest

from games.ai.klondike.bits import BIT
from games.ai.klondike.model import TO_COLUMN, Model
from games.ai.klondike.search import Search
from games.ai.klondike.shortening import shorten
from games.ai.klondike.spelling import spell_out
from games.engine.cards import parse_card
from games.engine.klondike.play import advance
from games.engine.klondike.rules import PRESETS
from tests.games.ai.klondike.referee import deal, ticking, wins
from tests.games.engine.positions import laid_out


def never():
    return False


def steps(text):
    """`QS>F` sends the queen home, and `QS>C` lays it on a column."""
    return [BIT[parse_card(w[:2])] << (0 if w[-1] == "F" else TO_COLUMN) for w in text.split()]


def shortened(game, line):
    short = shorten(Model(game.rules, game.position), steps(line), never)
    return " ".join(map(str, spell_out(game.rules, game.position, short)))


def found_line(rules, position):
    model = Model(rules, position)
    search = Search(model)
    search.run(never)
    return model, search.line


def test_a_card_that_can_go_straight_home_makes_no_detour():
    game = laid_out("QS", "KH", home="JS QH KD KC", waste="KS")
    assert "QS>2" not in shortened(game, "QS>C QS>F KH>F KS>F")


def test_cards_are_played_as_the_stock_offers_them():
    game = laid_out(stock="KS KH KD", home="QS QH QD KC", rules="relaxed-1")
    assert shortened(game, "KD>F KH>F KS>F") == "draw KS>F draw KH>F draw KD>F"


def test_a_move_on_the_table_comes_before_a_draw():
    game = laid_out("KH", stock="KS", home="QS QH KD KC")
    assert shortened(game, "KS>F KH>F") == "KH>F draw KS>F"


def test_a_line_that_does_not_win_is_refused():
    with pytest.raises(ValueError, match="winning line"):
        shortened(laid_out("KH", "KS", home="QS QH KD KC"), "KS>F")


@pytest.mark.parametrize("preset", PRESETS)
def test_a_whole_game_gets_no_longer_and_never_repeats_a_position(preset):
    rules, start = PRESETS[preset], deal(0)
    model, line = found_line(rules, start)
    moves = list(spell_out(rules, start, shorten(model, line, never)))
    assert len(moves) <= min(len(list(spell_out(rules, start, line))), 180)
    positions = [start]
    for move in moves:
        positions.append(advance(rules, positions[-1], move)[0])
    assert positions[-1].is_won
    assert len({(each.columns, each.stock, each.waste) for each in positions}) == len(positions)


@pytest.mark.parametrize("patience", [0, 30, 120])
def test_a_line_still_wins_when_time_runs_out(patience):
    rules, start, clock = PRESETS["relaxed-3"], deal(0), ticking()
    model, line = found_line(rules, start)
    line = shorten(model, line, lambda: clock() >= patience)
    assert wins(rules, start, spell_out(rules, start, line))
