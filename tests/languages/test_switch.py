from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client

from accounts import hooks, sanctions
from accounts.models import Sanction, User
from tests.accounts.staff import make_moderator
from tests.accounts.visitors import PASSWORD, browser_of, page_of
from tests.games.allfours.tables import waiting_table
from tests.games.klondike.dealt import easy_game

SWITCH = "/accounts/language/"
NAMES = {"en": "English", "ar": "العربية", "ky": "Кыргызча"}


def choose(browser, page, language):
    form = page_of(page).select_one("form.languages")
    assert {each["lang"]: each.text.strip() for each in form.select("button")} == NAMES
    fields = {each["name"]: each["value"] for each in form.select("input")}
    return browser.post(form["action"], fields | {"language": language}, follow=True)


def test_a_visitor_switches_and_is_back_on_the_same_page(db):
    browser, url = Client(enforce_csrf_checks=True), "/clubs/?q=a%26b"
    link = page_of(browser.get(url)).select_one("footer .language-link")
    assert {each["lang"]: each.text for each in link.select("[lang]")} == NAMES
    page = choose(browser, browser.get(link["href"]), "ar")
    assert page.redirect_chain == [(url, 302)]
    assert '<html lang="ar" dir="rtl"' in page.text
    assert browser.cookies["django_language"]["max-age"]
    assert not User.objects.exists()


@pytest.mark.parametrize("start", [easy_game, waiting_table])
def test_a_board_switches_the_account_and_its_sockets(
    ann, start, monkeypatch, django_capture_on_commit_callbacks
):
    browser, url, reopened = browser_of(ann), start(ann).get_absolute_url(), []
    monkeypatch.setattr(hooks, "access_changed", [reopened.append])
    with django_capture_on_commit_callbacks(execute=True):
        page = choose(browser, browser.get(url), "ky")
    assert page.redirect_chain == [(url, 302)]
    assert reopened == [ann.pk]
    assert '<html lang="ky"' in browser_of(ann).get("/").text


def test_the_answer_to_a_form_leads_back_to_the_form(db, client):
    page = client.post("/accounts/login/", headers={"Referer": "http://testserver/accounts/login/"})
    link = page_of(page).select_one(".language-link")["href"]
    assert parse_qs(urlsplit(link).query) == {"next": ["http://testserver/accounts/login/"]}


@pytest.mark.parametrize("back", ["https://example.com/", "//[", ""])
def test_it_never_leads_off_the_site(db, client, back):
    assert client.post(SWITCH, {"language": "ar", "next": back}).url == "/"


@pytest.mark.parametrize("language", ["fr", "", "../x"])
def test_a_language_that_is_not_offered_changes_nothing(ann, language):
    answer = browser_of(ann).post(SWITCH, {"language": language})
    assert "not offered in that language" in answer.text
    assert "django_language" not in answer.cookies
    assert User.objects.get().language == ""


@pytest.mark.parametrize(("cookie", "saved"), [("ky", "ky"), ("fr", ""), ("", "")])
def test_only_a_choice_is_carried_into_a_new_account(db, cookie, saved):
    browser = Client(headers={"Accept-Language": "ar"})
    browser.cookies["django_language"] = cookie
    form = {"username": "aigul", "password1": PASSWORD, "password2": PASSWORD}
    browser.post("/accounts/signup/", form)
    assert User.objects.get().language == saved


def test_a_banned_player_can_read_why_in_their_own_language(ann):
    browser = browser_of(ann)
    sanctions.impose(make_moderator(), ann, Sanction.Kind.BAN, "Threats")
    page = choose(browser, browser.get(SWITCH), "ar")
    assert '<html lang="ar"' in page.text
    assert "Threats" in page.text
