"""A game's page, and the moves posted to it."""

import pytest

from games.klondike.play import moving
from games.models import Game, Result
from tests.accounts.visitors import browser_of
from tests.games.boards import HTMX, Board, look, play, post
from tests.games.klondike.dealt import CLEAR_COLUMNS, EASY_PACK, easy_game, make_moves


@pytest.fixture
def client(ann):
    return browser_of(ann)


@pytest.fixture
def game(ann):
    return easy_game(ann)


@pytest.fixture
def url(game):
    return game.get_absolute_url()


def figure(board, name):
    return board.form.find("dt", string=name).find_next("dd").text


def is_spent(board):
    return board.form.select_one(".stock").has_attr("data-spent")


def test_a_new_board_shows_only_the_top_cards(client, url):
    assert look(client, url).cards() == ["AS", "AH", "AD", "2C", "3C", "4D", "6H"]


def test_hidden_cards_make_no_difference_to_a_board(ann, bob):
    swapped = (EASY_PACK[0], EASY_PACK[-1], *EASY_PACK[2:-1], EASY_PACK[1])
    games = {ann: easy_game(ann), bob: easy_game(bob, pack=swapped)}
    one, other = (
        play(browser_of(player), game.get_absolute_url(), "draw").form.select(".felt, .moves")
        for player, game in games.items()
    )
    assert one == other != []


def test_htmx_gets_only_the_board_and_a_plain_form_a_redirect(client, url):
    partial = client.post(url, {"version": 0, "move": "draw"}, headers=HTMX)
    assert partial.text.strip().startswith('<form id="board"')
    assert client.post(url, {"version": 1, "move": "draw"}).url == url
    assert Board(client.get(url).text).cards(".waste") == ["8H"]


def test_a_move_shows_in_the_cards_the_count_and_the_score(client, url):
    board = play(client, url, "AH>F")
    assert (board.cards(".foundation"), board.cards("[data-pile='2']")) == (["AH"], ["AC"])
    assert (figure(board, "Moves"), figure(board, "Score")) == ("1", "15")


def test_a_move_can_be_undone_and_redone(client, url):
    dealt, moved = look(client, url), play(client, url, "AH>F")
    undone, redone = play(client, url, "undo", agree="on"), play(client, url, "redo")
    assert (undone.cards(), redone.cards()) == (dealt.cards(), moved.cards())
    offers = [{"undo", "redo"} & set(board.moves) for board in (dealt, undone, redone)]
    assert offers == [set(), {"redo"}, {"undo"}]


def test_the_stock_counts_its_passes_and_is_spent_after_the_last(client, ann):
    game = make_moves(ann, easy_game(ann, "classic-3"), "draw " * 8)
    url = game.get_absolute_url()
    board = look(client, url)
    assert (figure(board, "Stock pass"), is_spent(board)) == ("1/3", False)
    assert "recycle" in board.moves
    make_moves(ann, game, ("recycle " + "draw " * 8) * 2)
    board = play(client, url, "recycle", 422)
    assert (figure(board, "Stock pass"), is_spent(board)) == ("3/3", True)
    assert board.refusal == "You have no passes through the stock left."
    assert not {"draw", "recycle"} & set(board.moves)


def test_a_relaxed_stock_has_no_limit(client, ann, game, url):
    make_moves(ann, game, "draw " * 24)
    board = look(client, url)
    assert "No limit" in figure(board, "Passes")
    assert not is_spent(board)


def test_an_illegal_move_says_why_on_the_whole_page_too(client, url):
    response = client.post(url, {"version": 0, "move": "2C>F"})
    assert response.status_code == 422
    assert "<html" in response.text
    assert Board(response.text).refusal == "That foundation needs the ace of clubs next."


def test_a_refusal_does_not_tell_where_a_hidden_card_is(client, url):
    in_a_column, in_the_stock = (play(client, url, f"{card}>F", 422) for card in ("AC", "KC"))
    assert in_a_column.refusal.replace("ace", "king") == in_the_stock.refusal


def test_a_double_click_draws_once(client, url):
    post(client, url, version=0, move="draw")
    board = post(client, url, 409, version=0, move="draw")
    assert (board.version, board.refusal_kind) == (1, "Repeated")


def test_automatic_play_follows_a_move_to_the_win(client, url):
    board = play(client, url, "AS>F", auto_play="on")
    assert (board.text("h2"), board.moves) == ("You won!", [])
    assert Result.objects.values_list("won", "ranked").get() == (True, True)


def test_automatic_play_does_not_follow_an_undo(client, url):
    play(client, url, "AS>F")
    assert play(client, url, "undo", auto_play="on").cards(".foundation") == []


def test_a_game_with_hidden_cards_cannot_be_finished_for_the_player(client, url):
    assert look(client, url).values_of("finish") == []
    assert "still needs a player" in post(client, url, 422, version=0, finish="on").refusal


def test_an_open_game_is_finished_in_one_move(client, ann, game, url):
    make_moves(ann, game, CLEAR_COLUMNS)
    assert look(client, url).values_of("finish") == ["on"]
    assert len(post(client, url, version=28, finish="on").cards(".foundation")) == 52


def test_finishing_twice_is_stale_and_not_a_call_to_play_on(client, ann, game, url):
    make_moves(ann, game, CLEAR_COLUMNS)
    won = post(client, url, version=28, finish="on")
    assert post(client, url, 409, version=28, finish="on").text("h2") == "You won!"
    assert post(client, url, 422, version=won.version, finish="on").refusal == "This game is over."


def test_a_game_at_the_move_limit_can_only_be_given_up(client, url, monkeypatch):
    monkeypatch.setattr(moving, "MOST_MOVES", 2)
    play(client, url, "draw draw")
    assert "at most 2 moves" in play(client, url, "draw", 422).refusal
    client.post(f"{url}give-up/")
    assert Game.objects.get().is_over


def test_a_retry_of_the_last_move_allowed_is_told_that_it_was_made(client, url, monkeypatch):
    monkeypatch.setattr(moving, "MOST_MOVES", 1)
    play(client, url, "draw")
    assert post(client, url, 409, version=0, move="draw").refusal_kind == "Repeated"


def test_moves_are_rate_limited(client, url, limit):
    limit("move", 1)
    play(client, url, "draw")
    assert play(client, url, "draw", 429).version == 1


def test_others_can_watch_but_not_move(bob, url):
    for other in (bob, None):
        board = play(browser_of(other), url, "draw", 403)
        assert (board.version, board.moves) == (0, [])
        assert "someone else’s game" in board.text(".watching")


def test_a_deactivated_player_cannot_move(client, ann, url):
    ann.is_active = False
    ann.save()
    assert play(client, url, "draw", 403).version == 0
