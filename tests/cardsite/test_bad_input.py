"""Whatever is sent, the answer is never a 500. The test client would raise its cause."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from cardsite.config.limits import MAX_BODY_BYTES
from games.models import Move
from tests.accounts.visitors import browser_of, log_in, sign_up, text_of
from tests.games.allfours.tables import started_table, waiting_table
from tests.games.boards import HTMX, Board
from tests.games.klondike.dealt import easy_game

pytestmark = pytest.mark.django_db

JUNK = [" ", "-1", "1.5", "²", "9" * 5000, "\0", "%(x)s", "<script>", "A♠>>", "{}", "//[", "a\nb"]


@pytest.fixture
def player(ann):
    return browser_of(ann)


@pytest.fixture(params=["klondike", "allfours"])
def board_url(request, ann):
    board = easy_game(ann) if request.param == "klondike" else started_table([ann])
    return board.get_absolute_url()


@pytest.mark.parametrize("field", ["version", "move"])
def test_an_unreadable_move_gets_the_board_and_a_reason(player, board_url, field):
    logged = Move.objects.count()
    sound = {"version": logged, "move": Board(player.get(board_url).text).moves[0]}
    for junk in [*JUNK, "", [], SimpleUploadedFile("move", b"draw")]:
        response = player.post(board_url, sound | {field: junk}, headers=HTMX)
        assert response.status_code == 400, junk
        assert 0 < len(Board(response.text).refusal) < 200
        assert "<script>" not in response.text
    assert Move.objects.count() == logged


@pytest.mark.parametrize("field", ["sit", "bot", "free", "other"])
def test_an_unreadable_seat_is_refused(player, ann, field):
    url = f"{waiting_table(ann).get_absolute_url()}seats/"
    for junk in [*JUNK, "4"]:
        assert player.post(url, {field: junk}, headers=HTMX).status_code == 400, junk


@pytest.mark.parametrize(
    ("url", "field"),
    [
        ("/klondike/new/", "rules"),
        ("/klondike/new/", "passes"),
        ("/allfours/new/", "rules"),
        ("/allfours/new/", "target"),
        ("/allfours/new/", "bots"),
    ],
)
def test_unreadable_rules_are_refused(player, url, field):
    for junk in JUNK:
        assert player.post(url, {"rules": "custom", field: junk}).status_code == 400, junk


def test_unreadable_names_are_refused_on_their_forms(client):
    for junk in ["\0", "<script>", "9" * 5000, "%(x)s", " "]:
        assert sign_up(client, junk).context["form"].errors
        assert log_in(client, junk).context["form"].errors


@pytest.mark.parametrize("junk", ["nowhere", "//[", "/a\nb", "\0", "/" + "a" * 20_000])
def test_a_bad_next_address_fails_no_account_page(client, junk):
    answers = [
        client.get("/accounts/signup/", {"next": junk}),
        client.get("/admin/login/", {"next": junk}),
        sign_up(client, "eve", next=junk),
        client.get("/accounts/login/", {"next": junk}),
        client.post("/accounts/logout/", {"next": junk}),
        client.get("/accounts/logout/", {"next": junk}),
        log_in(client, "eve", next=junk),
    ]
    assert {answer.status_code for answer in answers} <= {200, 302, 400}


@pytest.mark.parametrize("url", ["/leaderboard/", "/accounts/login/"])
def test_a_bad_query_string_is_ignored(player, url):
    for junk in JUNK:
        assert player.get(url, {"page": junk}, follow=True).status_code == 200
    assert player.get(f"{url}?%ff=%&&==", follow=True).status_code == 200


@pytest.mark.parametrize("game_id", ["22222222222x", "short", "%00", "é" * 12, "2" * 5000])
def test_an_unknown_id_is_not_found(player, game_id):
    for path in ("klondike/{}/", "allfours/{}/", "allfours/games/{}/", "allfours/{}/record.json"):
        response = player.get(f"/{path.format(game_id)}")
        assert response.status_code == 404
    assert "Check that the link is whole" in text_of(response)
    for path in ("klondike/{}/give-up/", "klondike/{}/new/", "allfours/{}/seats/"):
        assert player.post(f"/{path.format(game_id)}").status_code == 404


def test_one_games_id_is_not_found_as_the_others(player, ann):
    assert player.get(f"/klondike/{started_table([ann]).game.public_id}/").status_code == 404
    assert player.get(f"/allfours/games/{easy_game(ann).public_id}/").status_code == 404


def test_the_wrong_method_changes_nothing(player, ann):
    url = easy_game(ann).get_absolute_url()
    answers = [player.get("/klondike/new/"), player.get(f"{url}give-up/"), player.put(url)]
    assert {answer.status_code for answer in answers} == {405}


@pytest.mark.parametrize(
    "content_type",
    [
        "application/json",
        "multipart/form-data",
        "multipart/form-data; boundary=x",
        "application/x-www-form-urlencoded; charset=latin-1",
        "application/x-www-form-urlencoded",
    ],
)
def test_a_body_that_is_no_form_is_refused(player, board_url, content_type):
    response = player.generic("POST", board_url, b'{"\xff": 1', content_type)
    assert response.status_code == 400


def test_a_body_past_the_limit_is_refused_even_as_a_file(client):
    for large in ("x" * MAX_BODY_BYTES, SimpleUploadedFile("x", b"x" * MAX_BODY_BYTES)):
        response = client.post("/klondike/new/", {"large": large})
        assert response.status_code == 413
        assert "the limit is 256 KB" in text_of(response)


def test_too_many_fields_are_refused(client):
    assert client.post("/klondike/new/", {"rules": ["x"] * 1001}).status_code == 400
