"""Any script's digits can be typed, and what programs read is the same in every language."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from games.engine.klondike.rules import parse_rules
from games.events.models import Event
from games.klondike.deals.imports import read_deal
from games.models import Game
from tests.accounts.visitors import browser_of, page_of
from tests.games.allfours.tables import waiting_table
from tests.server import ROOT

NEXT_YEAR = timezone.now().year + 1


@pytest.fixture(params=[0x0660, 0x06F0], ids=["Arabic-Indic", "Persian"])
def typed(request):
    return lambda text: text.translate({ord("0") + n: request.param + n for n in range(10)})


@pytest.mark.parametrize("text", ["32000", "32\u066c000", "№ 32000", "\u200f32000", "Game #32000"])
def test_a_deals_number(typed, text):
    rules = parse_rules("relaxed-1")
    assert read_deal(typed(text).encode(), rules) == read_deal(b"32000", rules)


def test_a_tables_code(typed, ann, bob):
    table = waiting_table(ann)
    table.code = "a2b3c9"
    table.save()
    answer = browser_of(bob).get("/allfours/join/", {"code": typed("A2B 3C9")})
    assert answer.url == table.get_absolute_url()


def test_a_month(typed, ann):
    page = page_of(
        browser_of(ann).get("/klondike/daily/", {"month": typed(f"{timezone.now():%Y-%m}")})
    )
    assert page.select_one("#month").text == f"{timezone.now():%B %Y}"


@pytest.mark.parametrize("language", ["ar", "ky"])
def test_an_events_numbers_and_dates_come_back_as_a_browser_needs_them(typed, ann, language):
    browser = browser_of(ann)
    browser.cookies["django_language"] = language
    start = f"{NEXT_YEAR}-03-04T19:30"
    form = {"name": "Cup", "format": "round_robin", "groups": typed("2"), "starts_at": typed(start)}
    browser.post("/events/new/", form)
    event = Event.objects.get()
    assert (event.groups, event.starts_at) == (2, datetime(NEXT_YEAR, 3, 4, 19, 30, tzinfo=UTC))

    page = page_of(browser.get(f"{event.get_absolute_url()}edit/"))
    assert page.html["lang"] == language
    assert page.select_one("[name=starts_at]")["value"] == start
    assert page.select_one("[name=groups]")["value"] == "2"
    assert not page.select("[type=number]")


def test_no_template_has_a_number_field():
    """A browser drops from one any digits but those of its own language."""
    pages = (ROOT / "templates").rglob("*.html")
    assert [page.name for page in pages if 'type="number"' in page.read_text()] == []


def test_a_record_is_the_same_in_every_language(ann):
    browser = browser_of(ann)
    browser.post("/klondike/import/", {"deal": "24680", "rules": "relaxed-1"})
    Game.objects.update(ended_at=timezone.now())
    address, records = f"{Game.objects.get().get_absolute_url()}record.json", set()
    for language in ("en", "ar", "ky"):
        answer = browser.get(address, headers={"Accept-Language": language})
        assert answer.status_code == 200
        records.add(answer.content)
    assert len(records) == 1
