"""A player is told what comes next: on any page, on the event's, and at the table."""

import pytest

from games.events.running.matches.whereabouts import match_of
from tests.accounts.visitors import browser_of
from tests.events import making

pytestmark = pytest.mark.django_db


def page(player, url):
    return browser_of(player).get(url).text


def first_of(entry):
    return making.players_of(entry)[0]


def test_a_knockout_leads_each_player_from_the_draw_to_the_end():
    event = making.started(3, players=2)
    url, (top, second, third) = event.get_absolute_url(), map(first_of, event.entries.all())
    [tie] = making.open_ties(event)
    table = making.table_of(tie)
    assert "You have a bye" in page(top, url)
    assert "data-match " not in page(top, url)
    assert f'data-match href="{table.get_absolute_url()}"' in page(second, url)
    assert (match_of(top.pk), match_of(second.pk).tie) == (None, tie)

    making.win(tie)
    assert f"{url}next/" in page(second, table.get_absolute_url())
    assert 'value="ready"' in page(second, f"{url}next/")
    assert "You are out" in page(third, f"{url}next/")

    making.played_out(event)
    assert "You have won" in page(top, url)
    assert "place 2" in page(second, url)
    assert "Your match" not in page(second, "/")


def test_a_league_gives_the_date_of_the_next_match():
    event = making.started(2, "round_robin", players=2, home_and_away=True, days_between_rounds=7)
    tie = making.win(making.open_ties(event)[0])
    said = page(first_of(tie.home), f"{event.get_absolute_url()}next/")
    assert first_of(tie.away).username in said
    assert event.ties.get(round=2).not_before.isoformat() in said


def test_a_lime_says_who_stays_on():
    event = making.make_event(0, "lime", status="playing")
    limer = event.limers.create(user=event.organisers.get(), doing="staying")
    assert "you stay on" in page(limer.user, f"{event.get_absolute_url()}next/")
