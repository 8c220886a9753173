from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.utils import timezone

from accounts.refusals import NotAllowed
from games.allfours.play import actions
from games.clubs.models import Club, Role
from games.events.actions.acts import Kind
from games.events.display import roster
from games.events.display.organiser import hold_ups
from games.events.display.public import acts
from games.events.web.buttons.organising import TOOLS
from tests.events import making
from tests.events.making import make_event, open_ties, players_of, settle, started, table_of
from tests.events.pressing import browser_of, line_ups, page, people, press, refusal, send

pytestmark = pytest.mark.django_db


@pytest.fixture
def org():
    return people("org")[0]


def said(event):
    return [line.text for line in acts.lines(event.acts.all(), roster.read(event))][::-1]


def held_up(event):
    return [(each.who, each.why) for each in hold_ups.read(event, roster.read(event))]


def test_every_act_has_words():
    assert set(acts.SENTENCES) == set(Kind)


def test_the_tools_are_only_for_organisers():
    cup, [eve] = make_event(2), people("eve")
    for name in ("start", "cancel"):
        assert "Only an organiser" in refusal(eve, cup, name)
    for tool in TOOLS.values():
        with pytest.raises(NotAllowed):
            tool(eve, cup, {})
    assert browser_of(eve).get(f"{cup.get_absolute_url()}organise/").status_code == 403
    assert "You are organising" not in page(eve, cup)


def test_starting_takes_two_entries_and_happens_once(org):
    cup = make_event(1, by=org)
    assert "at least two" in refusal(org, cup, "start")
    making.enter(cup)
    press(org, cup, "start")
    assert "already started" in refusal(org, cup, "start")


def test_organisers_name_others_and_one_always_stays(org):
    ann, bob = people("ann", "bob")
    club = Club.objects.create(name="Jacks")
    club.members.create(user=bob, role=Role.ORGANISER)
    cup = make_event(by=org, club=club)
    press(bob, cup, "name_organiser", player="ANN")
    press(org, cup, "unname_organiser", player="org")
    assert "needs an organiser" in refusal(ann, cup, "unname_organiser", player="ann")
    assert said(cup) == ["bob made ann an organiser.", "org stepped down as an organiser."]


def test_adding_seeding_and_removing_entries(org):
    people("ann", "bob", "cal", "dee")
    cup = make_event(by=org, seeding="lot")
    press(org, cup, "add", player="ann, bob")
    assert "already entered" in refusal(org, cup, "add", player="cal bob")
    assert "named twice" in refusal(org, cup, "add", player="cal CAL")
    press(org, cup, "add", player="cal")
    first, second = cup.entries.all()
    press(org, cup, "fill", entry=second.pk, player="dee")
    press(org, cup, "seed", entry=second.pk, seed=1)
    assert "Another entry is seed 1" in refusal(org, cup, "seed", entry=first.pk, seed=1)
    assert "ann and bob" not in page(org, cup, "organise/entries/?q=DE")
    press(org, cup, "remove", entry=first.pk, reason="Did not pay")
    there = f"organise/entries/{first.pk}/"
    assert "no longer" in refusal(org, cup, "remove", path=there, entry=first.pk)
    assert (line_ups(cup), cup.seeding) == (["cal dee"], "hand")
    assert (said(cup)[-1], cup.acts.first().reason) == ("org removed ann and bob.", "Did not pay")


def test_before_the_start_the_panel_names_the_late_and_the_silent(org):
    ann, _ = people("ann", "bob")
    cup = make_event(1, by=org, players=4, starts_at=timezone.now() + timedelta(minutes=9))
    press(ann, cup, "enter", partner="bob")
    assert [why for _, why in held_up(cup)] == ["Not checked in", "Has not answered ann"]
    press(org, cup, "check_in_entry", entry=cup.entries.first().pk)
    assert held_up(cup) == [("bob", "Has not answered ann")]
    assert 'value="bob"' in page(org, cup, f"organise/entries/{cup.entries.last().pk}/")


def test_in_play_the_panel_names_the_unready_and_then_a_bots_seat(org):
    cup = started(2, by=org, players=2)
    [tie] = open_ties(cup)
    [late] = players_of(tie.away)
    making.say_ready(table_of(tie), sides=[0])
    assert held_up(cup) == [(late.username, "Not ready")]
    actions.leave(late, making.say_ready(table_of(tie), sides=[1]))
    [by_a_bot, slow] = held_up(settle(cup))
    assert (by_a_bot, slow[1]) == ((late.username, "A bot holds their seat"), "0–0 after 0 minutes")
    assert "data-card" not in page(org, cup)


def test_more_time_is_given_once_for_a_double_tap(org):
    cup = started(2, by=org)
    [waiting] = hold_ups.read(cup, roster.read(cup))
    press(org, cup, "extend", **waiting.fields)
    assert "just been given" in refusal(org, cup, "extend", **waiting.fields)
    assert cup.ties.get().tables.get().grace_ends_at == waiting.ends_at + timedelta(minutes=3)


def test_a_substitute_is_in_no_other_entry_and_takes_the_chair(org):
    cup, [sub] = started(2, by=org), people("sub")
    [tie] = open_ties(cup)
    out, rival = players_of(tie.home)[0], players_of(tie.away)[0]
    which = {"entry": tie.home_id, "out": out.pk}
    assert "already entered" in refusal(org, cup, "substitute", player=rival.username, **which)
    press(org, cup, "substitute", player="sub", **which)
    assert "no longer in" in refusal(org, cup, "substitute", player="org", **which)
    assert table_of(tie).place_of(sub.pk) == 0
    assert said(cup) == [f"org put in sub for {out}."]


def test_a_final_is_awarded_and_then_corrected(org):
    cup = started(2, by=org, best_of=3)
    [tie] = open_ties(cup)
    there = f"organise/matches/{tie.pk}/"
    assert "Award the match" in page(org, cup, there)
    press(org, cup, "award", tie=tie.pk, entry=tie.home_id)
    assert "already has a result" in refusal(org, cup, "award", tie=tie.pk, entry=tie.away_id)
    assert settle(cup).entries.get(place=1) == tie.home
    score = {"tie": tie.pk, "home_hang_jacks": 0, "away_hang_jacks": 2, "home_bullseyes": 1}
    assert "must be 2" in refusal(org, cup, "correct", path=there, away_bullseyes=1, **score)
    press(org, cup, "correct", away_bullseyes=2, **score)
    assert "already" in refusal(org, cup, "correct", away_bullseyes=2, **score)
    assert settle(cup).entries.get(place=1) == tie.away
    assert said(cup)[-1].endswith(" to 1–2.")
    assert "Awarded" in page(org, cup, "organise/matches/")


def test_a_pause_holds_the_next_round_and_cancelling_asks_first(org):
    cup = started(3, by=org)
    [tie] = open_ties(cup)
    press(org, cup, "pause", reason="Food")
    press(org, cup, "award", tie=tie.pk, entry=tie.home_id)
    assert open_ties(settle(cup)) == []
    press(org, cup, "resume")
    assert len(open_ties(settle(cup))) == 1
    assert "Keep it" in send(org, cup, "cancel").text
    assert "limited to 200" in refusal(org, cup, "pause", reason="x" * 201)
    press(org, cup, "cancel", sure="playing", reason="Current gone")
    assert cup.outcome == "cancelled"


def test_what_cannot_be_undone_is_behind_a_question(org):
    def asked_first(event):
        html = BeautifulSoup(page(org, event), "html.parser")
        sheets = [each for each in html.select("dialog") if html.find(href=f"#{each['id']}")]
        behind = {button["value"] for each in sheets for button in each.select("[name=do]")}
        return behind - {button["value"] for button in html.select("[name=do]:not(dialog *)")}

    early = make_event(2, by=org, players=2, starts_at=timezone.now() + timedelta(hours=1))
    early.organisers.add(*people("ann"))
    assert asked_first(early) == {"start"}
    assert "Step down?" in page(org, early, "organise/")
    times = {"starts_at": timezone.now(), "ends_at": timezone.now() + timedelta(hours=1)}
    lime = settle(make_event(format="lime", by=org, is_weekly=True, **times))
    assert asked_first(lime) == {"end", "last_week"}
