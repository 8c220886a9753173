"""Staff can look at games, but not at their cards."""

import re

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.urls import reverse

from games.models import Game, Result
from tests.accounts.staff import act, buttons, make_moderator
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.allfours.tables import reread, started_table, waiting_table, won_by
from tests.games.klondike.dealt import easy_game, make_moves, won_game

GAMES = "/admin/games/game/"
TWO_CARDS = re.compile(r"\b[2-9TJQKA][SHCD]\W{0,12}[2-9TJQKA][SHCD]\b")


def found(client, url):
    return [link.text for link in page_of(client.get(url)).select(".field-address a")]


def admin_pages():
    yield from ("/admin/", "/admin/games/")
    for model, model_admin in admin.site._registry.items():
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        yield reverse(f"{name}_changelist")
        yield reverse(f"{name}_changelist", query={"_facets": "True", "q": "ann"})
        if getattr(model_admin, "csv_columns", None):
            yield reverse(f"{name}_csv")
        for row in model.objects.all():
            yield reverse(f"{name}_change", args=[row.pk])
            yield reverse(f"{name}_history", args=[row.pk])


def test_every_admin_page_opens_and_none_shows_cards(admin_client, ann):
    won_game(ann)
    make_moves(ann, easy_game(ann), "draw")
    waiting_table(ann)
    started_table([ann])
    assert all(TWO_CARDS.search(str(game.snapshot)) for game in Game.objects.filter(ended_at=None))
    for url in admin_pages():
        response = admin_client.get(url, follow=True)
        assert response.status_code == 200, url
        assert not TWO_CARDS.search(response.getvalue().decode()), url


def test_games_and_tables_are_found_by_player_id_and_filter(admin_client, ann, bob):
    game, table = won_game(ann), started_table([bob])
    for query in ("q=ann", f"q={game.public_id}", "kind=klondike", "state=over"):
        assert found(admin_client, f"{GAMES}?{query}") == [game.public_id]
    assert found(admin_client, "/admin/allfours/table/?q=bob") == [table.public_id]


@pytest.mark.parametrize(
    "url",
    [
        f"{GAMES}?snapshot__stock__startswith=AS",
        f"{GAMES}?opening__icontains=AS",
        f"{GAMES}?log__text__startswith=deal",
        f"{GAMES}?kind__regex=(",
        "/admin/allfours/table/?game__snapshot__icontains=AS",
        "/admin/accounts/user/?seats__game__snapshot__icontains=AS",
        "/admin/accounts/user/?username__regex=(",
    ],
)
def test_a_list_cannot_be_filtered_in_a_way_that_it_does_not_offer(admin_client, ann, url):
    started_table([ann])
    assert admin_client.get(url).status_code == 400


def test_games_cannot_be_added_changed_or_deleted(admin_client, ann):
    pk = easy_game(ann).pk
    for action in ("add", f"{pk}/change", f"{pk}/delete"):
        assert admin_client.post(f"{GAMES}{action}/", {"post": "yes"}).status_code == 403


def test_a_moderator_closes_a_stuck_table(four):
    table, client = started_table(four), browser_of(make_moderator())
    act(client, table, "close", "Stuck")
    assert reread(table).game.is_over
    assert "closed" in text_of(browser_of(four[0]).get(table.get_absolute_url()))
    assert "done already" in text_of(act(client, table, "close"))
    assert (LogEntry.objects.get().change_message, Result.objects.count()) == (
        "Close the table: Stuck",
        0,
    )


def test_a_result_is_voided_for_all_its_players_and_restored(four):
    game, client = won_by(0, started_table(four)).game, browser_of(make_moderator())
    act(client, game, "void")
    assert Result.objects.filter(voided=True).count() == 4
    assert (found(client, f"{GAMES}?state=void"), buttons(client, game)) == (
        [game.public_id],
        ["Restore the result"],
    )
    act(client, game, "restore")
    assert not Result.objects.filter(voided=True).exists()


def test_a_moderator_cannot_close_or_void_their_own_game(four):
    moderator = make_moderator()
    table = won_by(1, started_table([moderator, *four[1:]]))
    for row, name in ((table, "close"), (table.game, "void")):
        assert act(browser_of(moderator), row, name).status_code == 403


def test_the_standings_follow_a_moderator(client, four, django_capture_on_commit_callbacks):
    game, moderator = won_by(0, started_table(four)).game, browser_of(make_moderator())

    def standing_after(row, name):
        with django_capture_on_commit_callbacks(execute=True):
            act(moderator, row, name)
        shown = page_of(client.get("/leaderboard/allfours/")).select("main a[href^='/players/']")
        return {link["href"].split("/")[2] for link in shown}

    assert standing_after(game, "void") == set()
    assert standing_after(game, "restore") == {"ann", "bob", "cal", "dee"}
    assert standing_after(four[0], "unlist") == {"bob", "cal", "dee"}
    assert standing_after(four[1], "ban") == {"cal", "dee"}
    assert standing_after(four[1].sanctions.get(), "undo") == {"bob", "cal", "dee"}
