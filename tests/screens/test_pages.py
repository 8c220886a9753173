"""Every page of the scenes is legible on small screens, with large text and the longest names.

The scenes need an empty database, so these tests run apart from `tests/browser`. Their pages are
handed to Chromium as they were answered, with styles but no scripts.
"""

from urllib.parse import urlsplit

import pytest
from django.contrib.staticfiles import finders
from playwright.sync_api import sync_playwright

from accounts.models.user import MAX_NAME_LENGTH
from tests.accounts.mail_server import turn_mail_on
from tests.accounts.visitors import browser_of, make_user, page_of
from tests.browser.conftest import launch
from tests.browser.legible import faults_in, on_each
from tests.languages.scenes import SCENES
from tests.languages.test_pages import Tour

pytestmark = pytest.mark.tour

NO_SCRIPTS = {"Content-Security-Policy": "script-src 'none'"}
CLOSED_SHEETS = '[...document.querySelectorAll("dialog[id]:not([open])")].map(({ id }) => `#${id}`)'


class Collector(Tour):
    """Keeps each page that has a template or a class which no page before it had."""

    def __init__(self):
        self.players = [make_user(f"Ω{each}".ljust(MAX_NAME_LENGTH, "W")) for each in "ABCD"]
        self.owner = make_user("owner", is_staff=True, is_superuser=True)
        self.pages, self._marks, self._browsers = [], set(), {}

    def browser(self, viewer):
        if viewer not in self._browsers:
            self._browsers[viewer] = browser_of(viewer)
        return self._browsers[viewer]

    def see(self, viewer, url, /, **form):
        browser = self.browser(viewer)
        answer = browser.post(url, form, follow=True) if form else browser.get(url, follow=True)
        # A fragment has no styles of its own.
        is_a_page = answer["Content-Type"].startswith("text/html") and "<html" in answer.text
        if is_a_page and not url.startswith("/admin/"):
            marks = {template.name for template in answer.templates}
            marks |= {name for tag in page_of(answer).select("[class]") for name in tag["class"]}
            if not marks <= self._marks:
                self._marks |= marks
                self.pages.append((url, answer.text))
        return answer


def show(page, html):
    def answer(route):
        path = urlsplit(route.request.url).path
        if route.request.is_navigation_request():
            route.fulfill(body=html, content_type="text/html; charset=utf-8", headers=NO_SCRIPTS)
        elif path.startswith("/static/"):
            route.fulfill(path=finders.find(path.removeprefix("/static/")))
        else:
            route.abort()

    page.unroute("**/*")
    page.route("**/*", answer)
    page.goto("http://testserver/")
    page.evaluate("document.documentElement.dataset.scripted = ''")


def faults_with_sheets(page, sheets):
    # A result or a question is meant to lie over its board.
    if page.evaluate("!!document.querySelector('.result, dialog[open]')"):
        yield from faults_in(page, ".result, dialog[open]")
    else:
        yield from faults_in(page)
    for sheet in sheets:
        page.evaluate("(sheet) => document.querySelector(sheet).show()", sheet)
        yield from faults_in(page, sheet)
        page.evaluate("(sheet) => document.querySelector(sheet).close()", sheet)


# The admin site's layout is Django's.
@pytest.mark.parametrize("scene", [each for each in SCENES if each.__name__ != "administration"])
def test_every_page_is_legible(db, settings, scene):
    turn_mail_on(settings)
    scene(tour := Collector())
    faults, seen = {}, set()
    with sync_playwright() as playwright:
        page = launch(playwright).new_page(reduced_motion="reduce", has_touch=True)
        for url, html in tour.pages:
            show(page, html)
            sheets = set(page.evaluate(CLOSED_SHEETS)) - seen
            seen |= sheets
            for screen in on_each(page):
                for fault in faults_with_sheets(page, sheets):
                    faults.setdefault(fault, f"{url} at {screen}")
    assert tour.pages
    assert not faults, "\n".join(f"{where}: {fault}" for fault, where in faults.items())


def test_each_kind_of_fault_would_be_found():
    veil = '<div style="position: fixed; inset: 0 0 0 {}px; background: {}"></div>'.format
    cut = "width: 50px; overflow: hidden; text-overflow: ellipsis"
    name = f'<p style="{cut}">{"W" * 30}</p>'
    pages = [
        (["clipped"], '<p style="height: 4px; overflow: hidden">Score</p>'),
        (["off the screen"], '<p style="position: fixed; top: 100%">Score</p>'),
        (["covered"], f"<p>Score</p>{veil(0, 'red')}"),
        (["covered"], f"<input>{veil(0, 'none')}"),
        ([], f"<p>Score</p>{veil(0, 'none')}"),
        (["covered"], name + veil(0, "red")),
        ([], name + veil(60, "red")),
        (["spills"], '<button style="width: 20px">Pause</button>'),
        (["a short word"], '<p style="width: 20px; overflow-wrap: anywhere">Pause</p>'),
    ]
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        for faults, html in pages:
            page.set_content(f"<!doctype html>{html}")
            found = faults_in(page)
            assert len(found) == len(faults), (html, found)
            assert all(map(str.startswith, found, faults)), (html, found)
