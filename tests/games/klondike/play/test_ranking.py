"""Which games are ranked, when they become losses, and what makes them assisted."""

import pytest

from accounts.models import User
from cardsite import wiring
from games import clock
from games.klondike.play import moving
from games.models import Game, Result
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.boards import look, play, post
from tests.games.klondike.dealt import easy_game, make_moves

pytestmark = pytest.mark.usefixtures("db", "wait")

TURN_UP = "AH>F"


def after(player, moves, rules="relaxed-1"):
    game = make_moves(player, easy_game(player, rules), moves)
    return browser_of(player), game.get_absolute_url()


def standing(client, url):
    return look(client, url).text("#standing b")


def test_the_board_says_whether_a_game_is_ranked_or_casual(ann, client):
    mine = browser_of(ann)
    ranked = mine.post("/klondike/new/", {"rules": "classic-3", "deal": "hard"}).url
    assert standing(mine, ranked) == "Ranked"
    assert standing(mine, mine.post(f"{ranked}restart/").url) == "Casual"
    custom = mine.post("/klondike/new/", {"rules": "custom", "draw": "3"}).url
    assert standing(mine, custom) == "Casual"
    guests = client.post("/klondike/new/", {"rules": "classic-3"}).url
    assert standing(client, guests) == "Casual"


def test_a_ranked_deal_of_any_kind_ends_the_open_one_but_an_unranked_deal_does_not(ann):
    client = browser_of(ann)
    client.post("/klondike/new/", {"rules": "relaxed-1", "deal": "hard"})
    client.post("/klondike/import/", {"rules": "relaxed-1", "deal": "1"})
    assert not Result.objects.exists()
    client.post("/klondike/new/", {"rules": "relaxed-1", "deal": "random"})
    assert Result.objects.values_list("category", "ranked", "won").get() == ("hard", True, False)


def test_a_ranked_game_is_lost_three_days_after_its_last_move(ann, wait):
    client, url = after(ann, "")
    wait(days=2)
    play(client, url, "draw")
    wait(days=3, seconds=-1)
    clock.tick(wiring.DUE)
    assert not Result.objects.exists()
    wait(seconds=1)
    assert clock.tick(wiring.DUE) is None
    assert Result.objects.values_list("ranked", "won").get() == (True, False)
    assert look(client, url).text("h2") == "Time ran out"


def test_a_move_after_the_deadline_does_not_beat_a_late_clock(ann, wait):
    client, url = after(ann, "")
    wait(days=3)
    assert "Time ran out" in play(client, url, "AS>F", 422, auto_play="on").refusal
    assert not Result.objects.get().won


def test_a_move_made_since_the_clock_looked_saves_the_game(ann):
    game = easy_game(ann)
    seen_by_the_clock = Game.objects.get()
    make_moves(ann, game, "draw")
    moving.run_out_of_time(seen_by_the_clock)
    assert not Game.objects.get().is_over


def test_an_unranked_game_waits_for_ever():
    assert easy_game(User.create_guest()).due_at is None


def test_the_offer_to_resume_states_the_deadline(ann):
    easy_game(ann)
    assert "Ranked: lost if left for 3 days" in text_of(browser_of(ann).get("/"))


@pytest.mark.parametrize(
    ("rules", "moves", "asks"),
    [
        ("relaxed-1", TURN_UP, True),
        ("classic-1", "draw", True),
        ("classic-3", "draw", True),
        ("relaxed-1", "draw", False),
        ("relaxed-3", "draw", False),
        ("classic-1", "AS>F", False),
        ("classic-3", "draw " * 8 + "recycle", False),
        ("relaxed-1", f"{TURN_UP} AS>F", False),
    ],
)
def test_only_an_undo_that_hides_a_card_again_is_asked_about(ann, rules, moves, asks):
    client, url = after(ann, moves, rules)
    before = look(client, url)
    board = play(client, url, "undo", 409 if asks else 200)
    assert (board.version == before.version) == asks
    assert before.form.select_one("[value=undo]").has_attr("data-shows") != asks
    assert not Game.objects.get().assisted


def test_the_player_is_asked_once_and_the_win_stays_ranked_but_assisted(ann):
    client, url = after(ann, f"{TURN_UP} AD>F")
    assert play(client, url, "undo", 409).refusal_kind == "Unconfirmed"
    assert "With help" in play(client, url, "undo", agree="on").text("#standing")
    assert play(client, url, "undo").cards(".foundation") == []
    play(client, url, "AS>F", auto_play="on")
    assert Result.objects.values_list("won", "ranked", "assisted").get() == (True, True, True)


def test_without_javascript_the_question_is_a_form_on_the_page(ann):
    client, url = after(ann, TURN_UP)
    assert not page_of(client.get(url)).select("dialog[open]")
    [form] = page_of(client.post(url, {"version": 1, "move": "undo"})).select("dialog[open] form")
    sent = {field["name"]: field["value"] for field in form.select("[name]")}
    assert client.post(form["action"], sent).url == url
    assert Game.objects.values_list("version", "assisted").get() == (2, True)


def test_agreeing_marks_nothing_unless_a_card_is_really_hidden_again(ann):
    client, url = after(ann, f"{TURN_UP} draw")
    post(client, url, 409, version=1, move="undo", agree="on")
    play(client, url, "undo", agree="on")
    assert not Game.objects.get().assisted


def test_going_back_several_moves_is_asked_about_too(ann):
    client, url = after(ann, f"{TURN_UP} draw draw")
    assert post(client, f"{url}back/", 409, version=3, moves=3).refusal_kind == "Unconfirmed"
    assert post(client, f"{url}back/", version=3, moves=2).version == 5


def test_a_game_with_nothing_at_stake_is_marked_without_a_question():
    guest = User.create_guest()
    assert make_moves(guest, easy_game(guest), f"{TURN_UP} undo").assisted


def test_agreeing_to_the_solver_answers_for_undo_too(ann):
    client, url = after(ann, TURN_UP)
    client.post(f"{url}advice/")
    assert play(client, url, "undo").version == 2
