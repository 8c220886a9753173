"""Without JavaScript, a form from before a log-in in another tab."""

from io import BytesIO

import pytest
from django.test import Client

from games.models import Game
from tests.accounts.visitors import page_of, text_of

OURS = {"Origin": "http://testserver"}
STALE = {"csrfmiddlewaretoken": "a" * 32, "rules": "classic-3", "deal": "random"}


@pytest.fixture
def client(ann):
    client = Client(enforce_csrf_checks=True)
    client.force_login(ann)
    client.cookies["csrftoken"] = "b" * 32
    return client


def test_the_form_is_offered_again_and_then_works(client, ann):
    refused = client.post("/klondike/new/?x=1", STALE | {"note": '"><b>'}, headers=OURS)
    assert (refused.status_code, Game.objects.count()) == (403, 0)
    assert "no-store" in refused["Cache-Control"]
    form = page_of(refused).select_one("#question")
    fields = {field["name"]: field["value"] for field in form.select("input")}
    assert (form["action"], fields["note"]) == ("/klondike/new/?x=1", '"><b>')
    dealt = client.post(form["action"], fields, headers=OURS)
    assert dealt.url == Game.objects.get(preset="classic-3", seats__user=ann).get_absolute_url()


@pytest.mark.parametrize(
    ("headers", "more"),
    [
        ({}, {}),
        ({"Origin": "null"}, {}),
        ({"Origin": "http://elsewhere.example"}, {}),
        ({"Origin": "http://testserver:8001"}, {}),
        (OURS | {"HX-Request": "true"}, {}),
        (OURS, {"password": "open sesame"}),
        (OURS, {"oldpassword": "open sesame"}),
        (OURS, {"file": BytesIO(b"24")}),
    ],
)
def test_no_other_form_is_offered_again(client, headers, more):
    refused = client.post("/klondike/new/", STALE | more, headers=headers)
    assert (refused.status_code, "form has expired" in text_of(refused)) == (403, True)
    assert not any(part in refused.text for part in ("csrfmiddlewaretoken", "sesame", "classic-3"))
