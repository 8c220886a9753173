"""The free hint."""

from dataclasses import replace
from random import Random

import pytest

from games.ai.klondike.hints import hints
from games.engine.cards import PACK
from games.engine.klondike.game import Klondike
from games.engine.klondike.recall import recall_of
from games.engine.klondike.rules import PRESETS
from games.engine.klondike.sight import sight_of
from tests.games.engine.positions import after, laid_out


def hinted(game):
    return [str(hint.move) for hint in hints(recall_of(game))]


def on_show(game):
    sight = sight_of(game)
    return {*sight.waste_shown, *(card for column in sight.columns for card in column.up)}


def test_an_ace_comes_first_then_the_deepest_column_then_the_waste_then_a_draw():
    game = laid_out("2C | 8H", "3C 4C | 8D", "9S", "AS", "KD", waste="QS", stock="5D")
    assert hinted(game) == ["AS>F", "8D>3", "8H>3", "QS>5", "draw"]


def test_a_move_that_gains_nothing_is_no_hint():
    assert hinted(laid_out("9S 8H", "9C", "KD")) == []


def test_a_column_is_emptied_only_for_a_king():
    full = ["8H", "9S", "5C", "5S", "5D", "5H"]
    assert hinted(laid_out(*full, "2C | JD")) == []
    [hint] = hints(recall_of(laid_out(*full, "2C | KD")))
    assert (str(hint.move), str(hint.leads_to)) == ("8H>2", "KD>1")


def test_a_card_is_taken_back_if_that_turns_one_up():
    game = laid_out("6S", "9D | 4C", home="5H", rules="relaxed-1")
    assert (hinted(game), hinted(after(game, "5H>1"))) == (["5H>1"], ["4C>1"])


@pytest.mark.parametrize("rules", ["relaxed-1", "relaxed-3", "classic-3"])
def test_drawing_is_hinted_until_the_stock_is_known_to_be_useless(rules):
    game = laid_out("9S", stock="3C 4C 5C", rules=rules)
    assert hinted(game) == ["draw"]
    assert hinted(after(game, "draw " * (3 // game.rules.draw))) == []


def test_a_card_seen_in_the_stock_is_worth_another_pass():
    assert hinted(after(laid_out("9S", stock="8H 4C", rules="relaxed-1"), "draw draw")) == [
        "recycle"
    ]


@pytest.mark.parametrize("preset", PRESETS)
def test_changing_the_unseen_cards_never_changes_a_hint(preset):
    chance = Random(preset)
    for _ in range(2):
        game = Klondike.deal(PRESETS[preset], tuple(chance.sample(PACK, 52)))
        seen = on_show(game)
        for _ in range(70):
            unseen = [card for card in PACK if card not in seen]
            swaps = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
            assert hints(recall_of(with_swapped(game, swaps))) == hints(recall_of(game))
            if not (legal := game.legal_moves()):
                break
            game = game.play(chance.choice(legal))
            seen |= on_show(game)


def with_swapped(game, swaps):
    def swap(cards):
        return tuple(swaps.get(card, card) for card in cards)

    old = game.position
    columns = tuple(column._replace(down=swap(column.down)) for column in old.columns)
    new = replace(old, columns=columns, stock=swap(old.stock), waste=swap(old.waste))
    return replace(game, position=new)


def followed(game):
    for _ in range(600):
        if not (found := hints(recall_of(game))):
            return game
        game = game.play(found[0].move)
    raise AssertionError("The hints went in a circle")


@pytest.mark.parametrize("preset", PRESETS)
def test_following_hints_comes_to_an_end_and_can_win(preset):
    packs = [tuple(Random(seed).sample(PACK, 52)) for seed in range(2)]
    ends = [followed(Klondike.deal(PRESETS[preset], pack)) for pack in packs]
    assert any(end.is_won for end in ends) or preset != "relaxed-1"
