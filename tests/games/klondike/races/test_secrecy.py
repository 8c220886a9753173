"""Until a race is over, nobody is sent a card that they have not seen or a rival's move."""

import re
from random import Random
from unittest import mock

import pytest
from django.db import transaction
from django.utils import timezone

from games import ids, live
from games.engine.klondike.record import Record
from games.engine.klondike.rules import PRESETS
from games.klondike.play import dealing, moving
from games.klondike.races import lobby
from games.klondike.web.race_socket import RaceConsumer
from games.models import Game
from tests.accounts.visitors import browser_of, make_user, page_of
from tests.games.boards import HTMX, without_csrf
from tests.games.klondike.dealt import EASY_PACK, make_moves
from tests.games.klondike.races import racers

pytestmark = pytest.mark.usefixtures("wait")

FACE_UP = {n * (n + 1) // 2 - 1 for n in range(1, 8)}
OF_A_GAME = [
    "",
    "hint/",
    "advice/",
    "advice/?ask=check",
    "review/",
    "review/analysis/",
    "record.json",
]
PRESSED = ["restart/", "challenge/", "advice/"]


def otherwise(pack):
    """The same seven cards face up, and every other card somewhere else."""
    hidden = [card for n, card in enumerate(pack) if n not in FACE_UP]
    moved = iter(hidden[7:] + hidden[:7])
    return tuple(card if n in FACE_UP else next(moved) for n, card in enumerate(pack))


def pong(race, viewer):
    consumer = RaceConsumer()
    consumer.race_id, consumer.player_id = race.public_id, viewer and viewer.pk
    return consumer._look()


def all_sent(players, pack, rivals_moves, committing):
    """To a racer who plays on, one who has given up, another account, a visitor and the staff."""
    ann, bob, cal, dee, boss = players
    sent, viewers = [], {each: browser_of(each) for each in (ann, cal, dee, None, boss)}

    def look(race, games=()):
        url = race.get_absolute_url()
        pages = [url, f"{url}strip/", "/", "/klondike/", "/history/", "/players/bob/"]
        pages += [game.get_absolute_url() + page for game in games for page in OF_A_GAME]
        for viewer, browser in viewers.items():
            answers = [browser.get(page) for page in pages] + [browser.get(url, headers=HTMX)]
            for game in games:
                answers += [browser.post(game.get_absolute_url() + page) for page in PRESSED]
            sent.extend(f"{each.status_code} {without_csrf(each.text)}" for each in answers)
            sent.append(pong(race, viewer))

    with mock.patch.object(live, "publish") as news, committing(execute=True):
        race = racers.waiting(ann, bob, cal)
        with racers.dealing(pack):
            lobby.start(ann, race)
        look(race)
        games = racers.games_in(racers.skip_the_countdown(race))
        make_moves(bob, games[1], rivals_moves)
        moving.give_up(cal, games[2])
        look(race, games)
        for game in Game.objects.order_by("pk"):
            page = viewers[boss].get(f"/admin/games/game/{game.pk}/change/")
            assert page.status_code == 200
            sent.append(re.findall(r"\b[2-9TJQKA][SHDC]\b", page.text))
    told = [call.args for call in news.call_args_list if call.args[0].startswith("race.")]
    assert any("progress" in message for _, message in told)
    return [*sent, *told]


def test_other_hidden_cards_and_other_moves_by_a_rival_change_no_byte(
    four, django_capture_on_commit_callbacks, monkeypatch
):
    monkeypatch.setattr(Game._meta.get_field("moved_at"), "get_default", timezone.now)
    players, seen = (*four, make_user("boss", is_superuser=True, is_staff=True)), []
    for pack, moves in ((EASY_PACK, "AH>F draw"), (otherwise(EASY_PACK), "draw draw draw AD>F")):
        with transaction.atomic(), mock.patch.object(ids, "secrets", Random(0)):
            seen.append(all_sent(players, pack, moves, django_capture_on_commit_callbacks))
            transaction.set_rollback(True)
    for one, other in zip(*seen, strict=True):
        assert one == other


def test_the_deal_is_shut_to_a_finisher_and_to_an_import_until_the_last_game_ends(four):
    ann, bob, cal, _ = four
    race = racers.running(ann, bob)
    won, open_game = racers.games_in(race)
    racers.win(ann, won)
    imported = dealing.deal_record(cal, Record(PRESETS["relaxed-1"], EASY_PACK, ()))
    moving.give_up(cal, imported)

    def statuses():
        url, browser = won.get_absolute_url(), browser_of(ann)
        return {
            browser.get(f"{url}record.json").status_code,
            browser.get(f"{url}review/").status_code,
            browser.post(f"{url}challenge/", follow=True).status_code,
            browser.post(f"{url}restart/", follow=True).status_code,
            browser_of(bob).get(url).status_code,
            browser_of(cal).get(f"{imported.get_absolute_url()}review/").status_code,
        }

    assert statuses() == {403}
    for player, game in ((ann, won), (cal, imported)):
        page = page_of(browser_of(player).get(game.get_absolute_url()))
        assert not page.select("[formaction$='restart/'], [href*=review], [href$='.json']")
    moving.give_up(bob, open_game)
    assert statuses() == {200}
