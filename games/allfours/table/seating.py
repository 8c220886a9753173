"""Opening a table and filling its chairs."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import friends, throttle
from accounts.models import User
from accounts.refusals import NotAllowed, Refused
from games import store
from games.ai.allfours.bots import Level
from games.allfours.models import Chair, Match, MatchSeat, Queue, Table
from games.allfours.table import admission, last_change, presence, reserved, summons
from games.allfours.table.last_change import Change
from games.allfours.table.locking import chairs_at, changing, swap_chairs, unless_already
from games.allfours.table.matches import is_full, is_ready, start_game
from games.allfours.table.occasion import NO_OCCASION, Occasion
from games.allfours.table.options import Choices
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import partner_of
from games.ids import CODE_LENGTH, new_id
from games.models import from_the_future

WAIT_FOR_PEOPLE = timedelta(seconds=20)
"""How long a "play now" table waits before it offers bots."""


def open_tables(player: User) -> QuerySet[Table]:
    unfinished = Q(game=None) | Q(game__ended_at=None) | Q(match__ended_at=None)
    mine = Table.objects.filter(unfinished, chairs__user=player, closed_at=None)
    return mine.exclude(from_the_future("game__")).order_by("-changed_at")


def open_table(host: User, choices: Choices, queue: str = "") -> Table:
    throttle.spend("new_game", host.pk)
    with store.writing():
        table = new_table(choices, queue=queue, host=None if queue == Queue.OPEN else host)
        table.chairs.create(number=0, user=host)
    presence.arrive(table.public_id, host.pk)
    return table


def new_table(choices: Choices, **fields: Any) -> Table:
    """An empty table, with a code of its own."""
    while Table.objects.filter(code=(code := new_id(CODE_LENGTH))).exists():
        pass
    return Table.objects.create(code=code, **choices.as_fields(), **fields)


def open_reserved_table(
    choices: Choices,
    players: Sequence[User | None],
    games: int | None = None,
    occasion: Occasion = NO_OCCASION,
) -> Table:
    """A table with no host, for one match, which anyone may watch. `reserved.py` runs it.

    `players` are in the order of the seats, so even ones are side 0. None leaves a side short.
    With `games`, that many are all played, whatever `choices.best_of` is. With 0 they go on until
    the match is ended from outside.
    """
    choices = replace(choices, by_hand=False, public=False, spectators=True)
    if games is not None:
        choices = replace(choices, best_of=games)
    with store.writing():
        table = Table.objects.create(
            **choices.as_fields(),
            reserved=True,
            plays_all=games is not None,
            occasion=occasion.as_stored(),
        )
        # In few queries, since a draw opens hundreds of these.
        seated = list(zip(table.seats, players, strict=True))
        table.match = Match.objects.create(
            table=table, best_of=table.best_of, plays_all=table.plays_all
        )
        Chair.objects.bulk_create(
            Chair(table=table, number=n, user=user, is_ready=False) for n, user in seated if user
        )
        MatchSeat.objects.bulk_create(
            MatchSeat(match=table.match, number=n, user=user) for n, user in seated
        )
        table.save(update_fields=["match"])
        summons.tell(table, (player.pk for player in players if player))
    return table


def open_practice_table(
    player: User, choices: Choices, levels: Mapping[int, Level], guided: bool = False
) -> Table:
    with store.writing():
        table = open_table(player, choices)
        with rearranging(table) as current:
            current.guided, current.public, current.by_hand = guided, False, False
            current.code = None
            _add_bots(current, levels)
    return table


def change_choices(host: User, table: Table, choices: Choices) -> None:
    with rearranging(table) as current:
        _require_host(host, current)
        if current.queue:
            raise Refused(_("A “play now” table keeps the usual rules."))
        if choices.public and (why := admission.why_not(current, None)):
            raise Refused(_("%(why)s It cannot be listed in the lobby.") % {"why": why})
        # A table keeps its number of seats.
        choices = replace(choices, rules=replace(choices.rules, players=len(current.seats)))
        before, chosen = Choices.of(current).as_fields(), choices.as_fields()
        for name, value in chosen.items():
            setattr(current, name, value)
        others = current.chairs.filter(bot="").exclude(user=host)
        unseated = [chair.user_id for chair in others if chair.user_id]
        if chosen["rated"] and not before["rated"] and others.delete()[0]:
            last_change.post(current, Change.NOW_RANKED, host.pk, unseated)
        elif chosen != before:
            last_change.post(current, Change.OPTIONS_CHANGED, host.pk)


def sit(player: User, table: Table, number: int) -> None:
    """Take a free chair, leaving any other."""
    if player.is_guest:
        raise NotAllowed(_("Sign up or log in to sit with other people."))
    throttle.spend("seat", player.pk)
    presence.arrive(table.public_id, player.pk)
    with (
        unless_already(table, lambda now: now.place_of(player.pk) == number),
        rearranging(table) as current,
    ):
        chairs = chairs_at(current)
        _refuse_if_reserved(current)
        admission.require(current, player.pk)
        if any(chair.number == number and chair.user_id != player.pk for chair in chairs):
            raise Refused(_("Someone has just taken that seat."))
        if friends.is_blocked_between(player, [chair.user_id for chair in chairs]):
            raise NotAllowed(_("You cannot sit at this table: there is a block between players."))
        if why := why_kept(current, chairs, player.pk, number):
            raise Refused(why)
        taken = {"number": number, "is_ready": True}
        Chair.objects.update_or_create(table=current, user=player, defaults=taken)
        last_change.forget_on_sitting(current, player)


def why_kept(table: Table, chairs: Sequence[Chair], user_id: int | None, number: int) -> str:
    """Why this person may not take a free chair, if they may not."""
    paired = [chair for chair in chairs if chair.is_paired]
    is_host = user_id is not None and user_id == table.host_id
    if table.queue == Queue.PAIR and (number != partner_of(0) or is_host):
        return _("This table is waiting for its host’s partner, who sits opposite.")
    if any(chair.user_id == user_id for chair in paired):
        return _("You came with a partner, so you sit opposite them.")
    if table.queue == Queue.OPEN and any(chair.number == partner_of(number) for chair in paired):
        return _("That seat is kept for someone’s partner.")
    return ""


def say_ready(player: User, table: Table) -> None:
    """Agree to be dealt in, from a chair that one was given or has kept."""
    presence.arrive(table.public_id, player.pk)
    with (
        unless_already(
            table, lambda now: now.place_of(player.pk) is not None and not now.closed_at
        ),
        rearranging(table) as current,
    ):
        if not current.chairs.filter(user=player).update(is_ready=True):
            raise NotAllowed(_("Only this table’s players can do that."))
        if current.reserved:
            if is_ready(current):
                start_game(current)
                summons.tell_all(current)
            else:
                summons.tell(current, [player.pk])
            reserved.tell_of_waiting(current)


def seat_bots(player: User, table: Table, levels: Mapping[int, Level]) -> None:
    """Put a bot in each of these chairs that is free."""

    def is_done(now: Table) -> bool:
        asked = [sitter.bot for sitter in now.sitters() if sitter.number in levels]
        may = player.pk == now.host_id or (
            now.queue == Queue.OPEN and now.place_of(player.pk) is not None
        )
        return may and len(asked) == len(levels) and any(asked)

    with unless_already(table, is_done), rearranging(table) as current:
        if current.queue != Queue.OPEN:
            _require_host(player, current)
        elif current.place_of(player.pk) is None:
            raise NotAllowed(_("Only this table’s players can do that."))
        elif seconds_until_bots(current):
            raise Refused(_("Give other people a few more seconds to come."))
        _add_bots(current, levels)


def seconds_until_bots(table: Table) -> float:
    return max(0, (table.opened_at + WAIT_FOR_PEOPLE - timezone.now()).total_seconds())


def free_chair(player: User, table: Table, number: int, chair_id: int | None = None) -> None:
    """A player leaves their own chair; the host may empty anyone else's.

    With `chair_id`, only if whoever the host was looking at is still in it.
    """
    with rearranging(table) as current:
        _refuse_if_reserved(current)
        for chair in _chair(current, number, chair_id):
            if chair.user_id and chair.user_id == current.host_id:
                raise NotAllowed(_("The host keeps a seat for as long as the table is open."))
            if chair.user_id == player.pk:
                stand_up(current, chair)
                continue
            _require_host(player, current)
            if chair.user_id:
                last_change.post(current, Change.SEAT_FREED, chair.user_id)
            chair.delete()


def stand_up(table: Table, chair: Chair) -> None:
    """Its player leaves, and the others are told. Call it while `changing` the table."""
    last_change.post(table, Change.LEFT, chair.user_id)
    chair.delete()


def make_partner(host: User, table: Table, number: int, chair_id: int | None = None) -> None:
    """Bring whoever is in a chair opposite the host. That reaches every pairing there is."""
    with rearranging(table) as current:
        _require_host(host, current)
        require_partners(Choices.of(current).rules)
        mine = current.place_of(host.pk)
        if mine is None or number == mine:
            raise Refused(_("Choose one of the other seats."))
        if chair_id is None or _chair(current, number, chair_id):
            swap_chairs(current, (number, partner_of(mine)))


def require_partners(rules: Rules) -> None:
    if not rules.has_partners:
        raise Refused(_("A game for two has no partners."))


def start_by_hand(host: User, table: Table) -> None:
    with (
        unless_already(table, lambda now: bool(now.game) and now.host_id == host.pk),
        rearranging(table) as current,
    ):
        _require_host(host, current)
        if not is_full(current):
            raise Refused(_("The game starts when every seat is taken."))
        if not is_ready(current):
            raise Refused(_("Someone is away or not ready. Wait for them, or free their seat."))
        start_game(current)


def start_if_ready(table: Table) -> None:
    if not table.by_hand and is_ready(table):
        with rearranging(table):
            pass


def hand_over_tables(guest_id: int, account_id: int) -> None:
    """A guest sits only with bots, so the account cannot be at the same table already."""
    Table.objects.filter(host=guest_id).update(host=account_id)
    Chair.objects.filter(user=guest_id).update(user=account_id)
    MatchSeat.objects.filter(user=guest_id).update(user=account_id)


@contextmanager
def rearranging(table: Table) -> Iterator[Table]:
    """Hold a table that has not started, and start it if that leaves everyone ready."""
    with changing(table) as current:
        if current.game:
            raise Refused(_("This table has already started."))
        if current.queue == Queue.OPEN:
            _unseat_those_who_gave_up(current)
        yield current
        if not (current.by_hand or current.game) and is_ready(current):
            start_game(current)


def _unseat_those_who_gave_up(table: Table) -> None:
    """Two who came together are not parted: they stand aside together if one stays away."""
    for chair in table.chairs.filter(number__in=presence.gone_from(table), is_paired=False):
        last_change.post(table, Change.SEAT_LOST, chair.user_id)
        chair.delete()


def _chair(table: Table, number: int, chair_id: int | None) -> list[Chair]:
    return [c for c in chairs_at(table) if c.number == number and chair_id in (None, c.pk)]


def _add_bots(table: Table, levels: Mapping[int, Level]) -> None:
    free = levels.keys() - {chair.number for chair in chairs_at(table)}
    if not free:
        raise Refused(_("Someone has just taken that seat."))
    Chair.objects.bulk_create(Chair(table=table, number=n, bot=levels[n]) for n in free)


def _refuse_if_reserved(table: Table) -> None:
    if table.reserved:
        raise Refused(_("The seats at this table are reserved."))


def _require_host(player: User, table: Table) -> None:
    if player.pk != table.host_id:
        raise NotAllowed(_("Only the host can do that."))
