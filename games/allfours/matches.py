"""Starting a game: the first, the next of a match, or a rematch."""

from dataclasses import asdict

from django.utils.translation import gettext as _

from accounts import throttle
from accounts.models import User
from accounts.refusals import NotAllowed, Refused
from games import store
from games.allfours import lesson, visitors
from games.allfours.changes import chairs_at, changing, swap_chairs
from games.allfours.models import Chair, Table, find_table
from games.allfours.referee import REFEREE
from games.allfours.scoresheet import match_at
from games.allfours.sitting import Sitting, deal_entry, leave_entry
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import SEATS
from games.models import Game, Seat, Unranked
from games.referee import Entry
from games.shuffle import chance, shuffled_pack

SAME, SWAP = "same", "swap"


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
        opening={"dealer": lesson.DEALER if table.guided else chance.choice(SEATS)},
        seats=seats,
        unranked=why_unranked(table, has_bots),
    )
    table.save()
    game = find_table(pk=table.pk).game or table.game
    if table.guided:
        store.mark_assisted(game)

    def still_gone(sitting: Sitting) -> list[Entry]:
        return [leave_entry(seat) for seat in gone - sitting.attendance.gone]

    pack = lesson.PACK if table.guided else shuffled_pack()
    store.play(REFEREE, game, 0, deal_entry(pack), still_gone)


def why_unranked(table: Table, has_bots: bool) -> str:
    if has_bots:
        return Unranked.BOTS
    if table.signs or not Rules(**table.rules).preset:
        return Unranked.OWN_RULES
    return "" if table.rated else Unranked.FRIENDLY


def start_next_game(finished: Game) -> None:
    """Go on with a match, unless someone else just has. Bots keep the seats that they held."""
    with changing(finished.table) as table:
        if table.game != finished:
            return
        sitting = REFEREE.load(finished)
        lines = match_at(table, sitting.play).lines
        _put_away(table, finished)
        if len(chairs_at(table)) == len(SEATS):
            table.scoresheet = list(lines)
            start_game(table, sitting.attendance.gone)


def ask_for_rematch(player: User, table: Table, partners: str) -> None:
    """It starts once all the people have asked for the same one."""
    throttle.spend("seat", player.pk)
    with changing(table) as current:
        finished = _finished_match(player, current)
        Chair.objects.filter(table=current, user=player).update(wants=partners)
        if all(chair.bot or chair.wants == partners for chair in chairs_at(current)):
            throttle.spend("new_game", player.pk)
            _play_again(current, finished, partners)


def go_on_without_the_absent(player: User, table: Table) -> None:
    """Free the chairs of those who have gone home, so that others can be found for them."""
    with changing(table) as current:
        finished = _finished_match(player, current)
        absent = {*visitors.away_from(current), *REFEREE.load(finished).attendance.gone}
        silent = Chair.objects.filter(table=current, number__in=absent, wants="")
        if not silent.exclude(user=player).delete()[0]:
            raise Refused(_("Everyone is still here. Give them a moment to answer."))
        if not Chair.objects.filter(table=current, user=current.host_id or 0).exists():
            current.host = player
        current.queue = ""
        _play_again(current, finished, SAME)


def _finished_match(player: User, table: Table) -> Game:
    if table.place_of(player.pk) is None:
        raise NotAllowed(_("Only this table’s players can ask for a rematch."))
    game = table.game
    if game is None or match_at(table, REFEREE.load(game).play).winner is None:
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
    Chair.objects.filter(table=table).update(wants="")
    table.revision += finished.version
    table.game, table.last_game = None, finished
    table.scoresheet, table.hint, table.guided = [], {}, False
