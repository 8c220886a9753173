"""A table's page, and the moves posted to it."""

import re
from dataclasses import replace

import pytest

from games.allfours.play.referee import REFEREE
from games.engine.records import replay
from games.models import Game, Result
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.allfours.tables import (
    HANDS,
    let_time_pass,
    played_out,
    reread,
    set_score,
    started_table,
    state_of,
    waiting_table,
)
from tests.games.boards import Board, look, play, post, without_csrf
from tests.games.engine.positions import EAST, NORTH, SOUTH, WEST


@pytest.fixture
def table(four):
    return started_table(four)


@pytest.fixture
def url(table):
    return table.get_absolute_url()


@pytest.fixture
def clients(four):
    return [browser_of(player) for player in four]


def take_turns(clients, table, moves):
    for move in moves.split():
        play(clients[state_of(table).turn], table.get_absolute_url(), move)


def test_only_the_dealer_and_the_beggar_see_their_cards_before_trumps(clients, url):
    boards = [look(client, url) for client in clients]
    assert [len(board.cards(".hand")) for board in boards] == [6, 0, 0, 6]
    assert [board.moves for board in boards] == [["stand", "beg"], [], [], []]


def test_each_seat_sees_its_own_hand_and_the_kick_and_an_onlooker_only_the_kick(clients, url):
    play(clients[SOUTH], url, "stand")
    for client, hand in zip(clients, HANDS.values(), strict=True):
        assert set(look(client, url).cards()) == {"9S", *hand.split()}
    assert look(browser_of(None), url).cards() == ["9S"]


def test_four_people_play_a_whole_game_by_plain_forms(clients, table, url):
    while (seat := state_of(table).turn) is not None:
        board = look(clients[seat], url)
        sent = {"version": board.version, "move": board.moves[-1]}
        assert clients[seat].post(url, sent).status_code == 302
        let_time_pass()
    state = state_of(table)
    assert max(state.score) >= 14
    results = Result.objects.order_by("seat").values_list("won", "score", "ranked")
    assert list(results) == [(state.winner == n % 2, state.score[n % 2], True) for n in range(4)]
    assert "We won" in text_of(clients[state.winner].get(url))
    assert "Dem won" in text_of(clients[1 - state.winner].get(url))
    report = replay(browser_of(None).get(f"{url}record.json").json())
    assert (report["status"], tuple(report["score"])) == ("over", state.score)


def test_bots_get_no_results(ann):
    table = started_table([ann])
    set_score(table, 13, 13)
    played_out(table, [ann])
    assert Result.objects.values_list("user", "ranked").get() == (ann.pk, False)


@pytest.mark.parametrize(
    ("before", "seat", "move", "why"),
    [
        ("", EAST, "stand", "It is not your turn."),
        ("", SOUTH, "AH", "Trumps are not settled yet: stand or beg."),
        ("beg", WEST, "KS", "You have been begged: give one or run the pack."),
        ("stand AH", EAST, "8C", "Hearts were led: play a heart or a trump."),
        ("stand", SOUTH, "AS", "The ace of spades is not in your hand."),
        ("stand", SOUTH, "AD", "The ace of diamonds is not in your hand."),
    ],
)
def test_an_illegal_move_is_refused_in_a_players_words(clients, table, before, seat, move, why):
    take_turns(clients, table, before)
    state = state_of(table)
    assert play(clients[seat], table.get_absolute_url(), move, 422).refusal == why
    assert state_of(table) == state


def test_a_stale_move_gets_the_current_board(clients, url):
    play(clients[SOUTH], url, "stand")
    board = post(clients[SOUTH], url, 409, version=1, move="beg")
    assert (board.version, board.refusal_kind, len(board.moves)) == (2, "Stale", 6)


def test_nobody_moves_before_the_table_is_full(ann):
    url = waiting_table(ann).get_absolute_url()
    assert "every seat" in post(browser_of(ann), url, 409, version=0, move="beg").refusal


def test_onlookers_and_deactivated_players_cannot_move(ann, bob):
    url, clients = started_table([ann]).get_absolute_url(), map(browser_of, (ann, bob, None))
    ann.is_active = False
    ann.save()
    for client in clients:
        board = play(client, url, "stand", 403)
        assert (board.version, board.cards(".hand")) == (1, [])


@pytest.mark.parametrize(("points", "warning"), [(12, ""), (13, "That point would win them")])
def test_the_dealer_is_warned_of_a_fatal_gift(clients, table, url, points, warning):
    set_score(table, points, 0)
    play(clients[SOUTH], url, "beg")
    board = look(clients[WEST], url)
    assert board.text(".calls details p").removesuffix(" the game.") == warning
    assert board.moves == ["give", "run"]


@pytest.mark.parametrize("moves", ["", "beg", "beg run", "stand AH 2H"])
def test_swapping_hidden_cards_changes_no_viewers_page(clients, table, url, moves):
    take_turns(clients, table, moves)
    sitting = REFEREE.load(reread(table).game)
    state = sitting.play
    for client in clients:
        look(client, url)

    def page(client, state):
        Game.objects.update(snapshot=REFEREE.dump(replace(sitting, play=state)))
        return re.sub(r'data-now="\d+"', "", without_csrf(client.get(url).text))

    for seat, client in [*enumerate(clients), (None, browser_of(None))]:
        hidden = [n for n in range(4) if n != seat or not look(client, url).cards(".hand")]
        cards = iter([*state.stock, *(card for n in hidden for card in state.hands[n])])
        hands = tuple(
            tuple(next(cards) for _ in hand) if n in hidden else hand
            for n, hand in enumerate(state.hands)
        )
        swapped = replace(state, hands=hands, stock=tuple(cards))
        assert swapped != state
        assert page(client, swapped) == page(client, state)


def test_without_scripts_only_a_waiting_page_refreshes_itself(clients, url):
    pages = [clients[seat].get(url) for seat in (SOUTH, NORTH)]
    assert [bool(page_of(page).select("[http-equiv=refresh]")) for page in pages] == [False, True]
    assert Board(pages[0].text).form.select("[name=csrfmiddlewaretoken]")


def test_the_record_is_secret_until_the_end(ann):
    for table in (waiting_table(ann), started_table([ann])):
        assert browser_of(ann).get(f"{table.get_absolute_url()}record.json").status_code == 403


def test_a_games_own_address_leads_only_its_players_to_the_table(ann, bob):
    table = started_table([ann])
    assert browser_of(ann).get(table.game.get_absolute_url()).url == table.get_absolute_url()
    assert browser_of(bob).get(table.game.get_absolute_url()).status_code == 403


def test_a_table_with_no_spectators_shows_them_nothing(ann, bob, client):
    table = started_table([ann, bob], spectators=False)
    board = look(client, table.get_absolute_url())
    assert (board.cards(), "no spectators" in board.text(".prompt")) == ([], True)
    assert client.get(f"{table.get_absolute_url()}chat/").status_code == 403
