"""The sample players' club, with a cup that is over and a league that is under way."""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone

from accounts.models import User
from cardsite.ops.samples.allfours import play_out
from games import store
from games.ai.allfours.bots import Level
from games.allfours.table import seating
from games.allfours.table.options import Choices
from games.clubs.membership import announcements, founding, joining
from games.clubs.models import Club
from games.engine.allfours.rules import Rules
from games.events.actions import entering, organising, setting_up
from games.events.models import Event, Format, TieTable
from games.events.running.advancing import advance
from games.leaderboard.profile.profiles import SAMPLE_PREFIX

NAME = "Sample club"
MOST_MEMBERS = 16
WEEK_SECONDS = 7 * 24 * 3600


def add_club() -> Club:
    """A site that has it already is left as it is."""
    samples = User.objects.filter(username__startswith=SAMPLE_PREFIX, is_active=True)
    # One transaction, so that it is all there or none, and a running server's clock keeps out.
    with store.writing():
        if existing := Club.objects.filter(name=NAME, members__user__in=samples).first():
            return existing
        members = list(samples.order_by("pk")[:MOST_MEMBERS])
        club = founding.found(members[0], NAME, "Its members are samples, and bots play for them.")
        for member in members[1:]:
            joining.join(member, club)
        _hold(club, members, name="Sample cup", format=Format.KNOCKOUT)
        # Nobody will come to its later rounds, so they are a month apart and wait a week.
        league = {"days_between_rounds": 28, "grace": WEEK_SECONDS}
        _hold(club, members, name="Sample league", format=Format.ROUND_ROBIN, **league)
        announcements.post(members[0], club, "The cup is won, and the league has begun.")
    return club


def _hold(club: Club, members: Sequence[User], **settings: Any) -> None:
    """Start an event, for pairs if there are enough, and play every match that is due."""
    size = 2 if len(members) >= 8 else 1
    choices = Choices(Rules(players=2 * size), rated=True).as_fields()
    event = setting_up.create_event(members[0], club=club, table_choices=choices, **settings)
    for first in range(0, len(members) - size + 1, size):
        player, *partners = members[first : first + size]
        entering.enter(player, event, *partners)
        for partner in partners:
            entering.accept(partner, event)
    organising.start(members[0], event)
    while waiting := _tables_called(event):
        for place in waiting:
            assert place.match, "A tie that is called has its match."
            table = place.match.table
            for chair in table.chairs.select_related("user"):
                assert chair.user, "Only people sit at a reserved table."
                seating.say_ready(chair.user, table)
            play_out(table, [Level.BEGINNER] * len(table.seats))


def _tables_called(event: Event) -> list[TieTable]:
    while event.deadlines.filter(due_at__lte=timezone.now()).exists():
        advance(event)
    return list(TieTable.objects.filter(tie__event=event, is_done=False))
