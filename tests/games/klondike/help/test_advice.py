"""Hints, "can I still win?", and the notice that no move is left."""

import pytest

from games.ai.klondike.solver import Solution, Verdict, solve
from games.engine.klondike.moves import parse_move
from games.klondike.solving import solver_cache
from games.models import Game, Result
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.boards import HTMX, look, play, post
from tests.games.engine.positions import laid_out
from tests.games.klondike.dealt import (
    easy_game,
    endgame,
    game_at,
    lost_endgame,
    make_moves,
    won_game,
)


@pytest.fixture
def client(ann):
    return browser_of(ann)


def ask(client, game, question="check"):
    """Ask, having agreed to be assisted."""
    url = f"{game.get_absolute_url()}advice/"
    return page_of(client.post(url, {"ask": question}, headers=HTMX)).select_one("#advice")


def hints_win(client, game, within, **more):
    for _ in range(within):
        move = ask(client, game, "hint")["data-move"]
        if play(client, game.get_absolute_url(), move, **more).form.get("data-over") == "won":
            return True
    return False


def test_the_solver_says_nothing_until_the_player_agrees_to_be_assisted(client, ann, solvers):
    game = easy_game(ann)
    told = text_of(client.get(f"{game.get_absolute_url()}advice/", headers=HTMX))
    assert "sees the hidden cards" in told
    assert "will not count on the leaderboard" in told
    assert (Game.objects.get().assisted, solvers.thoughts) == (False, 0)

    assert ask(client, game)["data-kind"] == "winnable"
    play(client, game.get_absolute_url(), "AS>F", auto_play="on")
    assert Result.objects.values_list("won", "ranked", "assisted").get() == (True, True, True)


@pytest.mark.parametrize("auto_play", ["on", ""])
def test_following_hints_wins(client, ann, auto_play):
    columns = ["QS | JH", "JS | TS", "KS", "QH | TH"]
    game = game_at(ann, laid_out(*columns, stock="KH", home="9S 9H KD KC", rules="relaxed-3"))
    assert hints_win(client, game, within=20, auto_play=auto_play)


def test_hints_do_not_loop_though_the_solver_would_lead_to_and_fro(client, ann, monkeypatch):
    def wander(rules, position, seconds):
        here, there = ("1", "2") if len(position.columns[0].up) == 2 else ("2", "1")
        detour = map(parse_move, [f"QH>{there}", f"QH>{here}"])
        return Solution(Verdict.WINNABLE, (*detour, *solve(rules, position, seconds).moves))

    monkeypatch.setattr(solver_cache, "solve", wander)
    game = game_at(ann, laid_out("KS QH", "KC", "KH", home="QS JH QC KD", rules="relaxed-1"))
    assert hints_win(client, game, within=6)


def test_the_solver_says_what_to_draw_for_and_where_it_goes(client, ann):
    position = laid_out("KS", stock="QS JS TS", home="9S KH KD KC", rules="classic-1")
    hint = ask(client, game_at(ann, position), "hint")
    assert (hint["data-move"], hint.strong.text) == (
        "draw",
        "Draw until the 10♠, then play it to its foundation.",
    )


def test_a_lost_game_can_be_taken_back_to_where_it_could_be_won(client, ann):
    game = make_moves(ann, game_at(ann, endgame()), "draw draw draw")
    answer = ask(client, game)
    assert "cannot be won" in answer.text
    sent = {field["name"]: field["value"] for field in answer.select("form [name]")}
    assert post(client, answer.form["action"], **sent).cards(".waste") == ["TS"]
    assert ask(client, game)["data-kind"] == "winnable"
    assert post(client, answer.form["action"], 409, **sent).cards(".waste") == ["TS"]


def test_going_back_past_the_deal_undoes_nothing(client, ann):
    url = make_moves(ann, easy_game(ann), "draw").get_absolute_url()
    assert post(client, f"{url}back/", 422, version=1, moves=2).version == 1


def test_a_deal_that_never_could_be_won_is_blamed(client, ann):
    assert "it was the cards" in ask(client, game_at(ann, lost_endgame())).text


def test_a_solver_that_is_unsure_announces_no_loss(client, ann, monkeypatch):
    monkeypatch.setattr(solver_cache, "solve", lambda *_: Solution(Verdict.UNKNOWN))
    answer = ask(client, easy_game(ann)).text
    assert "there may be one" in answer
    assert "it was the cards" not in answer


def test_a_solver_that_breaks_says_so_and_is_asked_afresh(client, ann, solvers, monkeypatch):
    monkeypatch.setattr(solver_cache, "solve", lambda *_: 1 / 0)
    game, solvers.is_holding = easy_game(ann), True
    ask(client, game)
    with pytest.raises(ZeroDivisionError):
        solvers.catch_up()
    assert "stopped before it had an answer" in ask(client, game).text
    monkeypatch.setattr(solver_cache, "solve", solve)
    solvers.is_holding = False
    assert ask(client, game)["data-kind"] == "winnable"


def test_play_goes_on_while_the_solver_thinks_and_it_thinks_once(client, ann, solvers):
    game, solvers.is_holding = easy_game(ann), True
    assert [ask(client, game)["data-kind"] for _ in range(2)] == ["thinking"] * 2
    play(client, game.get_absolute_url(), "draw undo")
    solvers.catch_up()
    assert (ask(client, game)["data-kind"], solvers.thoughts) == ("winnable", 1)


def test_without_javascript_a_page_that_waits_reloads_itself(client, ann, solvers):
    url, solvers.is_holding = f"{easy_game(ann).get_absolute_url()}advice/", True
    waiting = page_of(client.post(url, {"ask": "check"}, follow=True))
    assert waiting.select_one("[http-equiv=refresh]")["content"].endswith(f"{url}?ask=check")
    solvers.catch_up()
    assert "You can still win" in text_of(client.get(url, {"ask": "check"}))


def test_a_busy_pool_is_admitted_and_play_goes_on(client, ann, solvers):
    game, solvers.is_busy = easy_game(ann), True
    assert "thinking for many players" in ask(client, game).text
    assert play(client, game.get_absolute_url(), "draw").version == 1


def test_new_searches_are_rate_limited_but_known_answers_are_not(client, ann, limit):
    limit("solver", 1)
    game = game_at(ann, endgame())
    assert [ask(client, game)["data-kind"] for _ in range(2)] == ["winnable"] * 2
    make_moves(ann, game, "draw draw")
    assert "too many in a short time" in ask(client, game).text


def test_only_the_player_of_an_open_game_gets_help(ann, bob, solvers):
    won, game = won_game(ann), easy_game(ann)
    assert browser_of(ann).post(f"{won.get_absolute_url()}advice/").status_code == 409
    url = f"{game.get_absolute_url()}advice/"
    assert browser_of(bob).post(url).status_code == 403
    assert not Game.objects.filter(assisted=True).exists()
    browser_of(ann).post(url)
    assert "Only this game’s players" in text_of(browser_of(bob).get(url, headers=HTMX))
    assert solvers.thoughts == 0


def test_no_moves_left_is_announced_only_once_it_is_so_and_ends_nothing(client, ann):
    url = game_at(ann, endgame()).get_absolute_url()
    assert play(client, url, "draw draw").text(".stuck") == ""
    stuck = play(client, url, "draw")
    assert stuck.text(".stuck") == (
        "No moves left Undo Find a way back Restart End and review New deal"
    )
    assert stuck.form["data-news"].endswith("No moves left.")
    assert Game.objects.values_list("ended_at", "assisted").get() == (None, False)
    assert client.post(f"{url}give-up/", {"review": "on"}).url == f"{url}review/"


def test_a_dead_stock_is_noticed_after_one_fruitless_pass(client, ann):
    position = laid_out("KS TS | JS", stock="QS", home="9S KH KD KC", rules="classic-3")
    url = game_at(ann, position).get_absolute_url()
    assert look(client, url).text(".stuck") == ""
    assert play(client, url, "draw").text(".stuck h2") == "No moves left"
