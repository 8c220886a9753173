"""The pages about an account, on a phone, with a real `EMAIL_URL` that writes to files."""

import json
import re
import shutil

import pytest
from django.conf import settings
from playwright.sync_api import expect

from games.ids import new_id
from tests.accounts.visitors import PASSWORD
from tests.browser.allfours.tables import PHONE
from tests.browser.test_accessibility import assert_accessible
from tests.server import Server


@pytest.fixture
def mailing_site(site, tmp_path):
    # Collecting the static files again would take longer than the test.
    shutil.copytree(settings.STATIC_ROOT, tmp_path / "data" / "static")
    with Server(tmp_path / "data", EMAIL_URL=f"filemail:///{tmp_path / 'mail'}") as server:
        yield server
        assert server.errors() == ""


def send(page, **fields):
    for name, value in fields.items():
        page.fill(f"#id_{name}", value)
    with page.expect_navigation():
        page.click("main form.fields button")


@pytest.mark.tour
def test_from_signing_up_through_a_reset_to_leaving(mailing_site, visit, tmp_path):
    page, name = visit(viewport=PHONE, reduced_motion="reduce"), f"player-{new_id()}"

    def look_at(path):
        page.goto(path if "://" in path else mailing_site.url + path)
        assert_accessible(page)

    def follow_the_mail():
        (letter,) = (tmp_path / "mail").iterdir()
        look_at(re.search(r"http\S+", letter.read_text())[0])
        letter.unlink()

    look_at("/accounts/signup/")
    send(page, username=name, email=f"{name}@example.com", password1=PASSWORD, password2=PASSWORD)
    follow_the_mail()
    send(page)
    expect(page.locator(".badge")).to_have_text("Verified")
    assert_accessible(page)

    look_at("/accounts/password/reset/")
    send(page, email=f"{name}@example.com")
    follow_the_mail()
    send(page, password1="run the pack", password2="run the pack")
    page.click("main .button")
    send(page, login=name, password="run the pack")

    look_at("/privacy/")
    page.click("main a[href$='settings/']")
    with page.expect_download() as download:
        page.click("text=Download my data")
    assert json.loads(download.value.path().read_text())["account"]["name"] == name
    look_at("/accounts/delete/")
    send(page, password="run the pack")
    expect(page.locator(".notice")).to_have_text("Your data has been deleted.")
    assert page.request.get(f"{mailing_site.url}/players/{name}/").status == 404
