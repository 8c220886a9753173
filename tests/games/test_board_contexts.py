"""Only a sight reaches a template: nothing that a board is given leads to a hidden card."""

import gc
from functools import cache, partial
from types import FunctionType, ModuleType

import jinja2
import pytest
from django.db import models
from django.http import HttpRequest
from django.template.backends.django import Template
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext_lazy

from cardsite.home import unfinished_games
from games import board_templates, store
from games.allfours.display import broadcast, seat_languages
from games.allfours.models import Invitation, Table
from games.allfours.play.referee import REFEREE
from games.allfours.play.state import Sitting
from games.allfours.templatetags import allfours as tags
from games.engine.allfours.state import AllFours
from games.engine.klondike.game import Klondike
from games.engine.klondike.position import Position
from games.referee import Entry
from tests.accounts.visitors import browser_of
from tests.games.allfours.tables import ask, played_out, started_table, table_for_two, waiting_table
from tests.games.boards import HTMX, play, post
from tests.games.klondike.dealt import easy_game, game_at, lost_endgame, won_game

# Any row leads to the others, and a request leads to its user's.
SECRET = (models.Model, models.QuerySet, models.Manager, HttpRequest)
SECRET += (Sitting, AllFours, Klondike, Position)


def leaks(value):
    """The path to each secret, by way of items, attributes, closures and bound arguments."""
    found, seen, waiting = [], {}, [(value, ())]
    while waiting:
        thing, path = waiting.pop()
        if id(thing) in seen or issubclass(type(thing), type | ModuleType | jinja2.Environment):
            continue
        seen[id(thing)], path = thing, (*path, type(thing).__name__)
        if issubclass(type(thing), SECRET):
            found.append(" > ".join(path))
        elif type(thing) is FunctionType:
            held = (thing.__closure__, thing.__defaults__, thing.__kwdefaults__, vars(thing))
            waiting += [(each, path) for each in held]
        elif type(thing) is dict:
            waiting += [(each, (*path, str(key))) for key in thing for each in (key, thing[key])]
        else:
            waiting += [(each, path) for each in gc.get_referents(thing)]
    return found


def forget_fragments():
    """One that an earlier test drew would not be drawn again."""
    memo = type(cache(len))
    for each in gc.get_objects():
        if type(each) is memo and each.__module__ == board_templates.__name__:
            each.cache_clear()


@pytest.fixture
def drawn(monkeypatch):
    """The name of each template that is drawn. It fails the test if any context leaks."""
    names, found = set(), []
    forget_fragments()

    def watch(owner, method, name_of):
        original = getattr(owner, method)

        def watched(template, context=None, *more, **options):
            names.add(name := name_of(template))
            found.extend(f"{name}: {path}" for path in leaks(context))
            return original(template, context, *more, **options)

        monkeypatch.setattr(owner, method, watched)

    watch(Template, "render", lambda template: template.origin.template_name)
    watch(jinja2.Template, "new_context", lambda template: template.name)
    yield names
    assert not found, "\n".join(sorted(set(found)))


def visit(url, *viewers):
    """As a page, and as the board alone."""
    for viewer in viewers:
        for headers in ({}, HTMX):
            assert viewer.get(url, headers=headers).status_code == 200


def test_the_walk_finds_a_secret_however_it_is_held(ann):
    table = started_table([ann])
    state = REFEREE.load(table.game)
    for holder in (
        {"deep": [(table,)]},
        table.get_absolute_url,
        table.chairs,
        lambda: state,
        lambda held=state.play: None,
        partial(str, table.game),
        (each for each in [table]),
        SimpleLazyObject(lambda: ann),
        gettext_lazy(table),
    ):
        assert leaks({"held": holder}), holder


def test_a_waiting_room_and_a_shut_table(client, ann, bob, drawn):
    table = waiting_table(ann, public=True)
    visit(table.get_absolute_url(), client, browser_of(ann), browser_of(bob))
    assert table.public_id in client.get("/allfours/lobby/").text
    ask(ann, table, do="close")
    visit(table.get_absolute_url(), client, browser_of(ann))
    assert drawn >= {"allfours/display/waiting.html", "allfours/display/shut.html"}


def test_a_match_from_its_deal_to_its_replay(client, four, drawn):
    table = started_table(four, best_of=3, public=True)
    url, ann = table.get_absolute_url(), browser_of(four[0])
    visit(url, client, ann)
    post(ann, url, 422, version=1, move="AH")
    assert table.public_id in client.get("/allfours/lobby/").text
    game = played_out(table, four).game
    visit(url, client, ann)
    visit(f"{game.get_absolute_url()}?at=40", client, ann)
    assert drawn >= {
        "allfours/display/board.jinja",
        "allfours/display/seat.jinja",
        "allfours/display/result.html",
        "allfours/display/scoresheet.jinja",
        "allfours/coach/replay.html",
        "allfours/coach/replay_frame.html",
    }


def test_a_game_for_two(client, ann, bob, drawn):
    table = table_for_two([ann, bob], public=True)
    visit(table.get_absolute_url(), client, browser_of(ann))
    played_out(table, [ann, bob])
    visit(table.get_absolute_url(), client, browser_of(ann))
    assert drawn >= {"allfours/display/board.jinja", "allfours/display/result.html"}


def test_a_lesson_with_a_hint(ann, drawn):
    browser = browser_of(ann)
    url = browser.post("/allfours/learn/").url
    Table.objects.update(hint={"version": 1, "move": "beg", "reason": "BEG_FOR_MORE"})
    assert "A beg should bring you" in browser.get(url).text


def test_what_is_announced_after_a_commit(four, drawn):
    table = started_table(four)
    seat_languages.note(table.public_id, four[0].pk, "en")
    state = store.play(REFEREE, table.game, 1, Entry(0, "stand")).state
    send = broadcast.boards_to_send(table.game, state)
    assert not leaks(send)
    # Only a value with no list or dictionary in it has a hash.
    assert isinstance(hash(send.__self__), int)
    send()
    assert "allfours/display/board.jinja" in drawn


def test_the_lists_of_games_to_resume(ann, bob):
    started_table([ann]), waiting_table(ann), easy_game(ann)
    Invitation.objects.create(table=waiting_table(bob), sender=bob, friend=ann)
    lists = [unfinished_games(ann, 3)["games"], tags.invitations_to_allfours(ann)]
    assert all(lists)
    assert not leaks(lists)


def test_klondike_in_play_stuck_and_won(client, ann, bob, drawn):
    browser = browser_of(ann)
    url = easy_game(ann).get_absolute_url()
    visit(url, client, browser)
    play(browser, url, "AS>F")
    visit(game_at(ann, lost_endgame()).get_absolute_url(), browser)
    won = won_game(ann).get_absolute_url()
    visit(won, client, browser)
    answer = browser_of(bob).post(browser.post(f"{won}challenge/").url).url
    visit(answer, browser_of(bob))
    assert "Compare results" in play(browser_of(bob), answer, "AS>F", auto_play="on").form.text
    assert drawn >= {"klondike/display/board.jinja", "klondike/display/result.html"}
