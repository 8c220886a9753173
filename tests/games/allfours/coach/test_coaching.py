"""Hints, the review and the guided hand."""

from unittest import mock

import pytest

from games.ai.allfours.coach import Judgement, Reason
from games.allfours.coach import coaching, replay
from games.allfours.display import coach_words
from games.allfours.models import Table
from games.allfours.table import closing
from tests.accounts.visitors import browser_of, page_of
from tests.games.allfours.tables import (
    ask,
    let_time_pass,
    played_out,
    reread,
    run_out_the_clock,
    seen_by,
    started_table,
)
from tests.games.boards import look, play, post


def test_every_reason_has_a_sentence():
    assert coach_words.REASONS.keys() == set(Reason)


def test_a_hint_names_a_legal_move_and_its_reason_until_the_next_move(ann):
    table = started_table([ann])
    play(browser_of(ann), table.get_absolute_url(), "stand")
    board = ask(ann, table, do="hint")
    assert board.form.select_one(".hinted")["value"] in board.moves
    assert board.text(".coach").startswith("Play the ")
    assert reread(table).game.assisted
    assert not play(browser_of(ann), table.get_absolute_url(), board.moves[0]).text(".coach")


def test_a_hint_that_takes_a_while_comes_with_a_later_board(ann, coaches):
    table = started_table([ann])
    coaches.is_holding = True
    before = ask(ann, table, do="hint")
    coaches.catch_up()
    after = seen_by(ann, table)
    assert (bool(before.text(".thinking")), bool(after.text(".thinking"))) == (True, False)
    assert after.text(".coach")
    assert int(after.form["data-stamp"]) > int(before.form["data-stamp"])


def test_a_hint_that_is_refused_does_not_mark_the_game(ann, bob, coaches):
    shared, alone = started_table([ann, bob]), started_table([ann])
    assert "practice" in ask(ann, shared, 409, do="hint").refusal
    ask(bob, alone, 403, do="hint")
    coaches.is_busy = True
    ask(ann, alone, 429, do="hint")
    assert not any(reread(table).game.assisted for table in (shared, alone))


def test_a_hint_that_broke_says_so_costs_nothing_and_can_be_asked_again(ann, coaches):
    table, coaches.is_holding = started_table([ann]), True
    ask(ann, table, do="hint")
    with mock.patch("games.ai.allfours.coach.hint", side_effect=EOFError), pytest.raises(EOFError):
        coaches.catch_up()
    assert "Ask again" in seen_by(ann, table).text(".coach")
    assert not reread(table).game.assisted
    assert ask(ann, table, do="hint").text(".thinking")
    coaches.catch_up()
    assert seen_by(ann, table).form.select(".hinted")


def test_a_hint_that_was_lost_with_its_server_is_not_awaited_for_ever(ann, coaches):
    table, coaches.is_holding = started_table([ann]), True
    with mock.patch("games.allfours.coach.coaching.time", return_value=0):
        ask(ann, table, do="hint")
    assert "Ask again" in seen_by(ann, table).text(".coach")


def test_a_review_that_broke_says_so_and_then_goes_on(ann, coaches):
    game = played_out(started_table([ann], {"target": 7}), [ann]).game
    url, coaches.is_holding = f"{game.get_absolute_url()}review/", True
    browser_of(ann).get(url)
    with mock.patch("games.ai.allfours.coach.judge", side_effect=EOFError), pytest.raises(EOFError):
        coaches.catch_up()
    assert "The coach stopped" in page_of(browser_of(ann).get(url)).select_one("[hx-get]").text
    assert "going through" in page_of(browser_of(ann).get(url)).text
    assert coaches.held


def test_the_review_shows_progress_then_the_costliest_decisions_and_a_graph(ann, coaches):
    game = played_out(started_table([ann], {"target": 7}), [ann]).game
    url, sights = f"{game.get_absolute_url()}review/", []

    def judge(sight, played, seed):
        sights.append(sight)
        return Judgement(sight.legal[-1], Reason.THROW_LOW, 0.9, 0.9 - 0.01 * len(sights))

    coaches.is_holding = True
    with mock.patch("games.ai.allfours.coach.judge", judge):
        assert page_of(browser_of(ann).get(url)).select("progress")
        coaches.catch_up()
    page = page_of(browser_of(ann).get(url))
    assert all(sight.seat == 0 and len(sight.legal) > 1 for sight in sights)
    worst = [b.text.split()[-1] for b in page.select(".mistake b")]
    assert worst[0] == f"{90 - len(sights)}%"
    assert len(worst) <= coaching.MOST_MISTAKES
    moments = [point.split(",")[0] for point in page.select_one("polyline")["points"].split()]
    assert len(set(moments)) == len(moments) > len(sights)
    assert browser_of(None).get(url).status_code == 403


def test_a_turn_that_a_bot_took_is_not_held_against_the_player(ann, bob, coaches):
    table = started_table([ann, bob], clock=30)
    run_out_the_clock()
    ask(ann, table, do="leave")
    ask(bob, table, do="leave")
    closing.close(table)
    game = reread(table).game
    assert coaching.review(game, replay.frames_of(game), 0, ann.pk).total == 0


@pytest.mark.parametrize("call", ["beg", "stand"])
def test_the_guided_hand_teaches_the_kick_the_beg_and_the_count(db, client, call):
    url, taught = client.post("/allfours/learn/").url, []
    while (board := look(client, url)).form["data-deals"] == "1":
        taught.append(board.text(".coach p"))
        if board.moves and board.form["data-phase"] == "play":
            assert ("Follow the suit" in taught[-1]) == bool(board.cards(".trick"))
        if step := board.values_of("step"):
            post(client, f"{url}seats/", step=step[0])
        else:
            play(client, url, call if call in board.moves else board.moves[0])
        let_time_pass()
    lessons = " ".join(taught)
    for words in ("kicked six", "beg for", "High:", "Low:", "Jack:", "Game goes"):
        assert words in lessons
    assert "Cocrico, opposite, is your partner" in lessons
    assert "when the hand is counted" in lessons
    assert ("pack was run" in lessons) == (call == "beg")
    assert not board.text(".coach")
    assert Table.objects.get().game.assisted


def test_a_card_played_when_all_was_lost_or_won_is_not_praised():
    def decision(best, played):
        return coaching.Decision(0, 1, "2C", Judgement("AS", Reason.THROW_LOW, best, played))

    chances = [(0.001, 0), (1, 0.999), (0.5, 0.5), (0.04, 0)]
    review = coaching.Review([decision(*each) for each in chances], len(chances), [])
    assert (review.sound, review.judged, review.moot, len(review.mistakes)) == (1, 2, 2, 1)
