"""Walks every route, found from the URL patterns, as each kind of person who has no seat."""

import re

import pytest
from django.test import Client
from django.urls import get_resolver
from django.utils.regex_helper import normalize

from accounts import sanctions
from accounts.models import Sanction, User
from games.allfours.models import Chair, ChatLine, Table
from games.engine.cards import PACK
from games.models import Game, Move, Result
from games.templatetags.cards import card_name
from tests.accounts.visitors import browser_of, make_user
from tests.games.allfours.tables import started_table
from tests.games.boards import HTMX
from tests.games.klondike.dealt import easy_game

# All that a form anywhere might want, so that only who sends it can be the reason for a refusal.
EVERY_FIELD = {"rules": "classic", "ask": "hint", "text": "Hello", "reason": "Because", "at": 0}
AT_A_TABLE = [{"version": 1, "move": "stand"}, {"free": 1}, {"sit": 1}, {"rematch": "same"}]
AT_A_TABLE += [{"do": what} for what in ("close", "leave", "start", "hint", "regroup")]
FORMS = {"allfours": AT_A_TABLE, "klondike": [{"version": 0, "move": "draw"}]}

# These end the session, and with it the walk.
LAST = ("/accounts/delete/", "/accounts/logout/", "/admin/logout/")
FACE_UP = {"AS", "AH", "AD", "2C", "3C", "4D", "6H"}


def routes(patterns, prefix=""):
    """Each as a path with `%(name)s` for its parts."""
    for each in patterns:
        regex = prefix + each.pattern.regex.pattern.removeprefix("^")
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, regex)
        else:
            yield "/" + normalize(regex)[0][0]


def paths(player, game, table):
    for route in sorted(routes(get_resolver().url_patterns), key=LAST.__contains__):
        public_id = table.game.public_id if "/games/" in route else table.public_id
        parts = dict.fromkeys(re.findall(r"%\((\w+)\)s", route), 1) | {
            "public_id": game.public_id if route.startswith("/klondike/") else public_id,
            "name": player.username,
        }
        yield route % parts


def cards_in(text):
    named = {str(card) for card in PACK if card_name(card) in text}
    return named | set(re.findall(r'[#">]([2-9TJQKA][SHDC])\b', text))


def stored(game, table):
    games = [game.pk, table.game_id]
    return [
        list(Game.objects.filter(pk__in=games).values()),
        list(Table.objects.filter(pk=table.pk).values()),
        list(Chair.objects.filter(table=table).values()),
        Move.objects.filter(game__in=games).count(),
        Result.objects.filter(game__in=games).count(),
        ChatLine.objects.count(),
        list(User.objects.filter(is_staff=True).values()),
    ]


def browser_for(who, ann):
    if who == "banned":
        browser = browser_of(ann)
        sanctions.impose(make_user("boss", is_superuser=True), ann, Sanction.Kind.BAN, "Threats")
        return browser
    if who == "guest":
        browser = Client()
        browser.post("/klondike/new/", {"rules": "relaxed-1", "deal": "random"})
        return browser
    return browser_of(None if who == "visitor" else make_user("eve"))


@pytest.mark.parametrize("who", ["visitor", "guest", "stranger", "spectator", "banned"])
def test_no_route_fails_shows_a_hidden_card_or_changes_anothers_game(who, four):
    ann = four[0]
    game, table = easy_game(ann), started_table(four, spectators=who != "stranger")
    browser = browser_for(who, ann)
    before = stored(game, table)
    walked = list(paths(ann, game, table))
    assert {game.get_absolute_url(), table.get_absolute_url(), "/admin/"} <= set(walked)

    for path in walked:
        is_theirs = any(each.public_id in path for each in (game, table, table.game))
        forms = FORMS.get(path.split("/")[1], [{}]) if is_theirs else [{}]
        answers = [browser.get(path), browser.get(path, headers=HTMX)]
        answers += [browser.post(path, EVERY_FIELD | form, headers=HTMX) for form in forms]
        for answer in answers:
            assert answer.status_code < 500, path
            assert "unsafe" not in answer["Content-Security-Policy"], path
            if path.startswith("/admin/"):
                assert answer.status_code in (302, 403), path
            if is_theirs and not answer.streaming:
                kick = set() if who == "stranger" else {"9S"}
                assert cards_in(answer.text) <= (FACE_UP if "klondike" in path else kick), path
        assert stored(game, table) == before, path
