"""Everything that a player can do to a game of Klondike."""

from dataclasses import asdict

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import throttle
from accounts.models import User
from games import store
from games.engine.cards import Cards, write_cards
from games.engine.fields import MAX_MOVES
from games.engine.klondike.aids import finishing_line, safe_move
from games.engine.klondike.game import Klondike
from games.engine.klondike.moves import Action, Move
from games.engine.klondike.rules import Rules
from games.klondike.referee import GIVE_UP, REFEREE, pack_of, rules_of
from games.models import Game, Kind, Seat, Unranked
from games.referee import Entry
from games.shuffle import shuffled_pack

MOST_MOVES = MAX_MOVES // 2
"""Leaves room for an automatic finish, so that every game's record can be read again."""


def open_games(player: User) -> QuerySet[Game]:
    games = Game.objects.filter(kind=Kind.KLONDIKE, seats__user=player, ended_at=None)
    return games.order_by("-moved_at")


def deal(player: User, rules: Rules, pack: Cards | None = None) -> Game:
    """Start a game, on a fresh shuffle unless a `pack` is given."""
    throttle.spend("new_game", player.pk)
    unranked = _why_unranked(player, rules, is_seen=pack is not None)
    with store.writing():
        if not unranked:
            # An attempt counts once its cards are shown: a bad deal cannot be walked away from.
            for attempt in open_games(player).filter(preset=rules.preset, unranked=""):
                give_up(player, attempt)
        return store.create(
            REFEREE,
            rules=asdict(rules),
            preset=rules.preset,
            opening={"pack": write_cards(pack or shuffled_pack())},
            seats=[Seat(number=0, user=player)],
            unranked=unranked,
        )


def move(
    player: User | None, game: Game, version: int, move: Move, auto_play: bool = False
) -> store.Played[Klondike]:
    """With `auto_play`, safe cards follow the move home, and a won game is finished."""
    seat = _allow_move(player, game)
    follows = auto_play and move not in (Action.UNDO, Action.REDO)
    entry = Entry(seat.number, str(move))
    return store.play(REFEREE, game, version, entry, _automatic_moves if follows else None)


def finish(player: User | None, game: Game, version: int) -> store.Played[Klondike]:
    seat = _allow_move(player, game)
    entries = [Entry(seat.number, str(move)) for move in finishing_line(REFEREE.load(game))]
    if not entries:
        raise store.Illegal(_("This game cannot be finished for you yet: it still needs a player."))
    return store.play(
        REFEREE, game, version, entries[0], lambda state: [] if state.is_over else entries[1:]
    )


def give_up(player: User | None, game: Game) -> None:
    """End the game as a loss, whatever was played meanwhile. A game that is over stays as it is."""
    seat = store.require_seat(game, player)
    while not game.is_over:
        try:
            store.play(REFEREE, game, game.version, Entry(seat.number, GIVE_UP))
        except store.Stale:
            game.refresh_from_db()


def deal_again(player: User | None, game: Game, same_cards: bool) -> Game:
    """Give a game up for another under its rules: a restart, or a new deal."""
    seat = store.require_seat(game, player)
    with store.writing():
        give_up(player, game)
        return deal(seat.player, rules_of(game), pack_of(game) if same_cards else None)


def _allow_move(player: User | None, game: Game) -> store.Seated:
    seat = store.require_seat(game, player)
    throttle.spend("move", seat.player.pk)
    if game.version >= MOST_MOVES and not game.is_over:
        why = _("A game can have at most %(most)s moves. Restart this one, or deal another.")
        raise store.Illegal(why % {"most": MOST_MOVES})
    return seat


def _why_unranked(player: User, rules: Rules, is_seen: bool) -> str:
    if player.is_guest:
        return Unranked.GUEST
    if is_seen:
        return Unranked.SEEN_DEAL
    return "" if rules.preset else Unranked.OWN_RULES


def _automatic_moves(state: Klondike) -> list[Entry]:
    moves = finishing_line(state) or ([safe] if (safe := safe_move(state)) else [])
    return [Entry(None, str(move)) for move in moves]
