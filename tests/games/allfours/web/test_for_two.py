"""A table for two: finding one, playing at it, and what it says."""

import re
from dataclasses import replace

import pytest

from games.ai.allfours.bots import Level
from games.allfours.display.board import boards_for_players
from games.allfours.models import Table
from games.allfours.play import actions
from games.allfours.play.referee import REFEREE
from games.allfours.table import lobby
from games.allfours.talk import chat
from games.engine.allfours.moves import parse_move
from games.engine.allfours.record import Record
from games.engine.allfours.rules import Rules
from games.models import Game, Unranked
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.allfours.tables import (
    ask,
    let_time_pass,
    played_out,
    reread,
    run_out_the_clock,
    seen_by,
    sitters,
    state_of,
    table_for_two,
    waiting_table,
    won_by,
)
from tests.games.boards import look, without_csrf

pytestmark = pytest.mark.django_db

TWO = {"players": 2}
FIVE_RUNS = "9S 8S 7S 5S 4S 9H"
OF_TEAMS = re.compile(r"\b(We|Dem|[Tt]eams?|[Pp]artners?|[Ss]igns)\b")


def new(client, **sent):
    return client.post("/allfours/new/", {"rules": "classic", "players": "2", **sent})


def take_turns(players, table, moves):
    for move in moves.split():
        version = reread(table).game.version
        actions.move(players[state_of(table).turn], reread(table), version, parse_move(move))
        let_time_pass()


def test_a_table_for_two_starts_when_its_guest_sits(ann, bob):
    url = new(browser_of(ann), rules="club", rated="on", signs="on").url
    table = Table.objects.get()
    assert look(browser_of(bob), url).values_of("sit") == ["1"]
    ask(bob, table, 400, sit="2")
    assert len(ask(bob, table, sit="1").cards(".hand")) == 6
    game = reread(table).game
    assert (game.preset, game.rules["players"], game.unranked) == ("club", 2, "")
    assert not reread(table).signs


def test_the_other_seat_is_for_an_opponent_and_not_to_move_to(ann):
    board = seen_by(ann, waiting_table(ann, TWO))
    assert board.values_of("sit") == []
    assert "Your opponent" in board.text("#place-1")


def test_the_menus_lead_to_the_lobby_and_the_rules_for_two(ann, bob):
    def links(url):
        return {link["href"] for link in page_of(browser_of(ann).get(url)).select("a[href]")}

    table = table_for_two([ann, bob])
    assert {"/allfours/?players=2", "/allfours/rules/#two"} <= links(table.get_absolute_url())
    assert "/allfours/?players=2" in links(f"/allfours/games/{won_by(0, table).game.public_id}/")


def test_house_rules_go_with_two_players(ann):
    new(browser_of(ann), rules="custom", target="7")
    assert Rules(**Table.objects.get().rules) == Rules(target=7, players=2)


def test_a_visitor_practises_against_one_bot(client):
    new(client, bots="1", level="expert")
    table = reread(Table.objects.get())
    assert (sitters(table)[1], len(table.game.seating)) == (Level.EXPERT, 2)
    assert (table.practice, table.game.unranked) == (True, Unranked.BOTS)


@pytest.mark.parametrize(
    ("sent", "why"),
    [
        ({"players": "3"}, "“players” must be one of 4, 2"),
        ({"bots": "3"}, "opens with 1 bot or with none"),
        ({"players": "4", "bots": "1"}, "opens with 3 bots or with none"),
    ],
)
def test_numbers_that_do_not_fit_are_refused(ann, sent, why):
    response = new(browser_of(ann), **sent)
    assert (response.status_code, why in text_of(response)) == (400, True)
    assert not Table.objects.exists()


@pytest.mark.parametrize(("query", "players", "bots"), [("", "4", "3"), ("?players=2", "2", "1")])
def test_every_form_of_the_index_is_for_the_chosen_number(ann, query, players, bots):
    page = page_of(browser_of(ann).get(f"/allfours/{query}"))
    forms = page.select("main form[method=post]")
    assert [form.select_one("[name=players]")["value"] for form in forms] == [players] * 3
    assert {button["value"] for button in page.select("[name=bots]")} == {bots}


def test_changing_the_options_keeps_the_two_seats(ann):
    table = waiting_table(ann, TWO)
    browser_of(ann).post(f"{table.get_absolute_url()}options/", {"rules": "club", "players": "4"})
    rules = Rules(**reread(table).rules)
    assert (rules.preset, rules.players) == ("club", 2)


def test_play_now_has_a_queue_for_each_number(four):
    ann, bob, cal, _ = four
    for player, players in ((ann, "2"), (bob, "4"), (cal, "2")):
        browser_of(player).post("/allfours/now/", {"rules": "classic", "players": players})
    started = reread(Table.objects.get(game__isnull=False))
    assert (sitters(started), started.game.unranked) == ({0: ann.username, 1: cal.username}, "")
    assert sitters(Table.objects.get(game=None)) == {0: bob.username}


def test_a_table_queued_with_no_number_of_players_is_for_four(four):
    ann, bob, cal, _ = four
    table = lobby.play_now(ann, Rules())
    Table.objects.update(rules={k: v for k, v in table.rules.items() if k != "players"})
    assert lobby.play_now(bob, Rules(players=2)) != table
    assert lobby.play_now(cal, Rules()) == table


def test_whatever_needs_a_partner_is_refused(ann, bob):
    sent = {"rules": "classic", "players": "2", "partner": "on"}
    assert "has no partners" in text_of(browser_of(ann).post("/allfours/now/", sent))
    waiting = waiting_table(ann, TWO, by_hand=True)
    ask(bob, waiting, sit="1")
    for table, sent in (
        (waiting, {"partner": "1"}),
        (won_by(0, table_for_two([ann, bob])), {"rematch": "swap"}),
    ):
        response = browser_of(ann).post(f"{table.get_absolute_url()}seats/", sent)
        assert "has no partners" in text_of(response)
        assert sitters(table) == {0: ann.username, 1: bob.username}


def test_five_runs_give_twenty_one_cards_and_the_record_replays(client, ann, bob):
    table = table_for_two([ann, bob], FIVE_RUNS)
    take_turns([ann, bob], table, "beg run")
    board = seen_by(ann, table)
    assert (len(board.cards(".hand")), len(board.cards(".kicks"))) == (21, 6)
    table = played_out(table, [ann, bob])
    record = Record.parse(client.get(f"{table.get_absolute_url()}record.json").json())
    assert (record.rules.players, record.replay().score) == (2, state_of(table).score)


@pytest.mark.parametrize("moves", ["", "beg", "beg run", "stand AH", "stand AH 2H"])
def test_swapping_hidden_cards_changes_nothing_that_a_viewer_is_sent(ann, bob, moves):
    table = table_for_two([ann, bob], "9S 8S 9H")
    take_turns([ann, bob], table, moves)
    sitting = REFEREE.load(reread(table).game)
    state, url = sitting.play, table.get_absolute_url()
    viewers = [(0, ann, browser_of(ann)), (1, bob, browser_of(bob)), (None, None, browser_of(None))]
    for *_, client in viewers:
        look(client, url)

    def sent_to(player, client, state):
        shown = replace(sitting, play=state)
        Game.objects.update(snapshot=REFEREE.dump(shown))
        page = re.sub(r'data-now="\d+"', "", without_csrf(client.get(url).text))
        now = reread(table)
        return page, player and boards_for_players(now, now.game, shown)[str(player.pk)]

    for seat, *viewer in viewers:
        hidden = [n for n in (0, 1) if n != seat]
        cards = iter([*state.stock, *(card for n in hidden for card in state.hands[n])])
        hands = tuple(
            tuple(next(cards) for _ in hand) if n in hidden else hand
            for n, hand in enumerate(state.hands)
        )
        swapped = replace(state, hands=hands, stock=tuple(cards))
        assert swapped != state
        assert sent_to(*viewer, swapped) == sent_to(*viewer, state)
    assert browser_of(ann).get(f"{url}record.json").status_code == 403


def test_a_match_is_played_to_a_rematch(client, ann, bob):
    table = table_for_two([ann, bob], best_of=3)
    won_by(0, table)
    run_out_the_clock()
    table = won_by(0, table)
    assert seen_by(ann, table).text("#result-title") == "You won the match!"
    assert seen_by(bob, table).text("#result-title") == "ann won the match."
    assert "Classic for two" in text_of(client.get(table.match.get_absolute_url()))
    assert seen_by(ann, table).values_of("rematch") == ["same"]
    ask(ann, table, rematch="same")
    assert len(ask(bob, table, rematch="same").cards(".hand")) == 6


def test_a_bot_stands_in_after_two_timeouts(ann, bob):
    table = table_for_two([ann, bob], clock=15)
    for _ in range(8):
        run_out_the_clock()
    assert REFEREE.load(reread(table).game).attendance.gone


def test_with_no_partner_to_tell_a_ranked_player_may_say_anything(ann, bob):
    table = table_for_two([ann, bob])
    chat.say(ann, table, "I have the jack")
    assert [line.text for line in chat.lines_for(bob, table)] == ["I have the jack"]


def test_no_page_speaks_of_teams(ann, bob):
    def check(*urls):
        for url in urls:
            for viewer in (ann, None):
                page = page_of(browser_of(viewer).get(url, follow=True))
                labels = [each["aria-label"] for each in page.select("[aria-label]")]
                assert not OF_TEAMS.findall(" ".join([page.get_text(" "), *labels])), url

    waiting = waiting_table(ann, TWO, public=True).get_absolute_url()
    check(waiting, f"{waiting}options/", f"{waiting}chat/", f"{waiting}sit/1/")
    table = table_for_two([ann, bob], "AS", public=True)
    check(table.get_absolute_url(), "/allfours/?players=2", "/unfinished/")
    table = won_by(1, table)
    check(table.get_absolute_url(), f"{table.game.get_absolute_url()}?at=999")
    check(table.match.get_absolute_url(), "/history/", "/leaderboard/allfours/?players=2")
