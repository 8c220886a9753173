"""Finding a table: in the lobby, by its code, or by "play now"."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from django.db.models import BigIntegerField, F, QuerySet, Window
from django.db.models.functions import Coalesce, RowNumber
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import friends, throttle
from accounts.models import User
from accounts.refusals import Refused, Unreadable
from games import store
from games.allfours.models import Chair, Queue, Table, find_table
from games.allfours.play.pacing import is_deserted
from games.allfours.play.referee import REFEREE
from games.allfours.table import closing, matchmaking, presence, seating
from games.allfours.table.locking import chairs_at, changing
from games.allfours.table.matchmaking import QUEUE, seating_order
from games.allfours.table.options import Choices
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import partner_of
from games.engine.digits import ascii_digits
from games.ids import ALPHABET, CODE_LENGTH
from games.models import with_seating

MOST_LISTED = 20

_MOST_CONSIDERED = 100
_WORTH_WATCHING_FOR = timedelta(minutes=3)
_MOST_OF_ONE_HOST = 5


def waiting_tables() -> list[Table]:
    """Public tables with a free seat and somebody there."""
    rank = Window(
        RowNumber(),
        partition_by=Coalesce("host", -F("id"), output_field=BigIntegerField()),
        order_by="-changed_at",
    )
    waiting = _listed().filter(game=None).annotate(rank=rank).filter(rank__lte=_MOST_OF_ONE_HOST)
    return _one_for_each_person(
        table
        for table in waiting.prefetch_related("chairs__user")[:_MOST_CONSIDERED]
        if len(table.sitters()) < len(table.seats) and _is_attended(table)
    )


def games_to_watch() -> list[Table]:
    moving = _listed().filter(
        spectators=True,
        game__ended_at=None,
        game__moved_at__gt=timezone.now() - _WORTH_WATCHING_FOR,
    )
    found = moving.select_related("game").prefetch_related(with_seating("game__"))
    return _one_for_each_person(
        table
        for table in found[:_MOST_CONSIDERED]
        if table.game
        and table.game.has_known_rules
        and not is_deserted(table.game, REFEREE.load(table.game))
    )


def find_by_code(typed: str, who: object) -> Table:
    throttle.spend("table_code", who)
    code = "".join(letter for letter in ascii_digits(typed).lower() if letter.isalnum())
    if len(code) != CODE_LENGTH:
        why = ngettext(
            "A table’s code has %(n)s letter or digit.",
            "A table’s code has %(n)s letters and digits.",
            CODE_LENGTH,
        )
        raise Unreadable(why % {"n": CODE_LENGTH})
    table = Table.objects.filter(code=code).first() if set(code) <= set(ALPHABET) else None
    if table is None:
        raise Unreadable(_("No open table has that code. Check it with your host."))
    return table


def play_now(player: User, rules: Rules) -> Table:
    """Sit with those who have waited longest, or begin a table for the next to come to."""
    throttle.spend("seat", player.pk)
    choices = _usual(rules, public=True)
    with store.one_at_a_time(QUEUE):
        return (
            _resume_or_leave_queues(player, choices, Queue.OPEN)
            or _join_queue([player], rules)
            or seating.open_table(player, choices, Queue.OPEN)
        )


def wait_for_partner(player: User, rules: Rules) -> Table:
    seating.require_partners(rules)
    choices = _usual(rules, public=False)
    with store.one_at_a_time(QUEUE):
        mine = _resume_or_leave_queues(player, choices, Queue.PAIR)
        return mine or seating.open_table(player, choices, Queue.PAIR)


def queue_if_paired(table: Table) -> None:
    """Once a host's partner has come, the two join others who wait, or wait for others."""
    if not _pair_at(find_table(pk=table.pk)):
        return
    with store.one_at_a_time(QUEUE), changing(table) as current:
        if not (pair := _pair_at(current)):
            return
        current.moved_to = _join_queue(pair, Rules(**current.rules))
        if current.moved_to:
            closing.shut(current)
        else:
            current.queue, current.host, current.public = Queue.OPEN, None, True
            current.opened_at = timezone.now()
            current.chairs.update(is_paired=True)


def _pair_at(table: Table) -> list[User]:
    """The two partners, if both are there and have yet to join the queue."""
    if table.queue != Queue.PAIR or table.closed_at or presence.away_from(table):
        return []
    pair = [chair.user for chair in table.chairs.all() if chair.user]
    return pair if len(pair) == 2 else []


def _resume_or_leave_queues(player: User, choices: Choices, queue: Queue) -> Table | None:
    """The game that "play now" has given a player already, or their place in this same queue."""
    theirs = seating.open_tables(player).filter(practice=False).exclude(queue="")
    found = [find_table(pk=pk) for pk in theirs.values_list("pk", flat=True)]
    for table in found:
        if table.game and table.place_of(player.pk) not in REFEREE.load(table.game).attendance.gone:
            return table
    for table in (table for table in found if table.game is None):
        is_paired = any(c.is_paired and c.user_id == player.pk for c in table.chairs.all())
        is_same = table.queue == queue or (is_paired and table.queue == Queue.OPEN)
        if is_same and Rules(**table.rules) == choices.rules:
            presence.arrive(table.public_id, player.pk)
            return table
        with suppress(Refused), changing(table) as current:
            if current.host_id == player.pk:
                closing.shut(current)
            elif current.game is None:
                for chair in current.chairs.filter(user=player):
                    seating.stand_up(current, chair)
    return None


def _one_for_each_person(found: Iterable[Table]) -> list[Table]:
    """A table is left out if all its people are at tables that are listed already."""
    listed: list[Table] = []
    seen: set[int] = set()
    for table in found:
        if not seen.issuperset(people := presence.people_at(table).values()):
            seen.update(people)
            listed.append(table)
        if len(listed) == MOST_LISTED:
            break
    return listed


def _usual(rules: Rules, public: bool) -> Choices:
    if not rules.preset:
        raise Unreadable(
            _("“Play now” is for Classic or Tournament rules. Open a table for house rules.")
        )
    return Choices(rules, rated=True, public=public)


def _listed() -> QuerySet[Table]:
    return Table.objects.filter(closed_at=None, practice=False, public=True).order_by("-changed_at")


def _is_attended(table: Table) -> bool:
    return len(presence.away_from(table)) < len(presence.people_at(table))


def _join_queue(players: list[User], rules: Rules) -> Table | None:
    """Seat one player, or two partners, at the oldest table with room for them."""
    recent = matchmaking.waiting(rules).prefetch_related("chairs")[:_MOST_CONSIDERED]
    for table in sorted(filter(_is_attended, recent), key=lambda table: table.opened_at):
        with suppress(Refused):
            with seating.rearranging(table) as current:
                _seat(players, current)
            return find_table(pk=table.pk)
    return None


def _seat(players: list[User], table: Table) -> None:
    chairs = {chair.number: chair.user_id for chair in chairs_at(table)}
    kept = {partner_of(chair.number) for chair in table.chairs.filter(is_paired=True)}
    order, size = seating_order(table), len(players)
    places = [order[first : first + size] for first in range(0, len(order), size)]
    free = next((place for place in places if (chairs.keys() | kept).isdisjoint(place)), None)
    others = chairs.values()
    if free is None or any(
        p.pk in others or friends.is_blocked_between(p, others) for p in players
    ):
        raise Refused
    for number, player in zip(free, players, strict=True):
        Chair.objects.create(table=table, number=number, user=player, is_paired=len(free) == 2)
        presence.arrive(table.public_id, player.pk)
