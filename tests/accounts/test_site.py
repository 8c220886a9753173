"""The site's name, contact, banner, privacy page and registration."""

import pytest
from django.core.cache import cache

from accounts.models import User
from tests.accounts.visitors import page_of, sign_up, text_of


@pytest.fixture
def change(admin_client, django_capture_on_commit_callbacks):
    def save(**fields):
        url = admin_client.get("/admin/accounts/sitedetails/").url
        with django_capture_on_commit_callbacks(execute=True):
            return admin_client.post(url, {"name": "Cardsite", "is_open": "on"} | fields)

    return save


def test_the_name_and_banner_are_text_on_every_page(change, client, admin_client):
    change(name="<Lime>", announcement="<b>Down</b> at noon")
    for path in ("/", "/klondike/", "/no-such-page/"):
        page = page_of(client.get(path))
        assert page.title.text.endswith("· <Lime>")
        assert page.select_one(".brand").text == "<Lime>"
        assert page.select_one(".announcement").text == "<b>Down</b> at noon"
    assert "<Lime> administration" in text_of(admin_client.get("/admin/"))
    assert client.get("/manifest.webmanifest").json()["name"] == "<Lime>"


def test_they_are_read_from_the_database_once(change, client, django_assert_num_queries):
    change(name="Lime")
    cache.clear()
    with django_assert_num_queries(1):
        pages = [client.get("/klondike/rules/") for _ in range(3)]
    assert all("Lime" in text_of(page) for page in pages)


def test_the_privacy_page_is_standard_until_the_owner_writes_one(change, client):
    assert "for 90 days" in text_of(client.get("/privacy/"))
    change(privacy="We keep <little>.", contact="owner@example.com")
    response = client.get("/privacy/")
    assert "We keep <little>." in text_of(response)
    assert "for 90 days" not in text_of(response)
    assert page_of(response).select("a[href='mailto:owner@example.com']")


def test_closed_registration_turns_sign_ups_away_but_not_guests(change, client):
    change(is_open="")
    assert "Registration is closed" in text_of(sign_up(client, "eve"))
    assert not User.objects.named("eve").exists()
    assert "Sign up" not in page_of(client.get("/")).select_one(".masthead").text
    assert client.post("/klondike/new/", {"rules": "classic-1"}).status_code == 302
    assert client.post("/allfours/now/", {"rules": "classic"}).url.startswith("/accounts/login/")


def test_a_name_is_one_line(change):
    assert "Keep this to one line" in text_of(change(name="Lime\nBcc: x@example.com"))
