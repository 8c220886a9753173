from datetime import timedelta

import pytest
from django.test import Client

from accounts.current_player import current_player
from games.klondike.play import moving
from games.leaderboard.catalogue.facts import CAN_SET_A_BEST, facts_of
from games.leaderboard.profile import graph, statistics
from games.leaderboard.profile.own_result import result_sheet
from games.models import Result
from games.store import set_void
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.klondike.dealt import easy_game, won_game
from tests.games.leaderboard.results import klondike, words_in


def shown(client, url, selector):
    return [words_in(each) for each in page_of(client.get(url)).select(selector)]


def test_a_result_stands_beside_the_best_and_the_average_under_its_rules(ann):
    klondike(ann, seconds=200, moves=50, score=900)
    klondike(ann, seconds=1, moves=1, preset="classic-1")
    url = won_game(ann).get_absolute_url()
    time, moves, score, _vegas = shown(browser_of(ann), url, ".own-figures > div")
    assert "New best! Average 1:4" in time
    assert moves == "Moves 76 Best 50 Average 63"
    assert "Best 900" in score
    assert shown(browser_of(ann), url, ".own-record") == ["2 wins in a row Won 2 of 2 games"]
    assert shown(browser_of(None), url, ".own-figures, .own-record") == []


def test_a_first_win_and_a_loss_are_compared_with_nothing(ann):
    client, lost = browser_of(ann), easy_game(ann)
    moving.give_up(ann, lost)
    for game in (lost, won_game(ann)):
        assert shown(client, game.get_absolute_url(), ".beside, .new-best, .streak") == []
        assert "Moves" in shown(client, game.get_absolute_url(), ".own-figures")[0]


def test_a_best_is_new_only_if_it_beat_another_and_still_stands(ann):
    def celebrated():
        return [result_sheet(game.public_id)["seconds"].is_a_new_best for game in games]

    games = [klondike(ann, seconds=seconds) for seconds in (300, 200, 100, 100)]
    assert celebrated() == [False, False, True, False]
    set_void(games.pop(2).pk, True)
    assert celebrated() == [False, False, True]


def test_help_sets_a_best_only_outside_ranked_games_and_a_seen_deal_never(ann):
    klondike(ann, seconds=100, assisted=True, unranked="casual")
    klondike(ann, seconds=200)
    klondike(ann, seconds=3, assisted=True)
    klondike(ann, seconds=2, category="known", unranked="seen-deal")
    klondike(ann, seconds=1, won=False)
    assert "Best time 1:40 Average 2:30" in shown(browser_of(ann), "/statistics/", ".tiles div")
    by_facts = {fact.id for fact in facts_of(Result.objects.all()) if fact.can_set_a_best}
    assert set(Result.objects.filter(CAN_SET_A_BEST).values_list("pk", flat=True)) == by_facts


def test_a_casual_game_counts_in_ones_statistics_and_on_no_board(ann):
    klondike(ann, unranked="casual", assisted=True)
    client = browser_of(ann)
    assert "Games 1 0 ranked" in shown(client, "/statistics/", ".tiles div")
    assert shown(client, "/history/", ".what")[0].endswith("· Casual")
    assert shown(client, "/leaderboard/klondike/", ".standings, .other-boards") == []


def test_a_guest_has_statistics_by_rules_and_kind_of_deal(db):
    client = Client()
    assert "Finish a game" in text_of(client.get("/statistics/"))
    client.post("/klondike/new/", {"rules": "relaxed-1", "deal": "random"})
    guest = current_player(client.get("/history/").wsgi_request)
    for won, deal in ((True, "hard"), (False, "hard"), (True, "easy")):
        klondike(guest, won, category=deal, unranked="guest")
    klondike(guest, won=False, preset="", unranked="guest")
    url = "/statistics/?rules=relaxed-1"
    assert shown(client, url, ".by-deal tbody td:nth-of-type(1)") == ["100% 1 of 1", "50% 1 of 2"]
    assert shown(client, f"{url}&deal=hard", ".tiles div")[0] == "Win rate 50% 1 of 2"
    assert shown(client, "/statistics/", ".presets [aria-current]") == ["Custom"]
    assert [each["aria-label"] for each in page_of(client.get(url)).select(".graph > svg")] == [
        "Your win rate went from 100% to 67%.",
        "Your time to win went from 3:20 to 3:20. The fastest was 3:20.",
    ]


def test_the_plots_follow_the_latest_games_that_stand(ann, monkeypatch):
    monkeypatch.setattr(statistics, "ROLLING", 2)
    monkeypatch.setattr(graph, "GAMES", 4)
    for days, won in enumerate((True, False, False, True, True)):
        klondike(ann, won, seconds=100 - days, ago=timedelta(9 - days))
    set_void(klondike(ann, won=False).pk, True)
    found = statistics.statistics_of(ann, {})
    assert found["win_rates"].points == "0.0,100.0 50.0,50.0 100.0,0.0"
    assert (found["times"].first, found["times"].last) == (97, 96)


@pytest.mark.parametrize("values", [(0, 0), (100, 100), (3, 10**9)])
def test_any_values_fit_a_plot_with_few_lines(values):
    drawn = graph.laid_out(values, (25,), 2, None, None)
    assert 2 <= len(drawn.levels) <= 6
    assert 0 <= drawn.levels[0][0] <= min(values) <= max(values) <= drawn.levels[-1][0]


def test_a_faster_win_that_sets_no_best_says_so(ann):
    games = [klondike(ann, seconds=200), klondike(ann, seconds=100, assisted=True)]
    assert [result_sheet(game.public_id)["sets_no_best"] for game in games] == [False, True]
