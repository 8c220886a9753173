"""Paging, CSV and query counts, which all the admin site's lists share."""

import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.admin.acts import address_of
from accounts.admin.spreadsheets import cell
from accounts.admin.users import UserAdmin
from accounts.models import Report
from tests.accounts.staff import act, column
from tests.accounts.visitors import browser_of, make_user, page_of
from tests.games.allfours.tables import started_table, won_by
from tests.games.klondike.dealt import won_game

USERS = "/admin/accounts/user/"
# Each includes one for the session and one for the reader.
QUERIES = {
    USERS: 3,
    "/admin/accounts/report/": 3,
    "/admin/accounts/sanction/": 3,
    "/admin/admin/logentry/": 3,
    "/admin/games/game/": 4,
    "/admin/games/result/": 3,
    "/admin/allfours/table/": 4,
}


@pytest.fixture
def busy_site(admin_client, four):
    for user in four[:2]:
        won_game(user)
        won_by(0, started_table(four))
        started_table(four)
        Report.objects.create(accused=four[0], reporter=user, said="Rude")
        act(admin_client, user, "mute", hours=1)


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


def queries_for(client, url):
    client.get(url)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    return len(queries)


def test_no_page_asks_a_query_for_each_row(admin_client, busy_site, ann):
    expected = QUERIES | {"/admin/": 10, address_of(ann): 13}
    assert {url: queries_for(admin_client, url) for url in expected} == expected


def test_every_filter_works_and_its_csv_has_the_same_rows(admin_client, busy_site):
    for url in QUERIES:
        links = page_of(admin_client.get(url)).select(".chips a")
        assert links or url.endswith("logentry/")
        for query in {"?q=ann", *(link["href"] for link in links)}:
            page = page_of(admin_client.get(url + query))
            download = admin_client.get(page.select_one(".object-tools a")["href"])
            assert len(rows_of(download)) == len(page.select("#result_list tbody tr")), url + query


@pytest.mark.parametrize(
    ("query", "order"), [("", ["an2", "an3", "an1", "admin"]), ("?q=AN", ["an1", "an2", "an3"])]
)
def test_pages_follow_on_from_each_other(admin_client, monkeypatch, query, order):
    monkeypatch.setattr(UserAdmin, "list_per_page", 2)
    for name in ("an1", "an3", "an2"):
        make_user(name)
    onward = page_of(admin_client.get(USERS + query)).select_one("[rel=next]")["href"]
    pages = [column(admin_client, USERS + each, "username") for each in (query, onward)]
    assert pages == [order[:2], order[2:]]
    assert not page_of(admin_client.get(USERS + onward)).select("[rel=next]")


@pytest.mark.parametrize("url", [USERS, "/admin/games/game/", "/admin/games/result/export.csv"])
def test_a_bad_query_is_refused_or_ignored(admin_client, url):
    for query in ("kind=x", "after=%00", "after=x", "after=" + "9" * 30, "q=%00", "o=9&p=x&all"):
        assert admin_client.get(f"{url}?{query}").status_code in (200, 400), query
    assert "must be one of" in admin_client.get(f"{url}?kind=x").text


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "\uff1d1"])
def test_a_formula_is_marked_as_text(text):
    assert cell(text) == f"'{text}"
    assert cell(f"a;{text}") == f"a;'{text}"


def test_a_csv_keeps_numbers_and_ordinary_text_and_defuses_the_rest(admin_client, ann):
    assert cell(-52) == -52
    for said in ('Ça va, "friend"?\nYes', "=HYPERLINK(1)"):
        Report.objects.create(accused=ann, said=said)
    rows = rows_of(admin_client.get("/admin/accounts/report/export.csv"))
    assert [row["said"] for row in rows] == ['Ça va, "friend"?\nYes', "'=HYPERLINK(1)"]


def test_a_csv_needs_the_right_to_see_its_list_and_holds_no_password(admin_client, ann):
    assert browser_of(make_user("hal", is_staff=True)).get(f"{USERS}export.csv").status_code == 403
    assert ann.password not in admin_client.get(f"{USERS}export.csv").getvalue().decode()
