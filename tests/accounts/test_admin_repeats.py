"""A double tap in the admin site."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from unittest import mock

import pytest
from django.contrib.admin.models import LogEntry
from django.core.cache import cache
from django.db import connection

from accounts.models import Report, Sanction
from tests.accounts.staff import act, act_url
from tests.accounts.visitors import PASSWORD, browser_of, page_of, text_of


def assert_once(first, second):
    assert (second.status_code, second.redirect_chain) == (200, first.redirect_chain)
    assert not page_of(second).select(".errornote, .errorlist")
    assert LogEntry.objects.count() == 1


@pytest.mark.parametrize("name", ["mute", "suspend", "ban", "unlist", "rename", "erase"])
def test_an_act_on_a_player(admin_client, ann, name):
    assert_once(*(act(admin_client, ann, name, hours=1, name="Annie") for _ in range(2)))


@pytest.mark.parametrize("name", ["dismiss", "ban"])
def test_an_act_on_a_report(admin_client, ann, name):
    report = Report.objects.create(accused=ann, said="Rude")
    assert_once(*(act(admin_client, report, name) for _ in range(2)))


@pytest.mark.parametrize("url", ["/admin/accounts/user/add/", "/admin/auth/group/add/"])
def test_adding_a_row(admin_client, url):
    sent = {"name": "Helpers", "username": "eve", "password1": PASSWORD, "password2": PASSWORD}
    assert_once(*(admin_client.post(url, sent, follow=True) for _ in range(2)))


def test_the_same_act_after_an_undo_is_a_new_one(admin_client, ann):
    act(admin_client, ann, "ban")
    act(admin_client, Sanction.objects.get(), "undo")
    assert "Ban: done" in text_of(act(admin_client, ann, "ban", csrfmiddlewaretoken="drawn anew"))
    assert Sanction.objects.in_force().count() == 1


def test_a_reset_link_is_shown_again_and_kept_in_no_cache(admin_client, ann):
    with mock.patch("accounts.admin.repeats.cache", wraps=cache) as used:
        pages = [act(admin_client, ann, "reset").text for _ in range(2)]
    assert all("/password/reset/key/" in page for page in pages)
    assert "/password/reset/key/" not in str(used.mock_calls)


def test_a_refused_form_is_refused_again(admin_client, ann):
    for _ in range(2):
        assert page_of(act(admin_client, ann, "ban", reason="")).select(".errorlist")


def test_two_taps_at_the_same_moment(transactional_db, admin_user, ann):
    together = Barrier(2)

    def tap(client):
        together.wait()
        try:
            return client.post(act_url(ann, "ban"), {"reason": "Spam"}).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(tap, [browser_of(admin_user) for _ in range(2)])) == [302, 302]
    assert (Sanction.objects.count(), LogEntry.objects.count()) == (1, 1)
