"""Games that a later release stored, as after a rollback."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from cardsite import wiring
from games import clock
from games.allfours.models import Table
from games.allfours.table import closing, deadlines
from games.models import Game, Move
from tests.accounts.visitors import browser_of, text_of
from tests.games.allfours.tables import started_table
from tests.games.klondike.dealt import easy_game


@pytest.fixture
def urls(ann, bob):
    """Each game's address. No test may change either game."""
    urls = [easy_game(ann).get_absolute_url(), started_table([ann, bob]).get_absolute_url()]
    Game.objects.update(rules_version=2, snapshot={"new": 1}, due_at=timezone.now())
    for game in Game.objects.all():
        Game.objects.filter(pk=game.pk).update(rules=game.rules | {"jokers": True})
    Table.objects.update(rules={"jokers": True})
    stored = Game.objects.filter(rules_version=2).order_by("pk").values()
    before = list(stored.all()), Move.objects.count()
    yield urls
    assert (list(stored.all()), Move.objects.count()) == before


def test_its_pages_and_forms_say_why_they_refuse(ann, urls):
    client, (klondike, table) = browser_of(ann), urls
    answers = [client.get(url) for url in (*urls, f"{klondike}advice/")]
    answers += [client.post(klondike, {"version": 0, "move": "draw"})]
    answers += [client.post(table, {"version": 1, "move": "stand"})]
    answers += [client.post(f"{table}seats/", {"do": "leave"})]
    answers += [client.post(klondike + end) for end in ("give-up/", "restart/", "new/", "advice/")]
    for answer in answers:
        assert (answer.status_code, "newer version" in text_of(answer)) == (409, True)


def test_the_rest_of_the_site_goes_on(ann, urls):
    client = browser_of(ann)
    Table.objects.update(public=True, spectators=True)
    for url in ("/", "/klondike/", "/unfinished/", "/allfours/"):
        assert client.get(url).status_code == 200
    assert len(client.post(reverse("account_export")).json()["games"]) == 2
    assert not easy_game(ann).unranked


def test_the_clock_neither_moves_it_nor_waits_for_it(urls, caplog, monkeypatch):
    deadlines.give_fresh_clocks()
    assert clock.tick(wiring.DUE) is None
    later = timezone.now() + timedelta(days=30)
    monkeypatch.setattr(timezone, "now", lambda: later)
    closing.close_idle_tables()
    assert not caplog.records


def test_check_games_names_it_and_repairs_nothing(urls):
    told = StringIO()
    with pytest.raises(CommandError, match="2 of 2"):
        call_command("check_games", "--repair", stdout=told)
    assert told.getvalue().count("version 2, and this release knows only up to 1") == 2
