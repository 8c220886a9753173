"""A finished game, step by step, and the solver's account of it."""

from math import log2
from unittest import mock

import pytest

from games.ai.klondike.solver import Solution, Verdict, solve
from games.engine.klondike.play import advance
from games.klondike.play import moving
from games.klondike.solving import solver_cache
from games.klondike.solving.turning_point import MOST_UNKNOWN, next_to_ask, turning_point
from games.models import Game, Unranked
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.boards import HTMX, look
from tests.games.klondike.dealt import (
    easy_game,
    endgame,
    game_at,
    lost_endgame,
    make_moves,
    won_game,
)


def review_url(player, game, moves=""):
    moving.give_up(player, make_moves(player, game, moves))
    return f"{game.get_absolute_url()}review/"


def verdict(client, url):
    return " ".join(page_of(client.get(url)).select_one(".verdict").text.split())


def bisect(truth):
    verdicts = {}
    while (index := next_to_ask(verdicts, len(truth))) is not None:
        assert index not in verdicts
        verdicts[index] = truth[index]
    return turning_point(verdicts, len(truth)), len(verdicts)


def test_a_review_is_closed_while_the_game_goes_on(ann):
    url = f"{easy_game(ann).get_absolute_url()}review/"
    answers = [browser_of(ann).get(url + rest) for rest in ("", "?branch=0&at=9", "analysis/")]
    assert [answer.status_code for answer in answers] == [403] * 3


def test_it_steps_through_the_moves_that_stood(client, ann):
    url = review_url(ann, easy_game(ann), "draw undo AS>F draw")
    frames = [look(client, f"{url}?at={at}") for at in (0, 1, 2, 99)]
    assert [frame.cards(".waste") + frame.cards(".foundation") for frame in frames] == [
        [],
        ["AS"],
        ["8S", "AS"],
        ["8S", "AS"],
    ]
    listed = [link.text for link in page_of(client.get(url)).select("#review-moves a")]
    assert listed == ["Ace of spades to its foundation", "Draw"]
    assert frames[1].text(".status") == "Move 1 of 2 Ace of spades to its foundation"


def test_it_names_the_move_that_threw_the_win_away_and_plays_a_win_from_there(client, ann):
    url = review_url(ann, game_at(ann, endgame()), "draw draw draw")
    assert verdict(client, url) == "Move 2 lost the game: Draw."
    assert "Better: Move the 10♠ to its" in page_of(client.get(url)).select_one(".mistake").text
    watch = page_of(client.get(url)).find("a", string="Watch a win")["href"]
    assert look(client, watch).form["data-next"] == "TS>F"
    assert len(look(client, f"{watch}&at=99").cards(".foundation")) == 52


@pytest.mark.parametrize(
    ("position", "story"),
    [(endgame, "You could still have won when you stopped."), (lost_endgame, "It was the cards.")],
)
def test_it_blames_no_move_that_lost_nothing(client, ann, position, story):
    assert verdict(client, review_url(ann, game_at(ann, position()), "draw")).startswith(story)


def test_it_opens_just_before_the_move_that_mattered_unless_another_is_asked_for(client, ann):
    url = review_url(ann, game_at(ann, endgame()), "draw draw draw")
    pages = [page_of(client.get(each)) for each in (url, f"{url}?at=0")]
    assert [page.select_one("#board")["data-at"] for page in pages] == ["1", "0"]
    assert pages[0].select(".stock .hinted")


def test_a_win_has_a_review_too(client, ann):
    assert verdict(client, review_url(ann, won_game(ann))).startswith("A win.")


@pytest.mark.parametrize(
    ("unsure", "story"),
    [
        ({2}, "One of moves 2 to 3 lost the game."),
        ({2, 3}, "You could still win before move 2."),
        (
            {0, 1},
            "The solver could not tell whether this deal can be won. After move 2 it could not.",
        ),
    ],
)
def test_where_the_solver_is_unsure_it_shows_a_range(client, ann, monkeypatch, unsure, story):
    def doubt(rules, position, seconds):
        is_unsure = len(position.waste) in unsure
        return Solution(Verdict.UNKNOWN) if is_unsure else solve(rules, position, seconds)

    monkeypatch.setattr(solver_cache, "solve", doubt)
    url = review_url(ann, game_at(ann, endgame()), "draw draw draw")
    assert verdict(client, url).startswith(story)


def test_it_shows_progress_until_the_solver_is_done(client, ann, solvers):
    url, solvers.is_holding = review_url(ann, game_at(ann, endgame()), "draw draw draw"), True
    progress = []
    while bar := page_of(client.get(f"{url}analysis/", headers=HTMX)).select_one(
        "[hx-get] progress"
    ):
        progress.append(int(bar["value"]))
        solvers.catch_up()
    assert progress == sorted(progress)
    assert progress[0] < progress[-1]


def test_a_busy_pool_delays_the_account_but_not_the_steps(client, ann, solvers):
    url, solvers.is_busy = review_url(ann, easy_game(ann), "draw"), True
    assert "thinking for many players" in verdict(client, url)
    assert look(client, f"{url}?at=1").cards(".waste") == ["8S"]


def test_a_search_that_broke_is_no_part_of_the_account(client, ann, solvers, monkeypatch):
    url, solvers.is_holding = review_url(ann, game_at(ann, endgame()), "draw draw draw"), True
    monkeypatch.setattr(solver_cache, "solve", lambda *_: 1 / 0)
    client.get(url)
    with pytest.raises(ZeroDivisionError):
        solvers.catch_up()
    assert "stopped before it had an answer" in verdict(client, url)
    monkeypatch.setattr(solver_cache, "solve", solve)
    solvers.is_holding = False
    assert verdict(client, url).startswith("Move 2 lost the game")


def test_a_step_plays_one_move_however_long_the_game(client, ann):
    url = review_url(ann, easy_game(ann), "draw " * 20)
    look(client, f"{url}?at=1")
    with (
        mock.patch("games.engine.klondike.game.advance", wraps=advance) as forwards,
        mock.patch("games.engine.klondike.game.reverse") as backwards,
    ):
        assert look(client, f"{url}?at=19").form["data-steps"] == "S:draw"
    assert (forwards.call_count, backwards.call_count) == (1, 0)


@pytest.mark.parametrize("query", ["at=-1", "at=x", "branch=1.5", "at=" + "9" * 30])
def test_a_step_that_is_no_number_is_refused(client, ann, query):
    assert "whole number" in text_of(client.get(f"{review_url(ann, easy_game(ann))}?{query}"))


def test_playing_on_from_a_review_opens_an_unranked_game_that_is_not_yet_won(ann):
    client, game = browser_of(ann), won_game(ann)
    for at, home in ((2, 2), (game.version, 51)):
        url = client.post(f"{game.get_absolute_url()}restart/", {"at": at}).url
        assert len(look(client, url).cards(".foundation")) == home
    assert {game.unranked for game in Game.objects.filter(ended_at=None)} == {Unranked.WON_BEFORE}


@pytest.mark.parametrize("count", [1, 2, 3, 200])
def test_the_losing_move_is_found_wherever_it_is_with_few_questions(count):
    for good in range(count + 1):
        point, asked = bisect([Verdict.WINNABLE] * good + [Verdict.UNWINNABLE] * (count - good))
        assert point.last_winnable == (good - 1 if good else None)
        assert point.first_lost == (good if good < count else None)
        assert asked <= 3 + log2(count)


def test_a_long_unknown_stretch_is_not_asked_about_for_ever():
    truth = [Verdict.WINNABLE] * 10 + [Verdict.UNKNOWN] * 180 + [Verdict.UNWINNABLE] * 10
    point, asked = bisect(truth)
    assert point.last_winnable < 10 < 190 <= point.first_lost
    assert asked <= MOST_UNKNOWN + 2 * log2(len(truth))
