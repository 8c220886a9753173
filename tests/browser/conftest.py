"""Tests here use the real server. They share its database, so that they can stack a deal."""

import os
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connection
from playwright.sync_api import expect, sync_playwright

from tests import pseudo_language
from tests.browser.helpers import PATIENCE
from tests.server import Server

# Playwright keeps an event loop in this thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
expect.set_options(timeout=PATIENCE)

DESKTOP = {"width": 1280, "height": 800}

NO_CHROMIUM = (
    "BROWSER TESTS SKIPPED: no Chromium was found. Install it (on Debian: apt install chromium), "
    "or set CHROMIUM to the path of Chromium or Chrome."
)


def find_chromium():
    # The shell is the same engine without the windows around it, and a third quicker.
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    names.append("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
    if os.environ.get("CHROMIUM"):
        names = [os.environ["CHROMIUM"]]
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
    return playwright.chromium.launch(executable_path=find_chromium(), args=quiet)


def pytest_terminal_summary(terminalreporter):
    if not find_chromium():
        terminalreporter.write_sep("!", "no browser", red=True, bold=True)
        terminalreporter.write_line(NO_CHROMIUM, red=True, bold=True)


@contextmanager
def database_to_share():
    if connection.vendor == "sqlite":
        yield f"sqlite:///{connection.settings_dict['NAME']}"
        return
    usual = connection.settings_dict["NAME"]
    connection.settings_dict["TEST"]["NAME"] = f"test_{usual}_{os.getpid()}"
    name = connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    yield urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    # Django opened a second connection for the time that Playwright's loop was running.
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
    connection.creation.destroy_test_db(usual, verbosity=0)


@pytest.fixture(scope="session")
def site(django_db_blocker):
    environment = pseudo_language.server_environment() | {"REDIS_URL": settings.REDIS_URL}
    with (
        django_db_blocker.unblock(),
        database_to_share() as url,
        Server(settings.DATA_FOLDER, DATABASE_URL=url, **environment) as server,
    ):
        yield server
        assert server.errors() == ""


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(site, browser):
    """Opens a page in a browser of its own. A script error or a CSP violation fails the test."""
    contexts, faults = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def visit(viewport=DESKTOP, **options):
        context = browser.new_context(base_url=site.url, viewport=viewport, **options)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda fault: faults.append(fault.error.stack or str(fault.error)))
        context.on("console", note_violation)
        contexts.append(context)
        return context.new_page()

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
