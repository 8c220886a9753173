"""Players and organisers are told where they stand."""

import pytest

from games.events.models import Entry
from tests.events import making
from tests.events.pressing import browser_of, page, people, press, send

pytestmark = pytest.mark.django_db


def test_the_odd_one_out_and_the_organiser_are_warned_of_whom_the_draw_leaves_out():
    org, *alone = people("org", "ann", "bob", "cat")
    cup = making.make_event(2, by=org)
    for count, player in enumerate(alone, 1):
        press(player, cup, "enter")
        warned = [each for each in alone[:count] if "need a partner" in page(each, cup)]
        assert warned == [player] * (count % 2)
        assert page(org, cup).count("Nobody to pair them with") == count % 2
    press(org, cup, "start")
    assert [each for each in alone if "You had no partner" in page(each, cup)] == warned


def test_whoever_withdraws_is_no_longer_offered_their_seat():
    cup = making.started(2)
    leaver = making.players_of(Entry.objects.filter(event=cup).first())[0]
    assert 'id="take-seat"' in page(leaver, cup)
    press(leaver, cup, "withdraw", sure="playing")
    assert 'id="take-seat"' not in page(leaver, cup)


@pytest.mark.parametrize("typed", ["ann bob", "Ann and Bob", "ann & bob", "ann/bob"])
def test_a_tool_says_what_it_did_and_nothing_when_it_is_refused(typed):
    org, _ann, _bob = people("org", "ann", "bob")
    cup = making.make_event(by=org)
    browser, there = browser_of(org), f"{cup.get_absolute_url()}organise/entries/?adding=1"
    added = browser.post(there, {"do": "add", "player": typed}, follow=True)
    [said] = added.context["messages"]
    assert all(word in str(said) for word in ("entered", "ann", "bob"))
    assert '<details class="options" open>' in added.text
    again = browser.post(there, {"do": "add", "player": "ann bob"}, follow=True)
    assert not list(again.context["messages"])


def test_a_page_that_is_not_or_no_longer_theirs_gives_way_to_the_event():
    org, eve = people("org", "eve")
    cup = making.started(2, by=org)
    for user, path, status in ((org, "edit/", 409), (eve, "edit/", 403), (eve, "organise/", 403)):
        answer = send(user, cup, "pause", path)
        assert answer.status_code == status
        assert 'id="refusal"' in answer.text
        assert 'id="draw"' in answer.text


def test_an_organiser_sees_their_panel_first_until_they_enter():
    [org] = people("org")
    cup = making.make_event(by=org)
    before = page(org, cup)
    assert before.index('id="organising"') < before.index('id="entering"')
    press(org, cup, "enter")
    after = page(org, cup)
    assert after.index('id="entering"') < after.index('id="organising"')
