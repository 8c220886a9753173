"""Best move: who may have it, what it costs them, and what it says."""

import pytest

from games import seals
from games.ai.klondike.coach.advice import Advice, Aim
from games.engine.klondike.moves import parse_move
from games.engine.klondike.recall import Recall, recall_of
from games.klondike.display import reasons
from games.klondike.solving import coach_cache
from games.models import Game, Seal, Unranked
from tests.accounts.visitors import browser_of, page_of
from tests.games.boards import HTMX, play
from tests.games.engine.positions import laid_out
from tests.games.klondike.dealt import easy_game, endgame, game_at, lost_endgame, make_moves


def advice_of(moves, aim):
    return Advice(tuple(map(parse_move, moves.split())), aim)


@pytest.fixture
def client(ann):
    return browser_of(ann)


@pytest.fixture
def given(monkeypatch):
    """Stands in for the coach, and lists what it is given."""
    given = []
    answer = advice_of("AS>F", Aim.SAFE)
    monkeypatch.setattr(coach_cache, "best_move", lambda known: given.append(known) or answer)
    return given


def casual(game):
    Game.objects.filter(pk=game.pk).update(unranked=Unranked.CASUAL)
    return game


def ask(client, game, method="get", headers=HTMX):
    send = getattr(client, method)
    answer = send(f"{game.get_absolute_url()}advice/", {"ask": "best"}, headers=headers)
    return page_of(answer).select_one("#advice")


def test_a_ranked_game_is_asked_first_and_then_marked(client, ann, given):
    game = easy_game(ann)
    assert "will not count on the leaderboard" in ask(client, game).text
    assert (Game.objects.get().assisted, given) == (False, [])
    assert ask(client, game, "post")["data-move"] == "AS>F"
    assert Game.objects.get().assisted


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_casual_game_is_neither_asked_nor_marked(client, ann, given, method):
    assert "That is safe" in ask(client, casual(easy_game(ann)), method).text
    assert not Game.objects.get().assisted
    assert [type(known) for known in given] == [Recall]


def test_it_is_shut_to_others_and_while_the_deal_is_shared(client, ann, bob, given):
    game = casual(easy_game(ann))
    assert ask(browser_of(bob), game)["data-kind"] == "refused"
    Game.objects.update(seal=seals.place(game.opening["pack"], Seal.Reason.RACE))
    assert "while others play it" in ask(client, game).text
    assert not page_of(client.get(game.get_absolute_url())).select("[data-advice=best]")
    assert not given


def test_an_answer_is_kept_for_its_own_position_only(client, ann, given, solvers):
    game, solvers.is_holding = casual(easy_game(ann)), True
    assert ask(client, game)["data-kind"] == "thinking"
    solvers.catch_up()
    page = ask(client, game, headers={}).find_parent("html")
    assert page.select_one(".hinted")["data-card"] == "AS"
    assert ask(client, make_moves(ann, game, "draw"))["data-kind"] == "thinking"
    assert len(given) == 1


@pytest.mark.parametrize("trouble", ["busy", "broken", "too fast"])
def test_failing_that_a_hint_says_what_it_is(client, ann, solvers, monkeypatch, limit, trouble):
    game, solvers.is_holding = casual(easy_game(ann)), True
    solvers.is_busy = trouble == "busy"
    if trouble == "too fast":
        limit("solver", 1)
        ask(client, game)
        make_moves(ann, game, "draw")
    elif trouble == "broken":
        monkeypatch.setattr(coach_cache, "best_move", lambda known: 1 / 0)
        ask(client, game)
        with pytest.raises(ZeroDivisionError):
            solvers.catch_up()
    answer = ask(client, game)
    assert "only a hint, not the best move" in answer.text
    assert answer["data-move"]


def test_following_the_real_coach_wins_an_endgame(client, ann):
    game = casual(game_at(ann, endgame()))
    for _ in range(7):
        board = play(client, game.get_absolute_url(), ask(client, game)["data-move"])
    assert board.form.get("data-over") == "won"


def test_the_real_coach_says_when_nothing_is_left(client, ann):
    game = make_moves(ann, casual(game_at(ann, lost_endgame())), "draw")
    assert "nothing left to do" in ask(client, game).text


@pytest.mark.parametrize(
    ("plan", "aim", "told"),
    [
        ("draw", Aim.NEW_CARD, "Draw from the stock. Your best chance is to see a new card."),
        ("6C>3", Aim.TURN_UP, "Move the 6♣ onto the 7♦. That turns up a card."),
        (
            "6C>3 recycle",
            Aim.NEW_CARD,
            "Move the 6♣ onto the 7♦. Do that before you draw for a new card.",
        ),
        (
            "recycle draw 7H>1 6C>1",
            Aim.TURN_UP,
            "Draw until the 7♥, then play it on the 8♠. "
            "That leads to moving the 6♣, which turns up a card.",
        ),
    ],
)
def test_the_reason_is_about_the_move_that_it_belongs_to(plan, aim, told):
    known = recall_of(laid_out("8S", "KD | 6C", "7D", waste="7H 2C", rules="relaxed-1"))
    advice = advice_of(plan, aim)
    assert f"{reasons.what_to_do(known, advice)} {reasons.why(advice)}" == told


@pytest.mark.parametrize("aim", Aim)
def test_every_aim_has_a_reason(aim):
    assert all(reasons.why(advice_of(plan, aim)) for plan in ("AS>F", "2H>1 AS>F"))
