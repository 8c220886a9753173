"""Makes events, and plays their matches quickly."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.allfours.models import find_table
from games.allfours.table import matches, seating
from games.allfours.table.options import Choices
from games.engine.allfours.rules import parse_rules
from games.events.models import Deadline, Event, Format, Seeding, Status, TieTable
from games.events.running.advancing import advance
from games.events.running.formats import draw
from games.events.running.locking import changing
from tests.games.allfours.tables import won_by


def make_event(entries=0, format=Format.KNOCKOUT, *, players=4, best_of=1, by=None, **fields):
    """Entries are numbered from 1, and seeded in that order."""
    rules = parse_rules("classic" if players == 4 else {"players": players})
    choices = Choices(rules, best_of=best_of).as_fields()
    fields = {"name": "The Cup", "seeding": Seeding.HAND, "table_choices": choices} | fields
    event = Event.objects.create(format=format, **fields)
    event.organisers.add(by or User.objects.create(username=f"organiser{event.pk}"))
    for _ in range(entries):
        enter(event)
    return event


def enter(event, users=None, size=None, **fields):
    number = event.entries.count() + 1
    entry = event.entries.create(number=number, **{"seed": number} | fields)
    names = (f"e{event.pk}n{number}p{n}" for n in range(size or event.entry_size))
    for position, user in enumerate(users or [User.objects.create(username=n) for n in names]):
        entry.entrants.create(event=event, user=user, position=position)
    return entry


def started(*args, **kwargs):
    """As `make_event`, with the draw made and the first tables open."""
    return start(make_event(*args, **kwargs))


def start(event):
    with changing(event) as current:
        draw.start(current)
    return settle(event)


def settle(event):
    """Do all that the clock owes the event, and give it up to date."""
    advance(event)
    while event.deadlines.filter(due_at__lte=timezone.now()).exists():
        advance(event)
    event.refresh_from_db()
    return event


def players_of(entry):
    return [entrant.user for entrant in entry.entrants.all()]


def open_ties(event):
    return list(event.ties.filter(how="", called_at__isnull=False))


def table_of(tie, number=0):
    return find_table(pk=tie.tables.filter(number=number).last().match.table_id)


def say_ready(table, sides=(0, 1)):
    for chair in find_table(pk=table.pk).chairs.all():
        if chair.number % 2 in sides:
            seating.say_ready(chair.user, table)
    return find_table(pk=table.pk)


def win_game(table, side=0):
    """Deal the table's next game, and play it out."""
    table = find_table(pk=table.pk)
    if table.game is None:
        say_ready(table)
    elif table.game.is_over:
        matches.start_next_game(table.game)
    return won_by(side, table)


def win(tie, side=0):
    """Play a tie out by real moves. Home is side 0."""
    while waiting := list(tie.tables.filter(is_done=False)):
        win_game(table_of(tie, waiting[0].number), side)
        settle(tie.event)
    tie.refresh_from_db()
    return tie


def run_out_the_grace(event):
    past = timezone.now() - timedelta(seconds=1)
    TieTable.objects.filter(tie__event=event, grace_ends_at__isnull=False).update(
        grace_ends_at=past
    )
    Deadline.objects.create(event=event, due_at=past)
    return settle(event)


def played_out(event):
    """The better seed wins every tie that is left."""
    while settle(event).status == Status.PLAYING:
        tie = open_ties(event)[0]
        win(tie, int(tie.away.seed < tie.home.seed))
    return event
