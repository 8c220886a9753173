from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.refusals import NotAllowed, Refused, TooFast
from games.clubs.membership import founding
from games.clubs.play import activity
from games.events.actions import challenges, lime, setting_up, teams
from games.events.models import ClubChallenge, Deadline, Event
from tests.accounts.visitors import page_of
from tests.events import making
from tests.events.pressing import browser_of, page, people, press, refusal


@pytest.fixture
def home(ann):
    return founding.found(ann, "Arima")


@pytest.fixture
def away(bob):
    return founding.found(bob, "Bon Accord")


def test_a_fixture_from_the_challenge_to_a_draw(ann, bob, home, away):
    form = f"/events/challenge/{home.public_id}/{away.public_id}/"
    sent = {"team_tables": 2, "team_games": 1, "starts_at": "2001-01-01T10:00"}
    assert "in the past" in browser_of(ann).post(form, sent).text
    sent["starts_at"] = f"{timezone.now() + timedelta(days=2):%Y-%m-%dT%H:%M}"
    assert [browser_of(by).post(form, sent).status_code for by in (bob, ann, ann)] == [
        403,
        302,
        302,
    ]
    answer = f"/events/challenges/{ClubChallenge.objects.get().public_id}/"
    answers = [browser_of(by).post(answer, {"do": "accept"}).status_code for by in (ann, bob, bob)]
    assert answers == [403, 302, 409]
    event = home.events.get()
    assert event.name in browser_of(bob).get(away.get_absolute_url()).text

    first, second = event.entries.all()
    assert "only for members of Arima" in refusal(bob, event, "team_join", entry=first.pk)
    assert "two teams" in refusal(bob, event, "enter_team", team="Third")
    press(ann, event, "team_join", entry=first.pk)
    press(ann, event, "withdraw", sure="entering")
    for team in (first, second):
        for player in people(*(f"p{team.number}{n}" for n in range(4))):
            team.club.members.create(user=player)
            press(player, event, "team_join", entry=team.pk)
    press(bob, event, "start")
    swap = {"entry": first.pk, "out": making.players_of(first)[0].pk, "player": "ann"}
    for tool in ("substitute", "remove"):
        assert "can change its team" in refusal(bob, event, tool, **swap)
    [tie] = making.open_ties(making.settle(event))
    for number in (0, 1):
        making.win_game(making.table_of(tie, number), number)

    assert making.settle(event).outcome == "finished"
    assert f"/events/challenge/{away.public_id}/{home.public_id}/" in page(bob, event)
    assert "A draw" in browser_of(ann).get(home.get_absolute_url()).text
    assert [club.tables.count() for club in (home, away)] == [2, 2]
    assert activity.open_tables(home, ann.pk, is_member=True) == []
    for team in (first, second):
        assert "A draw" in page(making.players_of(team)[0], event, "next/")


def fixture_of(home, away, sizes, **terms):
    hosts, visitors = (club.members.get().user for club in (home, away))
    terms = challenges.Terms(3, timezone.now() + timedelta(days=2), **terms)
    event = challenges.accept(visitors, challenges.challenge(hosts, home, away, terms))
    for team, size in zip(event.entries.all(), sizes, strict=True):
        for player in people(*(f"p{team.number}{n}" for n in range(size))):
            team.club.members.create(user=player)
            teams.join(player, event, team.pk)
    return event


def test_short_clubs_play_at_as_many_tables_as_both_can_fill(bob, home, away):
    event = fixture_of(home, away, (5, 3), target=5)
    assert "both clubs can fill: 1 of 3" in page(bob, event)
    press(bob, event, "start")
    event = making.settle(event)
    assert sorted(event.entrants.values_list("user__username", flat=True)) == [
        *("p10", "p11", "p20", "p21")
    ]
    assert "A fixture between clubs · 1 table · First to 2 bullseyes" in page(bob, event)
    [tie] = making.open_ties(event)
    for _ in range(2):
        assert making.settle(event).status == "playing"
        making.win_game(making.table_of(tie))
    assert making.settle(event).outcome == "finished"
    shown = page(bob, event)
    assert "Return match" in shown
    assert away.get_absolute_url() in shown
    assert "A win is 2 points" not in shown
    for side, said in ((tie.home, "Your club won"), (tie.away, "Your club lost")):
        assert said in page(making.players_of(side)[0], event, "next/")


def test_a_club_with_no_pair_cannot_play_and_tables_can_be_taken_away(ann, home, away):
    event = fixture_of(home, away, (5, 1), games=1)
    assert "at least one pair" in refusal(ann, event, "start")
    with pytest.raises(Refused, match="too many players"):
        setting_up.edit_event(ann, event, team_tables=2)
    first = event.entries.first()
    teams.drop(ann, event, first.pk, making.players_of(first)[-1].pk)
    setting_up.edit_event(ann, event, team_tables=2)
    assert making.settle(event).entry_size == 4


def test_a_challenge_is_declined_withdrawn_lapses_and_is_limited(ann, bob, home, away, limit):
    limit("club_challenge", 3)
    terms = challenges.Terms(2, timezone.now() + timedelta(days=30), target=5)
    offer = challenges.challenge(ann, home, away, terms)
    with pytest.raises(Refused, match="already waiting"):
        challenges.challenge(bob, away, home, terms)
    with pytest.raises(NotAllowed):
        challenges.withdraw(bob, offer)
    challenges.withdraw(ann, offer)
    with pytest.raises(Refused, match="withdrawn"):
        challenges.accept(bob, offer)
    challenges.decline(bob, challenges.challenge(ann, home, away, terms))
    offer = challenges.challenge(ann, home, away, terms)
    ClubChallenge.objects.update(lapses_at=timezone.now())
    with pytest.raises(Refused, match="lapsed"):
        challenges.accept(bob, offer)
    with pytest.raises(TooFast):
        challenges.challenge(ann, home, away, terms)
    assert not home.events.exists()


@pytest.mark.parametrize("closing", [0, 1], ids=["hosts", "visitors"])
def test_a_club_that_closes_cancels_what_is_coming_and_says_so(
    home, away, cal, closing, monkeypatch
):
    club, other = (home, away)[closing], (away, home)[closing]
    owner, rival = (each.members.get().user for each in (club, other))
    fixture = fixture_of(home, away, (1, 1), games=1)
    evening = making.make_event(format="lime", club=club)
    lime.enter(cal, evening, None)
    spared = [making.make_event(club=club, status="playing"), making.make_event(club=other)]
    terms = challenges.Terms(2, timezone.now() + timedelta(days=3), games=1)
    challenges.challenge(rival, other, club, terms)
    told = set()

    def note(user_id, write):
        if "is cancelled" in write()["text"]:
            told.add(user_id)

    monkeypatch.setattr("accounts.notices.send", note)
    Deadline.objects.all().delete()
    founding.close(owner, club)  # Nothing runs after its commit, as if the server were killed.
    for event in Event.objects.filter(deadlines__due_at__lte=timezone.now()):
        making.settle(event)

    assert set(Event.objects.filter(outcome="cancelled")) == {fixture, evening}
    assert set(Event.objects.exclude(status="over")) == set(spared)
    assert told >= {cal.pk, rival.pk, *fixture.entrants.values_list("user", flat=True)}
    assert not page_of(browser_of(rival).get(other.get_absolute_url())).select(".offer")


def test_a_challenge_and_an_event_under_way_head_the_clubs_page(ann, bob, cal, home, away):
    def news(user):
        links = page_of(browser_of(user).get(away.get_absolute_url())).select(".resume .news")
        return [link["href"] for link in links]

    away.members.create(user=cal)
    challenges.challenge(ann, home, away, challenges.Terms(2, timezone.now() + timedelta(1), 1))
    making.make_event(club=away)
    url = making.make_event(club=away, status="playing").get_absolute_url()
    assert (news(bob), news(cal)) == (["#events", url], [url])


def test_choosing_an_opponent_does_not_tell_the_size_of_a_club_by_invitation(ann, bob, home):
    founding.found(bob, "Hidden", "We play in Toco", "invitation")
    listed = page_of(browser_of(ann).get(f"/events/challenge/{home.public_id}/"))
    facts = [each.get_text() for each in listed.select(".rows small")]
    assert facts == ["By invitation", "We play in Toco"]
