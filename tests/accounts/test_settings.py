import pytest

from accounts.models import User
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.boards import HTMX

pytestmark = pytest.mark.django_db

URL = "/accounts/settings/"
CHOSEN = {"left_hand": "on", "tap": "select", "score": "vegas", "deck": "four", "theme": "dark"}


def shown_to(client):
    html = page_of(client.get("/")).html
    return html["data-left_hand"], html["data-sound"], html["data-theme"]


def test_a_stranger_gets_the_defaults(client):
    assert shown_to(client) == ("false", "true", "device")


def test_an_accounts_settings_reach_its_other_devices(ann):
    assert "Your settings are saved." in text_of(browser_of(ann).post(URL, CHOSEN, follow=True))
    assert shown_to(browser_of(ann)) == ("true", "false", "dark")


def test_a_stranger_who_saves_settings_becomes_a_guest(client):
    assert client.post(URL, CHOSEN, headers=HTMX).status_code == 204
    assert shown_to(client) == ("true", "false", "dark")


def test_an_unknown_choice_saves_nothing(client):
    assert client.post(URL, CHOSEN | {"theme": "plaid"}).status_code == 400
    assert not User.objects.exists()


def test_a_page_opened_earlier_saves_only_what_was_changed_on_it(ann):
    earlier = browser_of(ann)
    form = page_of(earlier.get(URL)).select_one("[data-preferences]")
    fields = form.select("[type=hidden], [checked]")
    sent = {field["name"]: field.get("value", "on") for field in fields}
    browser_of(ann).post(URL, CHOSEN | {"sound": "on"})
    del sent["sound"]
    earlier.post(URL, sent)
    assert shown_to(earlier) == ("true", "false", "dark")


def test_a_script_saves_only_the_setting_that_it_names(client):
    client.post(URL, CHOSEN | {"only": "theme"}, headers=HTMX)
    assert shown_to(client) == ("false", "true", "dark")


def test_a_felt_and_a_back_are_kept_by_a_form_that_does_not_name_them(ann):
    client = browser_of(ann)
    others = {"tap": "move", "score": "standard", "deck": "two", "theme": "dark"}
    client.post(URL, others | {"felt": "blue", "back": "waves"})
    client.post(URL, others)
    page = page_of(client.get("/")).html
    assert (page["data-felt"], page["data-back"]) == ("blue", "waves")
    assert client.post(URL, others | {"felt": "tartan"}).status_code == 400
