"""The review tells luck from skill. A stand-in for the coach judges the moves."""

import pytest

from games.ai.klondike.coach.advice import Advice, Aim
from games.ai.klondike.coach.judging import Judgement
from games.engine.klondike.moves import Action
from games.klondike.solving import coach_cache, solver_cache
from games.workers import Busy
from tests.accounts.visitors import browser_of, page_of
from tests.games.klondike.dealt import CLEAR_COLUMNS, easy_game, endgame, game_at, won_game
from tests.games.klondike.help.test_review import review_url, verdict


@pytest.fixture(autouse=True)
def costs(monkeypatch):
    """What each move cost, by how many came before it."""
    costs = {}

    def judge(known, move):
        cost = costs.get(known.sight.moves, 0.0)
        return Judgement(0.6, cost, Advice((Action.DRAW,), Aim.LOOK) if cost else None)

    monkeypatch.setattr(coach_cache, "judge", judge)
    monkeypatch.setattr(coach_cache, "chance_of_winning", lambda known: 0.25)
    return costs


def test_a_losing_move_that_was_no_mistake_is_bad_luck(client, ann):
    url = review_url(ann, game_at(ann, endgame()), "draw draw draw")
    assert verdict(client, url).startswith("Bad luck. The win slipped away at move 2 (Draw)")
    page = page_of(client.get(url))
    assert not page.select(".mistake")
    assert page.select_one(".graph polyline")["points"] == "0,40 1,40 2,40 3,75"
    assert "ended at 25%" in page.select_one(".graph")["aria-label"]


def test_a_win_shows_its_three_worst_mistakes_and_its_player_can_try_again(client, ann, costs):
    costs |= {1: 0.2, 3: 0.1, 5: 0.5, 7: 0.3}
    url = review_url(ann, won_game(ann))
    shown = page_of(browser_of(ann).get(f"{url}analysis/")).select(".mistake")
    assert [each.select_one("[form=play-on]")["value"] for each in shown] == ["1", "5", "7"]
    assert shown[0].b.text == "Move 2: from 60% down to 40%"
    assert "Better: Draw from the stock." in shown[0].text
    assert not page_of(client.get(url)).select(".mistake button")


def test_the_mistake_that_lost_is_shown_however_small(client, ann, costs, monkeypatch):
    monkeypatch.setattr("games.klondike.help.luck.MOST_MISTAKES", 1)
    costs |= {0: 0.5, 1: 0.1}
    page = page_of(client.get(review_url(ann, game_at(ann, endgame()), "draw draw draw")))
    assert [each["data-number"] for each in page.select(".mistake")] == ["2"]


def test_a_mistake_in_a_game_already_lost_promises_no_win(client, ann, costs):
    costs |= {1: 0.2, 2: 0.2}
    page = page_of(client.get(review_url(ann, game_at(ann, endgame()), "draw draw draw")))
    shown = page.select(".mistake")
    assert ["no move could win" in each.text for each in shown] == [False, True]
    assert "Your choice: Draw from the stock." in shown[0].text


def test_a_move_past_the_limit_is_neither_blamed_nor_excused(client, ann, monkeypatch):
    monkeypatch.setattr(coach_cache, "MOST_JUDGED", 1)
    url = review_url(ann, game_at(ann, endgame()), "draw draw draw")
    assert verdict(client, url).startswith("The win slipped away at move 2 (Draw).")
    assert "Only moves 1 to 1 are judged" in page_of(client.get(url)).figcaption.text


def test_moves_are_judged_a_few_at_a_time_and_only_once(client, ann, solvers, monkeypatch):
    monkeypatch.setattr(coach_cache, "SECONDS_AT_A_TIME", 0)
    url = review_url(ann, easy_game(ann), CLEAR_COLUMNS[:14]) + "analysis/"
    bars = [page_of(client.get(url)).progress for _ in range(4)]
    assert [bar and bar["value"] for bar in bars] == ["43", "62", "81", None]
    thoughts = solvers.thoughts
    assert verdict(client, url).startswith("You could still have won")
    assert solvers.thoughts == thoughts


def test_a_review_takes_no_place_in_the_players_queue(client, ann, monkeypatch):
    def refuse(key, job):
        raise Busy("Full.")

    monkeypatch.setattr(solver_cache.SOLVERS, "start", refuse)
    url = review_url(ann, game_at(ann, endgame()), "draw draw draw")
    assert verdict(client, url).startswith("Bad luck.")
