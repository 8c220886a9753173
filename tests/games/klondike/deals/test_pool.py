"""The pool of winnable deals."""

from collections import Counter
from functools import partial

import pytest

from games.ai.klondike.grading import Grade, grade_deal
from games.engine.cards import write_cards
from games.engine.klondike.rules import PRESETS, Rules
from games.klondike.deals import pool
from games.klondike.models import PooledDeal
from games.models import Game
from games.shuffle import shuffled_pack
from tests.accounts.visitors import browser_of, text_of
from tests.games.klondike.dealt import EASY_PACK
from tests.games.racing import race

pytestmark = pytest.mark.django_db

RULES = PRESETS["relaxed-1"]


def stock(grade, rules=RULES):
    pack = write_cards(shuffled_pack())
    return PooledDeal.objects.create(rules=pool.rules_key(rules), grade=grade, pack=pack).pack


def new(client, **sent):
    return client.post("/klondike/new/", {"rules": "relaxed-1", **sent}, follow=True)


def dealt():
    return [(game.category, game.opening["pack"]) for game in Game.objects.order_by("pk")]


def test_a_deal_is_easy_until_the_player_chooses_and_then_as_last_chosen(client, solvers):
    packs = [stock(grade) for grade in ("easy", "hard", "hard")]
    for sent in ({}, {"deal": "hard"}, {}):
        new(client, **sent)
    assert dealt() == list(zip(["easy", "hard", "hard"], packs, strict=True))
    assert (PooledDeal.objects.count(), solvers.thoughts) == (0, 0)


def test_a_random_deal_leaves_the_pool_alone(client):
    stock("easy")
    new(client, deal="random")
    assert (Game.objects.get().category, PooledDeal.objects.count()) == ("random", 1)


def test_a_deal_is_winnable_only_under_its_own_rules(solvers):
    solvers.is_busy = True
    stock("easy")
    assert pool.take(Rules(draw=1, passes=None, take_back=False), Grade.EASY) is None


def test_two_players_who_race_for_a_deal_get_one_each(transactional_db, ann, bob):
    packs = {stock("easy"), stock("easy")}
    race(partial(new, browser_of(ann)), partial(new, browser_of(bob)))
    assert {pack for _, pack in dealt()} == packs


def test_a_new_installation_proves_its_first_deal_winnable(client, monkeypatch):
    monkeypatch.setattr(pool, "grade_deal", grade_deal)
    monkeypatch.setattr(pool, "shuffled_pack", lambda: EASY_PACK)
    assert "was ready" not in text_of(new(client))
    assert dealt() == [("easy", write_cards(EASY_PACK))]


@pytest.mark.parametrize(
    ("ready", "instead"), [(["easy", "medium"], "Winnable, medium"), ([], "Random deal")]
)
def test_a_player_who_cannot_have_their_grade_is_told_what_they_got(
    client, solvers, ready, instead
):
    solvers.is_busy = True
    for grade in ready:
        stock(grade)
    assert f"so this is another: {instead}" in text_of(new(client, deal="hard"))


def test_an_unknown_kind_of_deal_is_refused(client):
    assert "must be one of easy, medium, hard, random" in text_of(new(client, deal="daily"))
    assert not Game.objects.exists()


def test_the_filler_stocks_every_preset_and_comes_to_rest(settings, dealers):
    settings.DEAL_POOL_SIZE = 2
    pool.restock_presets()
    stocked = Counter(PooledDeal.objects.values_list("rules", "grade"))
    assert list(stocked.values()) == [2] * len(PRESETS) * len(Grade)
    before = dealers.thoughts
    pool.restock_presets()
    assert dealers.thoughts == before


def test_the_filler_gives_up_on_a_grade_that_never_comes(settings, dealers, monkeypatch):
    settings.DEAL_POOL_SIZE = 2
    monkeypatch.setattr(pool, "TRIES_AT_A_TIME", 5)
    monkeypatch.setattr(pool, "grade_deal", lambda *_: Grade.HARD)
    pool.restock(RULES)
    assert (dealers.thoughts, PooledDeal.objects.count()) == (5, 2)


def test_a_deal_that_is_taken_is_replaced(settings, django_capture_on_commit_callbacks):
    settings.DEAL_POOL_SIZE = 1
    pool.restock(RULES)
    with django_capture_on_commit_callbacks(execute=True):
        taken = pool.take(RULES, Grade.HARD)
    assert PooledDeal.objects.get(grade="hard").pack != write_cards(taken.pack)
