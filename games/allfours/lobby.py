"""Finding a table: in the lobby, by its code, or by "play now"."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import friends, throttle
from accounts.models import User
from accounts.refusals import Refused, Unreadable
from games import store
from games.allfours import closing, tables, visitors
from games.allfours.changes import chairs_at, changing
from games.allfours.choices import Choices
from games.allfours.models import Chair, Queue, Table, find_table
from games.allfours.pacing import is_deserted
from games.allfours.referee import REFEREE
from games.engine.allfours.rules import Rules
from games.ids import ALPHABET, CODE_LENGTH
from games.models import with_seating

MOST_LISTED = 20

_MOST_CONSIDERED = 100
_WORTH_WATCHING_FOR = timedelta(minutes=3)
# Those who come alone fill one team first, which leaves the other free for two partners.
_SEATING_ORDER = (0, 2, 1, 3)


def waiting_tables() -> list[Table]:
    """Public tables with a free seat and somebody there."""
    waiting = _listed().filter(game=None).prefetch_related("chairs__user")
    return [
        table
        for table in waiting[:_MOST_CONSIDERED]
        if len(table.sitters()) < len(_SEATING_ORDER) and _is_attended(table)
    ][:MOST_LISTED]


def games_to_watch() -> list[Table]:
    moving = _listed().filter(
        spectators=True,
        game__ended_at=None,
        game__moved_at__gt=timezone.now() - _WORTH_WATCHING_FOR,
    )
    found = moving.select_related("game").prefetch_related(with_seating("game__"))[:MOST_LISTED]
    return [t for t in found if t.game and not is_deserted(t.game, REFEREE.load(t.game))]


def find_by_code(typed: str, who: object) -> Table:
    throttle.spend("table_code", who)
    code = "".join(letter for letter in typed.lower() if letter.isalnum())
    if len(code) != CODE_LENGTH:
        raise Unreadable(_("A table’s code has %(n)s letters and digits.") % {"n": CODE_LENGTH})
    table = Table.objects.filter(code=code).first() if set(code) <= set(ALPHABET) else None
    if table is None:
        raise Unreadable(_("No open table has that code. Check it with your host."))
    return table


def play_now(player: User, rules: Rules) -> Table:
    """Sit with those who have waited longest, or begin a table for the next to come to."""
    throttle.spend("seat", player.pk)
    with store.one_at_a_time("queue"):
        if mine := _queue(rules).filter(chairs__user=player).first():
            visitors.arrive(mine.public_id, player.pk)
            return mine
        choices = _usual(rules, public=True)
        return _join_queue([player], rules) or tables.open_table(player, choices, Queue.OPEN)


def wait_for_partner(player: User, rules: Rules) -> Table:
    return tables.open_table(player, _usual(rules, public=False), Queue.PAIR)


def queue_if_paired(table: Table) -> None:
    """Once a host's partner has come, the two join others who wait, or wait for others."""
    if table.queue != Queue.PAIR:
        return
    with store.one_at_a_time("queue"), changing(table) as current:
        pair = [chair.user for chair in chairs_at(current) if chair.user]
        if current.queue != Queue.PAIR or len(pair) != 2:
            return
        current.moved_to = _join_queue(pair, Rules(**current.rules))
        if current.moved_to:
            closing.shut(current)
        else:
            current.queue, current.host, current.public = Queue.OPEN, None, True
            current.opened_at = timezone.now()
            for player in pair:
                visitors.arrive(current.public_id, player.pk)


def _usual(rules: Rules, public: bool) -> Choices:
    if not rules.preset:
        raise Unreadable(_("“Play now” is for Classic or Club. Open a table for house rules."))
    return Choices(rules, rated=True, public=public)


def _listed() -> QuerySet[Table]:
    return Table.objects.filter(closed_at=None, practice=False, public=True).order_by("-changed_at")


def _is_attended(table: Table) -> bool:
    return len(visitors.away_from(table)) < len(visitors.people_at(table))


def _queue(rules: Rules) -> QuerySet[Table]:
    return _listed().filter(queue=Queue.OPEN, game=None, rules=Choices(rules).as_fields()["rules"])


def _join_queue(players: list[User], rules: Rules) -> Table | None:
    """Seat one player, or two partners, at the oldest table with room for them."""
    recent = _queue(rules).prefetch_related("chairs")[:_MOST_CONSIDERED]
    for table in sorted(filter(_is_attended, recent), key=lambda table: table.opened_at):
        with suppress(Refused):
            with tables.rearranging(table) as current:
                _seat(players, current)
            return find_table(pk=table.pk)
    return None


def _seat(players: list[User], table: Table) -> None:
    chairs = {chair.number: chair.user_id for chair in chairs_at(table)}
    places = [(0, 2), (1, 3)] if len(players) == 2 else [(n,) for n in _SEATING_ORDER]
    free = next((place for place in places if chairs.keys().isdisjoint(place)), None)
    others = chairs.values()
    if free is None or any(
        p.pk in others or friends.is_blocked_between(p, others) for p in players
    ):
        raise Refused
    for number, player in zip(free, players, strict=True):
        Chair.objects.create(table=table, number=number, user=player)
        visitors.arrive(table.public_id, player.pk)
