"""No loss vanishes, and the sheet at the end says what a game counted for."""

import pytest

from games import audit, store
from games.ai.allfours.bots import Level
from games.allfours.play.referee import REFEREE
from games.allfours.table import closing
from games.models import Result
from games.store import set_void
from tests.accounts.visitors import browser_of, page_of
from tests.games.allfours.play.test_timeouts import age
from tests.games.allfours.tables import ask, reread, seen_by, started_table, waiting_table, won_by


@pytest.fixture
def against_experts(ann):
    return started_table([ann], level=Level.EXPERT)


def test_closing_a_practice_game_loses_it_and_keeps_it(ann, against_experts):
    assert "gave the game up" in ask(ann, against_experts, do="close").text(".told")
    result, game = Result.objects.get(), reread(against_experts).game
    assert (result.won, result.details["against_experts"]) == (False, True)
    assert audit.check(REFEREE, game.pk) is None
    assert game.get_absolute_url() in browser_of(ann).get("/history/").text
    assert browser_of(ann).get(game.get_absolute_url()).status_code == 200


def test_two_who_walk_away_from_experts_lose(ann, bob):
    table = waiting_table(ann)
    ask(bob, table, sit=2)
    ask(ann, table, bots="all", level="expert")
    for player in (ann, bob):
        ask(player, table, do="leave")
    age(table, minutes=31)
    closing.close_idle_tables()
    lost = [(r.won, r.details["against_experts"]) for r in Result.objects.all()]
    assert lost == [(False, True)] * 2


@pytest.mark.parametrize(
    ("is_helped", "winners", "counts"), [(False, 0, True), (True, 0, False), (True, 1, True)]
)
def test_a_hint_takes_a_win_off_the_experts_board_but_never_a_loss(
    ann, against_experts, is_helped, winners, counts
):
    assert "data-hint-costs" in seen_by(ann, against_experts).form.attrs
    if is_helped:
        store.mark_assisted(against_experts.game)
        assert "data-hint-costs" not in seen_by(ann, against_experts).form.attrs
    won_by(winners, against_experts)
    assert Result.objects.get().details["against_experts"] == counts
    assert ("Counts on the board" in seen_by(ann, against_experts).text(".help")) == counts


def test_one_who_abandoned_a_won_game_is_told_that_it_is_their_loss(four):
    table = started_table(four)
    ask(four[2], table, do="leave")
    won_by(0, table)
    board = seen_by(four[2], table)
    assert board.text(".result h2") == "You left this game"
    assert "counts as a loss" in board.text(".result")
    assert "data-won" not in board.form.attrs


def test_a_voided_game_does_not_say_that_it_is_rated(four):
    table = won_by(0, started_table(four))
    set_void(table.game.pk, True)
    assert seen_by(four[0], table).text(".result .help") == "Classic · Voided by a moderator"


def test_every_open_table_is_listed(ann):
    urls = {waiting_table(ann).get_absolute_url() for _ in range(8)}
    assert {link["href"] for link in page_of(browser_of(ann).get("/")).select(".resume a")} == urls
