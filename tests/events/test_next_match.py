"""A player is told what comes next: on any page, on the event's, and at the table."""

import pytest
from django.urls import reverse

from games.allfours.models import MatchGame
from games.events.actions import tie_tools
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


@pytest.mark.parametrize("is_played", [True, False], ids=["played", "walkover"])
def test_after_a_correction_the_old_table_names_no_winner(is_played):
    event = making.started(3, players=2)
    [tie] = making.open_ties(event)
    table, winner = making.table_of(tie), first_of(tie.home)
    if is_played:
        making.win(tie)
    else:
        making.say_ready(table, sides=[0])
        making.run_out_the_grace(event)
    [final] = making.open_ties(event)
    undone = making.table_of(final)
    making.run_out_the_grace(event)
    pages = [table.get_absolute_url(), undone.get_absolute_url()]
    pages += [reverse("allfours:match", args=[table.match.public_id])] if is_played else []
    assert not any("corrected" in page(winner, url) for url in pages)

    tie_tools.correct(event.organisers.get(), event, tie.pk, (0, 1), (0, 0))
    assert all("The result has been corrected." in page(winner, url) for url in pages)
    assert "You are out" in page(winner, f"{event.get_absolute_url()}next/")


def test_a_team_is_told_its_score_and_that_hang_jacks_decided():
    event = making.started(3, team_tables=2, team_games=1)
    [tie] = making.open_ties(event)
    url, organiser = event.get_absolute_url(), event.organisers.get()
    making.win(tie)
    tie_tools.correct(organiser, event, tie.pk, (1, 1), (0, 2))
    told = page(first_of(tie.home), f"{url}next/")
    assert "Bullseyes: 1 to 1. Hang jacks: 0 to 2." in told
    assert "Won on hang jacks" in page(organiser, f"{url}results/")


def test_the_first_pairs_are_told_why_they_play_again():
    event = making.started(2, team_tables=2, team_games=1)
    [tie] = making.open_ties(event)
    captain, url = first_of(tie.home), f"{event.get_absolute_url()}next/"
    assert "this game decides" not in page(captain, url)
    for number in (0, 1):
        making.win_game(making.table_of(tie, number), side=number)
    MatchGame.objects.update(hang_jacks=[0, 0])
    making.settle(event)
    assert "this game decides" in page(captain, url)
