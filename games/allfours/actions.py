"""What moves a game of All Fours on: a person, a bot, or the table itself."""

from contextlib import suppress
from dataclasses import asdict

from django.utils.translation import gettext as _

from accounts import throttle
from accounts.models import User
from accounts.refusals import Refused
from games import store
from games.ai.allfours import beginner
from games.allfours.models import Table, find_table
from games.allfours.referee import NEXT, REFEREE, deal_entry
from games.engine.allfours.moves import Move
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import SEATS
from games.engine.allfours.sight import sight_of
from games.engine.allfours.state import AllFours, Phase
from games.models import Game, Seat, Unranked
from games.referee import Entry
from games.shuffle import chance, shuffled_pack


def start_game(table: Table) -> None:
    """Seat those in the chairs, draw a dealer and deal. Call it while `store.writing`."""
    rules = Rules(**table.rules)
    seats = [Seat(number=c.number, user_id=c.user_id, bot=c.bot) for c in table.chairs.all()]
    table.game = store.create(
        REFEREE,
        rules=asdict(rules),
        preset=rules.preset,
        opening={"dealer": chance.choice(SEATS)},
        seats=seats,
        unranked=_why_unranked(table, rules, seats),
    )
    table.save(update_fields=["game"])
    take_due_turn(table.game)


def move(player: User | None, table: Table, version: int, move: Move) -> None:
    if table.game is None:
        raise Refused(_("The game starts when all four seats are taken."))
    seat = store.require_seat(table.game, player)
    throttle.spend("move", seat.player.pk)
    store.play(REFEREE, table.game, version, Entry(seat.number, str(move)))


def take_due_turn(due: Game) -> None:
    """Make the move that the game was waiting for, unless someone else just has."""
    game = find_table(game=due).game
    if game and game.version == due.version:
        with suppress(store.Stale):
            store.play(REFEREE, game, game.version, _due_entry(REFEREE.load(game)))


def _due_entry(state: AllFours) -> Entry:
    if state.turn is not None:
        return Entry(state.turn, str(beginner.choose(sight_of(state, state.turn))))
    return deal_entry(shuffled_pack()) if state.phase is Phase.DEAL else NEXT


def _why_unranked(table: Table, rules: Rules, seats: list[Seat]) -> str:
    if any(seat.bot for seat in seats):
        return Unranked.BOTS
    if not rules.preset:
        return Unranked.OWN_RULES
    return "" if table.rated else Unranked.FRIENDLY
