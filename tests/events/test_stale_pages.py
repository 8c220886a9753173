"""Two organisers have the same page open, and the slower must not undo the quicker unawares."""

import pytest
from bs4 import BeautifulSoup

from games.clubs.membership import founding
from tests.events import making
from tests.events.pressing import browser_of, page, people, press, refusal, send

pytestmark = pytest.mark.django_db

STALE = "changed since you opened"


@pytest.fixture
def org():
    return people("org")[0]


def seen_on(html, button="button.primary"):
    form = BeautifulSoup(html, "html.parser").select_one(f"main {button}").find_parent("form")
    return form.select_one("[name=seen]")["value"]


def score(tie, home, away):
    jacks = {"home_hang_jacks": 0, "away_hang_jacks": 0}
    return {"tie": tie.pk, "home_bullseyes": home, "away_bullseyes": away} | jacks


def test_a_second_correction_is_refused_and_kept_and_can_then_be_saved(org):
    cup = making.started(2, by=org, best_of=3)
    [tie] = making.open_ties(cup)
    press(org, cup, "award", tie=tie.pk, entry=tie.home_id)
    there = f"organise/matches/{tie.pk}/"
    seen = seen_on(page(org, cup, there))
    press(org, cup, "correct", seen=seen, **score(tie, 1, 2))
    assert STALE in refusal(org, cup, "correct", seen=seen, **score(tie, 2, 1))
    again = send(org, cup, "correct", there, seen=seen, **score(tie, 2, 1))
    assert [side["bullseyes"] for side in again.context["sides"]] == ["2", "1"]
    press(org, cup, "correct", seen=seen_on(again.text), **score(tie, 2, 1))


def test_a_match_is_not_awarded_against_a_new_opponent(org):
    cup = making.started(3, by=org, players=2)
    [tie] = making.open_ties(cup)
    press(org, cup, "award", tie=tie.pk, entry=tie.home_id)
    [final] = making.open_ties(making.settle(cup))
    seen = seen_on(page(org, cup, f"organise/matches/{final.pk}/"), "[value=award]")
    press(org, cup, "correct", **score(tie, 0, 1))
    assert STALE in refusal(org, cup, "award", tie=final.pk, entry=final.home_id, seen=seen)


def test_a_seed_is_not_overwritten_nor_an_entry_removed_after_the_draw(org):
    cup = making.make_event(2, by=org, players=2)
    entry = cup.entries.first().pk
    there = f"organise/entries/{entry}/"
    seen = seen_on(page(org, cup, there), "[value=seed]")
    press(org, cup, "seed", entry=entry, seed=5, seen=seen)
    assert STALE in refusal(org, cup, "seed", entry=entry, seed=6, seen=seen)
    seen = seen_on(page(org, cup, there), "[value=remove]")
    making.start(cup)
    assert STALE in refusal(org, cup, "remove", entry=entry, seen=seen)


def test_an_edit_is_made_stale_by_another_edit_and_not_by_an_entry(org):
    cup = making.make_event(by=org)

    def edit(name, seen):
        return send(org, cup, "", "edit/", name=name, format="knockout", seen=seen)

    seen = seen_on(page(org, cup, "edit/"))
    press(org, cup, "enter")
    assert [edit("First", seen).status_code for _tap in range(2)] == [302, 302]
    refused = edit("Second", seen_on(edit("", seen).text))
    assert (STALE in refused.text, 'value="Second"' in refused.text) == (True, True)
    assert edit("Second", seen_on(refused.text)).status_code == 302


def test_a_clubs_house_rules_are_not_overwritten(org):
    club = founding.found(org, "Jacks")
    url = f"{club.get_absolute_url()}house-rules/"
    seen = seen_on(browser_of(org).get(url).text)
    answers = [browser_of(org).post(url, {"best_of": n, "seen": seen}) for n in (3, 3, 5)]
    assert [answer.status_code for answer in answers] == [302, 302, 409]
    club.refresh_from_db()
    assert club.table_choices["best_of"] == 3
