"""Staff can look at games, but not at their cards."""

import re

import pytest
from django.contrib import admin
from django.urls import reverse

from games.models import Game
from tests.accounts.visitors import page_of
from tests.games.allfours.tables import started_table, waiting_table
from tests.games.klondike.deals import easy_game, make_moves, won_game

GAMES = "/admin/games/game/"
TWO_CARDS = re.compile(r"\b[2-9TJQKA][SHCD]\W{0,12}[2-9TJQKA][SHCD]\b")


def found(client, url):
    return [link.text for link in page_of(client.get(url)).select(".field-public_id a")]


def admin_pages():
    yield from ("/admin/", "/admin/games/", "/admin/password_change/")
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        yield reverse(f"{name}_changelist")
        yield reverse(f"{name}_changelist", query={"_facets": "True", "q": "ann"})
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
        response = admin_client.get(url)
        assert response.status_code == 200, url
        assert not TWO_CARDS.search(response.text), url


def test_games_and_tables_are_found_by_player_id_and_filter(admin_client, ann, bob):
    game, table = won_game(ann), started_table([bob])
    for query in ("q=ann", f"q={game.public_id}", "kind__exact=klondike", "ended_at__isempty=0"):
        assert found(admin_client, f"{GAMES}?{query}") == [game.public_id]
    assert found(admin_client, "/admin/allfours/table/?q=bob") == [table.public_id]


@pytest.mark.parametrize("url", [GAMES, "/admin/allfours/table/", "/admin/accounts/user/"])
def test_every_filter_that_a_list_offers_works(admin_client, ann, url):
    started_table([ann])
    easy_game(ann)
    links = page_of(admin_client.get(url)).select("#changelist-filter li a")
    assert {admin_client.get(url + link["href"]).status_code for link in links} == {200}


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
