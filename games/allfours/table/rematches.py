"""Agreeing to play again, once a match is over."""

from datetime import timedelta
from functools import partial

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import throttle
from accounts.models import User
from accounts.refusals import NotAllowed, Refused
from games.allfours.models import Chair, Table
from games.allfours.table import admission, last_change, matches, presence, seating
from games.allfours.table.last_change import Change
from games.allfours.table.locking import chairs_at, changing, swap_chairs, unless_already
from games.engine.allfours.rules import Rules
from games.models import Game

SAME, SWAP = "same", "swap"
REQUEST_LASTS = timedelta(seconds=90)
"""A page may stay open long after its player has walked off."""


def ask_for_rematch(player: User, table: Table, partners: str) -> None:
    """It starts once all the people want the same one, and are still there."""
    if partners == SWAP:
        seating.require_partners(Rules(**table.rules))
    throttle.spend("seat", player.pk)
    presence.arrive(table.public_id, player.pk)
    with unless_already(table, partial(_has_begun_again, player)), changing(table) as current:
        finished = _finished_match(player, current)
        _lapsed(current).update(wants="")
        current.chairs.filter(user=player).update(wants=partners, asked_at=timezone.now())
        if all(chair.bot or chair.wants == partners for chair in chairs_at(current)):
            throttle.spend("new_game", player.pk)
            _play_again(current, finished, partners)


def withdraw_request(player: User, table: Table) -> None:
    with changing(table) as current:
        if _has_begun_again(player, current):
            raise Refused(_("Everyone had agreed, so the rematch has begun."))
        _finished_match(player, current)
        current.chairs.filter(user=player).update(wants="", asked_at=None)


def drop_lapsed_requests(table: Table) -> None:
    """A chair keeps its `asked_at`, so that its player can be told."""
    if any(chair.wants for chair in table.chairs.all()) and _lapsed(table).exists():
        with changing(table) as current:
            _lapsed(current).update(wants="")


def go_on_without_the_absent(player: User, table: Table) -> None:
    """Free the chairs of those who have gone home, so that others can be found for them.

    Whoever is there and has not asked keeps their chair, but must still say that they are ready.
    """
    presence.arrive(table.public_id, player.pk)
    with unless_already(table, partial(_has_begun_again, player)), changing(table) as current:
        finished = _finished_match(player, current)
        absent = current.chairs.filter(number__in=presence.gone_from(current))
        if not absent.delete()[0] and matches.is_full(current):
            raise Refused(_("Everyone is still here. Give them a moment to answer."))
        current.away = []
        _lapsed(current).update(wants="")
        wanted = {chair.wants for chair in chairs_at(current)} & {SAME, SWAP}
        if len(wanted) > 1:
            raise Refused(_("Agree first whether to swap partners."))
        current.chairs.filter(bot="", wants="").exclude(user=player).update(is_ready=False)
        if not Chair.objects.filter(table=current, user=current.host_id or 0).exists():
            current.host = player
        current.queue = ""
        last_change.post(current, Change.WENT_ON, player.pk)
        _play_again(current, finished, SWAP if SWAP in wanted else SAME)


def _lapsed(table: Table) -> QuerySet[Chair]:
    """The chairs whose request for a rematch is too old, or whose player has gone."""
    is_old = Q(asked_at=None) | Q(asked_at__lt=timezone.now() - REQUEST_LASTS)
    is_away = Q(number__in=presence.away_from(table))
    return Chair.objects.filter(is_old | is_away, table=table, wants__in=(SAME, SWAP))


def _has_begun_again(player: User, table: Table) -> bool:
    is_fresh = table.last_game_id is not None and not (table.scoresheet or table.closed_at)
    is_going = table.game is None or not table.game.is_over
    return is_fresh and is_going and table.place_of(player.pk) is not None


def _finished_match(player: User, table: Table) -> Game:
    if table.place_of(player.pk) is None:
        raise NotAllowed(_("Only this table’s players can ask for a rematch."))
    if table.reserved:
        raise Refused(_("This table is for one match only."))
    admission.require(table, player.pk)
    game = table.game
    if game is None or not matches.is_decided(table, game):
        raise Refused(_("The match is not over."))
    return game


def _play_again(table: Table, finished: Game, partners: str) -> None:
    matches.put_away(table, finished)
    matches.leave_match(table)
    if partners == SWAP:
        # Moving all chairs but the first round gives each partnership in turn.
        for other in table.seats[2:]:
            swap_chairs(table, (1, other))
    if matches.is_ready(table):
        matches.start_game(table)
