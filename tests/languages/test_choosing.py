import pytest
from django.test import Client

from accounts.models import User
from tests.accounts.visitors import browser_of
from tests.pseudo_language import CODE, translated

ENGLISH, PSEUDO = '<html lang="en" dir="ltr"', f'<html lang="{CODE}" dir="rtl"'


@pytest.mark.parametrize(
    ("account", "cookie", "accepted", "expected"),
    [
        ("", "", "", ENGLISH),
        ("", "", f"fr, {CODE};q=0.8, en;q=0.5", PSEUDO),
        ("", "", "fr", ENGLISH),
        ("", "en", CODE, ENGLISH),
        ("", CODE, "en", PSEUDO),
        ("", "../../x", "\xff;q=?", ENGLISH),
        ("en", CODE, CODE, ENGLISH),
        (CODE, "en", "en", PSEUDO),
        ("fr", CODE, "en", PSEUDO),
    ],
)
def test_the_account_comes_first_then_the_cookie_then_the_browser(
    pseudo, ann, account, cookie, accepted, expected
):
    User.objects.update(language=account)
    browser = browser_of(ann)
    browser.cookies["django_language"] = cookie
    page = browser.get("/", headers={"Accept-Language": accepted})
    assert expected in page.text
    assert f'lang="{page["Content-Language"]}"' in expected
    assert (translated("Leaderboard") in page.text) == (expected == PSEUDO)


def test_an_early_refusal_is_not_in_the_last_visitors_language(pseudo, db, settings):
    Client().get("/", headers={"Accept-Language": pseudo})
    too_much = "x" * (settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
    assert "That is too much to send" in Client().post("/", {"text": too_much}).text
