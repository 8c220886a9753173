"""Starting a game: the first, the next of a match, or a rematch."""

from dataclasses import asdict
from datetime import timedelta
from functools import partial

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import throttle
from accounts.models import User
from accounts.refusals import NotAllowed, Refused
from games import store
from games.allfours.models import NEXT_GAME, Chair, Table, find_table
from games.allfours.play import guided_hand
from games.allfours.play.referee import REFEREE
from games.allfours.play.state import Sitting, deal_entry, leave_entry
from games.allfours.table import presence
from games.allfours.table.locking import chairs_at, changing, once, swap_chairs
from games.allfours.table.scoresheet import match_at, still_gone
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import SEATS
from games.models import Game, Seat, Unranked
from games.referee import Entry
from games.shuffle import chance, shuffled_pack

SAME, SWAP = "same", "swap"
REQUEST_LASTS = timedelta(seconds=90)
"""A page may stay open long after its player has walked off."""

_LOOK_AGAIN_SECONDS = 3


def start_game(table: Table, gone: frozenset[int] = frozenset()) -> None:
    """Seat those in the chairs, draw a dealer and deal. Call it while `changing` the table."""
    rules = Rules(**table.rules)
    seats = [Seat(number=c.number, user_id=c.user_id, bot=c.bot) for c in chairs_at(table)]
    has_bots = bool(gone) or any(seat.bot for seat in seats)
    table.practice = sum(not seat.bot for seat in seats) == 1
    table.game = store.create(
        REFEREE,
        rules=asdict(rules),
        preset=rules.preset,
        opening={"dealer": guided_hand.DEALER if table.guided else chance.choice(SEATS)},
        seats=seats,
        unranked=why_unranked(table, has_bots),
    )
    table.news = {}
    table.save()
    game = find_table(pk=table.pk).game or table.game
    if table.guided:
        store.mark_assisted(game)

    def leave_again(sitting: Sitting) -> list[Entry]:
        return [leave_entry(seat) for seat in gone - sitting.attendance.gone]

    pack = guided_hand.PACK if table.guided else shuffled_pack()
    store.play(REFEREE, game, 0, deal_entry(pack), leave_again)


def why_unranked(table: Table, has_bots: bool) -> str:
    if has_bots:
        return Unranked.BOTS
    if table.signs or not Rules(**table.rules).preset:
        return Unranked.OWN_RULES
    return "" if table.rated else Unranked.FRIENDLY


def is_ready(table: Table) -> bool:
    """Every chair is taken, and everyone is there."""
    chairs = chairs_at(table)
    people = {chair.number: chair.user_id for chair in chairs if chair.user_id}
    return len(chairs) == len(SEATS) and not presence.away_among(table.public_id, people)


def start_next_game(finished: Game) -> None:
    """Go on with a match, unless someone else just has. Bots hold the seats of the absent."""
    sitting, table = REFEREE.load(finished), find_table(pk=finished.table.pk)
    gone, away = still_gone(table, sitting), presence.away_from(table)
    awaited = [user for seat, user in presence.people_at(table).items() if seat in {*away} - gone]
    given_up = [presence.is_given_up_on(table, user_id) for user_id in awaited]
    if table.game == finished and not all(given_up):
        store.reschedule(finished, _LOOK_AGAIN_SECONDS)
        return
    with changing(table) as table:
        if table.game != finished:
            return
        lines = match_at(table, sitting.play).lines
        _put_away(table, finished)
        if len(chairs_at(table)) == len(SEATS):
            table.scoresheet = list(lines)
            start_game(table, gone | {*away})


def rejoin(player: User, table: Table) -> None:
    """Take a seat back from a bot between two games of a match."""
    with changing(table) as current:
        if current.game and current.game.is_over and not _is_decided(current, current.game):
            current.chairs.filter(user=player).update(wants=NEXT_GAME)


def ask_for_rematch(player: User, table: Table, partners: str) -> None:
    """It starts once all the people want the same one, and are still there."""
    throttle.spend("seat", player.pk)
    presence.arrive(table.public_id, player.pk)
    with once(table, partial(_has_begun_again, player)), changing(table) as current:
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
        current.chairs.filter(user=player).update(wants="")


def drop_lapsed_requests(table: Table) -> None:
    if any(chair.wants for chair in table.chairs.all()) and _lapsed(table).exists():
        with changing(table) as current:
            _lapsed(current).update(wants="")


def go_on_without_the_absent(player: User, table: Table) -> None:
    """Free the chairs of those who have gone home, so that others can be found for them."""
    presence.arrive(table.public_id, player.pk)
    with once(table, partial(_has_begun_again, player)), changing(table) as current:
        finished = _finished_match(player, current)
        absent = current.chairs.filter(number__in=presence.away_from(current))
        if not absent.delete()[0] and len(chairs_at(current)) == len(SEATS):
            raise Refused(_("Everyone is still here. Give them a moment to answer."))
        _lapsed(current).update(wants="")
        wanted = {chair.wants for chair in chairs_at(current)} & {SAME, SWAP}
        if len(wanted) > 1:
            raise Refused(_("Agree first whether to swap partners."))
        if not Chair.objects.filter(table=current, user=current.host_id or 0).exists():
            current.host = player
        current.queue = ""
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


def _is_decided(table: Table, game: Game) -> bool:
    return match_at(table, REFEREE.load(game).play).winner is not None


def _finished_match(player: User, table: Table) -> Game:
    if table.place_of(player.pk) is None:
        raise NotAllowed(_("Only this table’s players can ask for a rematch."))
    game = table.game
    if game is None or not _is_decided(table, game):
        raise Refused(_("The match is not over."))
    return game


def _play_again(table: Table, finished: Game, partners: str) -> None:
    _put_away(table, finished)
    if partners == SWAP:
        # Moving three chairs round gives each of the three partnerships in turn.
        swap_chairs(table, (1, 2))
        swap_chairs(table, (1, 3))
    if len(chairs_at(table)) == len(SEATS):
        start_game(table)


def _put_away(table: Table, finished: Game) -> None:
    """Leave the table with no game, and a stamp that is still higher than before."""
    store.abandon(finished)
    Chair.objects.filter(table=table).update(wants="", is_paired=False)
    table.revision += finished.version
    table.game, table.last_game = None, finished
    table.scoresheet, table.hint, table.guided = [], {}, False
