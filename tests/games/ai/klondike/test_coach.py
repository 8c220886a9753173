from dataclasses import replace
from random import Random

import pytest

from games.ai.klondike.coach import choosing, guessing, judging
from games.ai.klondike.coach.advice import Aim, best_move
from games.ai.klondike.coach.judging import chance_of_winning, judge
from games.ai.klondike.warm_up import warm_up
from games.engine.cards import PACK
from games.engine.klondike.game import Klondike
from games.engine.klondike.moves import Action, Transfer, parse_move
from games.engine.klondike.position import Column
from games.engine.klondike.recall import recall_of
from games.engine.klondike.rules import PRESETS
from tests.games.ai.klondike.referee import EVERY_RULES, deal, late_position_of_a_deal
from tests.games.engine.positions import cards, laid_out


@pytest.fixture
def hasty(monkeypatch):
    """With so few guesses it changes its mind often, which is what could make it circle."""
    monkeypatch.setattr(choosing, "TRIES_A_ROUND", 8)
    monkeypatch.setattr(choosing, "NEAREST_PLANS", 3)
    monkeypatch.setattr(choosing, "STATES_FOR_MORE_PLANS", 10)
    monkeypatch.setattr(choosing, "STATES_FOR_ANY_PLAN", 200)
    monkeypatch.setattr(choosing, "STEPS_TO_SCORE", 100)
    monkeypatch.setattr(choosing, "REVISIONS", 0)
    monkeypatch.setattr(choosing, "SUGGESTIONS", range(1))


def unseen_in(game, known):
    shown = {*known.talon}
    talon = [card for card in game.position.waste + game.position.stock if card not in shown]
    return [*talon, *(card for down, _ in game.position.columns for card in down)]


def with_other_unseen_cards(game, chance):
    unseen = unseen_in(game, recall_of(game))
    other = dict(zip(PACK, PACK, strict=True))
    other.update(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
    at = game.position
    columns = tuple(Column(tuple(map(other.get, down)), up) for down, up in at.columns)
    stock, waste = (tuple(map(other.get, pile)) for pile in (at.stock, at.waste))
    return replace(game, position=replace(at, columns=columns, stock=stock, waste=waste))


def follow(game):
    """Yields each position with its advice, and holds the advice to what its aim says."""
    met = set()
    while advice := best_move(known := recall_of(game)):
        here = game.position if game.rules.passes else replace(game.position, recycles=0)
        assert (here, known[1:]) not in met
        met.add((here, known[1:]))
        yield game, advice
        unseen, ahead = unseen_in(game, known), game
        for move in advice.plan:
            assert len(unseen) <= 1 or not (isinstance(move, Transfer) and move.card in unseen)
            ahead = ahead.play(move)
        if advice.aim is Aim.TURN_UP:
            assert ahead.done.last(1)[0].turned_up
        game = game.play(advice.move)
    yield game, None


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_following_it_is_legal_and_comes_to_an_end(rules, hasty):
    chance = Random(str(rules))
    for position in [
        deal(chance.random()),
        *(late_position_of_a_deal(rules, chance) for _ in range(5)),
    ]:
        *steps, (end, _) = follow(Klondike(rules, position))
        assert end.is_won or all(advice.aim is not Aim.WIN for _, advice in steps)
        for move in end.legal_moves():
            assert not end.play(move).done.last(1)[0].turned_up


@pytest.mark.parametrize("preset", PRESETS)
def test_changing_the_unseen_cards_never_changes_its_answer(preset, hasty):
    chance = Random(preset)
    for game, advice in list(follow(Klondike(PRESETS[preset], deal(3))))[::9]:
        guessing._wins_in_batch.cache_clear()
        assert best_move(recall_of(with_other_unseen_cards(game, chance))) == advice


def test_it_looks_through_a_stock_that_it_may_go_through_again():
    game = Klondike(PRESETS["relaxed-3"], deal(1))
    assert best_move(recall_of(game)) == ((Action.DRAW,), Aim.LOOK)


def test_it_says_when_nothing_is_left_to_do():
    assert best_move(recall_of(laid_out("JS KS | QS", home="TS KH KD KC"))) is None


def test_a_move_that_plainly_throws_the_game_away_is_a_mistake():
    """In the last pass, a draw buries the jack under a queen that has nowhere to go."""
    game = laid_out("KS", waste="JS", stock="QS", home="TS KH KD KC")
    found = judge(recall_of(game), Action.DRAW)
    assert (found.chance, found.cost, found.better.move) == (1, 1, parse_move("JS>F"))
    assert judge(recall_of(game), parse_move("JS>F")).better is None


def test_a_bet_is_judged_alike_whichever_card_it_turns_up():
    lucky, unlucky = (
        laid_out(f"{down} | JH", home="TS TH KD KC", rules="classic-1")
        for down in ("KS KH QS QH JS", "JS KS KH QH QS")
    )
    move = parse_move("JH>F")
    assert judge(recall_of(lucky), move) == judge(recall_of(unlucky), move)
    assert judge(recall_of(unlucky), move).better is None
    chances = [chance_of_winning(recall_of(game.play(move))) for game in (lucky, unlucky)]
    assert chances[0] > chances[1]


def test_sending_home_a_card_that_can_be_taken_back_again_is_no_mistake():
    game = laid_out("TH | JH", "KH QS", "KS QH", "KC", home="JS 9H KD QC", rules="relaxed-1")
    known = recall_of(game)._replace(taken_back=frozenset(cards("QS QC")))
    assert judge(known, parse_move("QS>F")) == (1, 0, None)
    after = recall_of(game.play(parse_move("QS>F")))._replace(taken_back=known.taken_back)
    assert chance_of_winning(after) == 1


def test_throwing_away_all_of_a_small_chance_is_a_mistake(monkeypatch):
    monkeypatch.setattr(judging, "DOUBT_FOR_A_COLUMN_CARD", 0.75)
    game = laid_out("KS KC | QC", waste="JS", stock="QS", home="TS KH KD JC")
    known = recall_of(game)._replace(talon=cards("JS QS"))
    found = judge(known, Action.DRAW)
    assert 0 < found.chance == found.cost < judging.MISTAKE


def test_with_all_known_no_move_is_blamed_unless_a_win_was_found(monkeypatch):
    monkeypatch.setattr(choosing, "STEPS_TO_SOLVE", 0)
    game = laid_out("KS", waste="JS", stock="QS", home="TS KH KD KC")
    assert judge(recall_of(game), Action.DRAW).better is None


def test_warming_up_reaches_the_coachs_own_compiled_code(monkeypatch, hasty):
    calls, outcomes = [], guessing.outcomes
    monkeypatch.setattr(guessing, "outcomes", lambda *args: calls.append(1) or outcomes(*args))
    warm_up()
    assert calls
