"""Seals that wait for an event. The daily deal's tests cover those that wait for a time."""

import json
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from games import seals, store
from games.engine.cards import write_cards
from games.engine.klondike.record import Record
from games.engine.klondike.rules import PRESETS
from games.klondike.contests import daily
from games.klondike.models import Daily
from games.klondike.play.referee import REFEREE
from games.models import Game, Seal, Seat, end_of
from tests.accounts.visitors import browser_of, text_of
from tests.games.klondike.dealt import EASY_PACK, easy_game, won_game

pytestmark = pytest.mark.usefixtures("db")

CARDS = write_cards(EASY_PACK)


def test_nothing_gives_the_cards_away_until_the_seal_is_lifted(ann, bob):
    seal = seals.place(CARDS, Seal.Reason.RACE)
    won, playing = won_game(ann).get_absolute_url(), easy_game(bob).get_absolute_url()
    anns, bobs = browser_of(ann), browser_of(bob)

    def ask():
        return [
            bobs.get(won),
            anns.get(f"{won}record.json"),
            anns.get(f"{won}review/"),
            bobs.post(f"{playing}advice/"),
            anns.post(f"{won}challenge/"),
            bobs.post(f"{playing}restart/"),
        ]

    def exported():
        return anns.post(reverse("account_export")).json()["games"][0]["record"]

    assert [(each.status_code, "race is over" in text_of(each)) for each in ask()] == [
        (403, True)
    ] * 6
    assert (bobs.get(playing).status_code, exported()) == (200, None)
    seals.lift(seal)
    assert [each.status_code for each in ask()] == [200, 200, 200, 302, 302, 302]
    assert exported()["moves"]
    assert easy_game(ann).seal is None


def test_an_import_of_sealed_cards_is_sealed_and_other_cards_are_not(ann):
    seal = seals.place(CARDS, Seal.Reason.RACE)
    deal = json.dumps(Record(PRESETS["classic-3"], EASY_PACK).to_json())
    browser_of(ann).post("/klondike/import/", {"deal": deal})
    assert Game.objects.get().seal == seal
    assert not easy_game(ann, pack=EASY_PACK[::-1]).is_sealed


def test_a_game_that_is_stored_with_a_day_is_sealed_for_it(ann):
    about = {"rules": easy_game(ann).rules, "preset": "", "opening": {"pack": CARDS}}
    assert store.create(REFEREE, seats=[Seat(number=0)], day=daily.today(), **about).is_sealed


def test_the_migration_seals_stored_games_of_the_open_daily(ann):
    today, old = daily.today(), EASY_PACK[::-1]
    Daily.objects.bulk_create(  # As before there were seals.
        [
            Daily(day=today, preset="relaxed-1", pack=CARDS),
            Daily(day=today - timedelta(days=1), preset="relaxed-1", pack=write_cards(old)),
        ]
    )
    easy_game(ann), easy_game(ann, pack=old)
    import_module("games.klondike.migrations.0002_seal_dailies").seal_the_latest(apps, None)
    todays, yesterdays = Game.objects.order_by("pk")
    assert (todays.seal.until, yesterdays.is_sealed) == (end_of(today), False)
    assert easy_game(ann).seal == todays.seal
