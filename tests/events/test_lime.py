from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from accounts.refusals import NotAllowed, Refused, Unreadable
from games.allfours.table import seating
from games.events.actions import lime
from games.events.models import Doing, Event, Format, Outcome, Status
from games.events.running import rulings
from games.events.running.formats.lime import queue, tally, weekly
from games.events.running.locking import changing
from tests.events import making
from tests.events.making import open_ties, settle

pytestmark = pytest.mark.django_db


def user(letter):
    return User.objects.get_or_create(username=letter)[0]


def come(event, parties):
    """Such as "a bc": a alone, and then b and c together."""
    for party in parties.split():
        lime.enter(user(party[0]), event, user(party[1]) if party[1:] else None)
        for partner in party[1:]:
            lime.accept(user(partner), event)
    return settle(event)


def evening(parties="", **fields):
    return making.start(
        come(making.make_event(format=Format.LIME, by=user("z"), **fields), parties)
    )


def names(entry):
    return "".join(player.username for player in making.players_of(entry))


def tables(event):
    return {tie.number: f"{names(tie.home)} v {names(tie.away)}" for tie in open_ties(event)}


def waiting(event):
    limers = {limer.pk: limer for limer in event.limers.all()}
    parties = queue.waiting(list(limers.values())).queue
    return " ".join("".join(limers[pk].user.username for pk in party) for party in parties)


def doing(event, letter):
    return event.limers.get(user=user(letter)).doing


def wins(event, side):
    """The match of the side with these names is awarded to it, which is quicker than playing."""
    [(tie, entry)] = [
        (tie, entry) for tie in open_ties(event) for entry in (tie.home, tie.away)
        if names(entry) == side
    ]  # fmt: skip
    with changing(event) as current:
        rulings.award(current, tie, entry)
    settle(event)


def won_and_played(event):
    counted = tally.by_person(event)
    return {User.objects.get(pk=row.player).username: (row.won, row.played) for _, row in counted}


def test_winners_stay_and_losers_go_to_the_back_as_they_came():
    event = evening("a bc d ef g")
    assert (tables(event), waiting(event)) == ({0: "ad v bc"}, "ef g")
    making.win(open_ties(event)[0], side=1)
    assert (tables(event), waiting(event)) == ({0: "bc v ef"}, "g a d")
    assert won_and_played(event) == {"b": (1, 1), "c": (1, 1), "a": (0, 1), "d": (0, 1)}


def test_another_table_opens_when_enough_have_come_and_winners_keep_theirs():
    event = come(evening("ab cd ef"), "gh ij")
    assert tables(event) == {0: "ab v cd", 1: "ef v gh"}
    wins(event, "gh")
    assert tables(event) == {0: "ab v cd", 1: "gh v ij"}


def test_single_players_queue_for_tables_of_two():
    event = evening("a b c", players=2)
    wins(event, "b")
    assert (tables(event), waiting(event)) == ({0: "b v c"}, "a")
    with pytest.raises(Unreadable, match="single players"):
        lime.enter(user("d"), event, user("e"))


def test_teams_are_refused():
    with pytest.raises(Refused, match="not teams"):
        evening(team_tables=2)


def test_someone_comes_back_with_another_partner_and_keeps_their_tally():
    event = evening("ab cd")
    for letter in "ab":
        lime.leave(user(letter), event, after_match=True)
    wins(event, "ab")
    assert (tables(event), waiting(event)) == ({}, "cd")
    wins(come(event, "ea"), "ea")
    assert [names(tie.winner) for tie in event.ties.exclude(how="")] == ["ab", "ea"]
    assert (won_and_played(event)["a"], won_and_played(event)["b"]) == ((2, 2), (1, 1))


def test_a_pair_made_in_mid_match_waits_for_that_match():
    event = come(evening("a b c d"), "ea f g")
    assert (tables(event), waiting(event)) == ({0: "ab v cd"}, "f g")
    wins(event, "ab")
    assert (tables(event), waiting(event)) == ({0: "bf v gc"}, "ea d")


def test_whoever_misses_the_grace_leaves_the_queue_and_their_partner_loses_nothing():
    event = evening("a b cd ef g")
    table = making.table_of(open_ties(event)[0])
    for letter in "acd":
        seating.say_ready(user(letter), table)
    making.run_out_the_grace(event)
    assert doing(event, "b") == Doing.MISSED
    assert (tables(event), waiting(event)) == ({0: "cd v ag"}, "ef")
    assert won_and_played(event) == {"c": (1, 1), "d": (1, 1)}


def test_a_lime_to_which_nobody_comes_calls_each_person_once():
    event = making.run_out_the_grace(evening("ab c d"))
    assert (event.ties.count(), tables(event), waiting(event)) == (1, {}, "")
    assert waiting(come(event, "c")) == "c"


def test_leaving_before_the_deal_keeps_nobody_waiting_and_after_it_finishes_the_match():
    event = evening("a b cd e")
    lime.leave(user("a"), event)
    assert tables(settle(event)) == {0: "cd v be"}
    making.say_ready(making.table_of(open_ties(event)[0]))
    lime.leave(user("c"), event)
    assert tables(settle(event)) == {0: "cd v be"}
    wins(event, "cd")
    assert [doing(event, letter) for letter in "acd"] == [Doing.LEFT, Doing.LEFT, Doing.STAYING]


def test_sitting_one_out_lasts_for_one_match():
    event = evening("a b c d", players=2)
    lime.sit_out(user("a"), event)
    for letter in "cd":
        lime.leave(user(letter), event)
    wins(come(event, "e"), "a")
    assert (tables(event), doing(event, "a")) == ({0: "e v b"}, Doing.RESTING)
    wins(event, "e")
    assert (tables(event), waiting(event)) == ({0: "e v a"}, "b")


def test_an_invitation_holds_its_sender_back_only_until_it_is_answered():
    event = evening()
    for letter in "ab":
        lime.enter(user(letter), event, user("c"))
    assert waiting(event) == ""
    with pytest.raises(Unreadable, match="more than one"):
        lime.accept(user("c"), event)
    lime.accept(user("c"), event, event.limers.get(user=user("b")).pk)
    assert waiting(event) == "a bc"
    assert sorted(map(names, event.entries.all())) == ["a", "bc"]


def test_a_double_tap_and_a_stranger_change_nothing():
    event = evening("a bc")
    for act in (lime.enter, lime.accept, lime.play_on):
        with pytest.raises(Refused):
            act(user("a"), event)
    with pytest.raises(Refused, match="already your partner"):
        lime.enter(user("b"), event, user("c"))
    with pytest.raises(Refused, match="not in the queue"):
        lime.leave(user("d"), event)
    with pytest.raises(NotAllowed):
        lime.end(user("a"), event)
    assert waiting(event) == "a bc"


def test_a_barred_or_deleted_player_drops_out_and_the_lime_goes_on():
    event = evening("a b c", players=2)
    wins(event, "a")
    User.objects.filter(username="b").update(is_active=False)
    user("c").delete()
    seating.say_ready(user("a"), making.table_of(open_ties(event)[0]))
    making.run_out_the_grace(event)
    assert tables(come(event, "d")) == {0: "a v d"}


def test_at_the_end_matches_are_finished_and_people_are_placed():
    event = evening("ab cd ef")
    assert event.ends_at > timezone.now() + timedelta(hours=2)
    lime.end(user("z"), event)
    assert settle(event).status == Status.PLAYING
    with pytest.raises(Refused, match="is ending"):
        lime.enter(user("g"), event)
    wins(event, "cd")
    assert (event.outcome, event.ties.count()) == (Outcome.FINISHED, 1)
    places = dict(event.limers.values_list("user__username", "place"))
    assert places == {"c": 1, "d": 1, "a": 3, "b": 3, "e": None, "f": None}


def weekly_lime(starts_at, **fields):
    times = {"starts_at": starts_at, "ends_at": starts_at + timedelta(hours=3)}
    return making.make_event(format=Format.LIME, by=user("z"), is_weekly=True, **times, **fields)


def test_next_week_is_made_once_at_the_same_local_hour_and_for_as_long(monkeypatch):
    before_the_clocks_change = datetime(2031, 3, 7, 0, 30, tzinfo=UTC)
    monkeypatch.setattr(timezone, "now", lambda: before_the_clocks_change)
    event = settle(weekly_lime(before_the_clocks_change, time_zone="America/New_York"))
    lime.end(user("z"), event)
    [following] = Event.objects.exclude(pk=settle(event).pk)
    assert following.starts_at == datetime(2031, 3, 13, 23, 30, tzinfo=UTC)
    assert following.ends_at - following.starts_at == timedelta(hours=3)
    assert (event.status, list(following.organisers.all())) == (Status.OVER, [user("z")])


def test_repeats_stop_after_weeks_with_nobody(monkeypatch):
    first = event = weekly_lime(timezone.now() - timedelta(days=30))
    for _ in range(weekly.EMPTY_WEEKS - 1):
        event = weekly.after(settle(event))
        assert event.starts_at > timezone.now()
        monkeypatch.setattr(timezone, "now", lambda then=event.ends_at: then)
    assert weekly.after(settle(event)) is None
    assert weekly.latest_after(first) == event


def test_repeats_stop_when_the_organiser_says_so():
    event = settle(weekly_lime(timezone.now()))
    lime.stop_repeating(user("z"), event)
    lime.end(user("z"), event)
    assert (settle(event).status, weekly.after(event)) == (Status.OVER, None)
