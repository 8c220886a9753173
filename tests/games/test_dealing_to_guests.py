"""Dealing to a guest who is logging in, or being deleted, in another tab."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial

import pytest
from django.db import connection

from accounts import deletion, hooks
from accounts.current_player import merge_guest
from accounts.models import User
from accounts.refusals import Refused
from games.ai.allfours.bots import Level
from games.allfours.models import Table
from games.allfours.table import seating
from games.allfours.table.options import Choices
from games.engine.allfours.rules import Rules
from games.engine.klondike.rules import PRESETS
from games.klondike.contests import daily
from games.klondike.play import dealing
from games.models import Game, Seat

DEALS = {
    "klondike": lambda guest: dealing.deal(guest, PRESETS["relaxed-1"]),
    "daily": lambda guest: daily.play(guest, daily.today(), "relaxed-1"),
    "practice": lambda guest: seating.open_practice_table(
        guest, Choices(Rules()), dict.fromkeys((1, 2, 3), Level.BEGINNER)
    ),
}
ENDS = {"merged": merge_guest, "deleted": lambda guest, account: deletion.delete_user(guest)}

pytestmark = pytest.mark.django_db(transaction=True)
each_deal = pytest.mark.parametrize("deal", DEALS.values(), ids=DEALS)


def in_another_tab(action, *arguments):
    try:
        with suppress(Refused):
            action(*arguments)
    finally:
        connection.close()


def ownerless():
    return [*Seat.objects.filter(user=None, bot=""), *Table.objects.filter(host=None)]


@each_deal
@pytest.mark.parametrize("end", ENDS.values(), ids=ENDS)
def test_a_guest_who_has_just_gone_is_dealt_nothing(ann, deal, end):
    guest = User.create_guest()
    end(User.objects.get(pk=guest.pk), ann)
    with pytest.raises(Refused, match="Nothing was dealt"):
        deal(guest)
    assert not Game.objects.exists()
    assert not Table.objects.exists()


@each_deal
@pytest.mark.parametrize(("end", "hook"), [("merged", "guest_joined"), ("deleted", "erasing")])
def test_a_deal_after_the_guests_games_were_gathered_leaves_no_empty_seat(
    ann, monkeypatch, deal, end, hook
):
    guest, started = User.create_guest(), []

    def deal_meanwhile(*ids):
        if not started:
            started.append(tab.submit(in_another_tab, deal, User.objects.get(pk=guest.pk)))
            # It either gets through, or waits for a lock that this thread holds.
            wait(started, 0.3)

    monkeypatch.setattr(hooks, hook, [*getattr(hooks, hook), deal_meanwhile])
    with ThreadPoolExecutor(1) as tab:
        ENDS[end](guest, ann)
    started[0].result()
    assert not ownerless()


@each_deal
def test_a_deal_that_is_under_way_at_log_in_follows_the_guest(ann, monkeypatch, deal):
    guest, save = User.create_guest(), Game.save
    merge = partial(in_another_tab, merge_guest, User.objects.get(pk=guest.pk), ann)
    started = []

    def save_as_they_log_in(game):
        save(game)
        started.append(tab.submit(merge))
        wait(started, 0.3)

    monkeypatch.setattr(Game, "save", save_as_they_log_in)
    with ThreadPoolExecutor(1) as tab:
        deal(guest)
    started[0].result()
    assert (ann.seats.count(), ownerless()) == (1, [])
