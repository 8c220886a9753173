"""Starting a match, and each game of it."""

from dataclasses import asdict

from accounts.models import User
from games import store
from games.allfours.models import NEXT_GAME, Chair, Match, MatchGame, MatchSeat, Table, find_table
from games.allfours.play import actions, guided_hand
from games.allfours.play.referee import REFEREE
from games.allfours.play.state import Sitting, deal_entry, leave_entry
from games.allfours.table import match_results, presence, reserved, summons
from games.allfours.table.locking import chairs_at, changing
from games.allfours.table.occasion import Occasion
from games.allfours.table.scoresheet import match_at, still_gone
from games.engine.allfours.rules import Rules
from games.models import Game, Seat, Unranked
from games.referee import Entry
from games.shuffle import chance, shuffled_pack

_LOOK_AGAIN_SECONDS = 3


def new_match(table: Table) -> Match:
    """Between those in the chairs."""
    match = Match.objects.create(table=table, best_of=table.best_of, plays_all=table.plays_all)
    MatchSeat.objects.bulk_create(
        MatchSeat(match=match, number=chair.number, user_id=chair.user_id, bot=chair.bot)
        for chair in chairs_at(table)
    )
    return match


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
        opening={"dealer": guided_hand.DEALER if table.guided else chance.choice(rules.seats)},
        seats=seats,
        unranked=why_unranked(table, has_bots),
    )
    table.match_id = table.match_id or new_match(table).pk
    MatchGame.objects.create(match_id=table.match_id, game=table.game)
    table.last_change, table.away = {}, []
    if table.occasion:
        table.occasion = Occasion.of(table)._replace(ready_by=None).as_stored()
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


def is_full(table: Table) -> bool:
    return len(chairs_at(table)) == len(table.seats)


def is_ready(table: Table) -> bool:
    """Every chair is taken by someone who is there, and has agreed to play.

    At a reserved table their word is enough: a phone that sleeps must not cost a walkover.
    """
    chairs = chairs_at(table)
    people = {chair.number: chair.user_id for chair in chairs if chair.user_id}
    has_agreed = sum(chair.is_ready for chair in chairs) == len(table.seats)
    return has_agreed and (table.reserved or not presence.away_among(table.public_id, people))


def is_decided(table: Table, game: Game) -> bool:
    return match_at(table, REFEREE.load(game).play).is_over


def start_next_game(finished: Game) -> None:
    """Go on with a match, unless someone else just has. Bots hold the seats of the absent."""
    table = find_table(pk=finished.table.pk)
    if table.game != finished:
        return
    if table.reserved:
        _go_on_or_wait(table, finished)
        return
    gone, away = still_gone(table, REFEREE.load(finished)), set(presence.away_from(table))
    people = presence.people_at(table)
    if people.keys() <= gone | away:
        store.reschedule(finished, None)  # Until someone comes back: see `resume`.
        return
    given_up = [presence.is_given_up_on(table, people[seat]) for seat in away - gone]
    if not all(given_up):
        store.reschedule(finished, _LOOK_AGAIN_SECONDS)
        return
    with changing(table) as table:
        if table.game != finished:
            return
        put_away(table, finished)
        if is_full(table):
            start_game(table, gone | away)
        else:
            leave_match(table)


def _go_on_or_wait(table: Table, finished: Game) -> None:
    """No reserved game begins with a bot: the absent must say again that they are ready."""
    away = set(presence.gone_from(table))
    with changing(table) as table:
        if table.game != finished:
            return
        absent = still_gone(table, REFEREE.load(finished)) | away
        put_away(table, finished)
        table.away = []
        table.chairs.filter(number__in=absent).update(is_ready=False)
        if is_ready(table):
            start_game(table)
        else:
            summons.tell_all(table)
            reserved.tell_of_waiting(table)


def resume(finished: Game) -> None:
    """Someone has come back to a match that stopped between two games."""
    if finished.due_at is None:
        store.reschedule(finished, _LOOK_AGAIN_SECONDS)


def take_seat_back(player: User, table: Table) -> None:
    """From a bot, in a game or between two games of a match."""
    actions.come_back(player, table)
    if (game := find_table(pk=table.pk).game) and game.is_over:
        with changing(table) as current:
            if current.game and current.game.is_over and not is_decided(current, current.game):
                current.chairs.filter(user=player).update(wants=NEXT_GAME)


def put_away(table: Table, finished: Game) -> None:
    """Leave the table with no game, and a stamp that is still higher than before."""
    store.abandon(finished)
    # The scoresheet must be right even if the listener that keeps it has failed.
    match_results.score_game(finished.pk)
    Chair.objects.filter(table=table).update(wants="", asked_at=None, is_paired=False)
    table.revision += finished.version
    table.game, table.last_game = None, finished
    table.hint, table.guided = {}, False


def leave_match(table: Table) -> None:
    """The table's next game begins another. A match that is not won yet is abandoned."""
    if table.match:
        match_results.end(table.match)
    table.match = None
