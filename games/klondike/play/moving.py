"""Everything that a player can do in a game of Klondike once it is dealt."""

from contextlib import suppress

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import throttle
from accounts.models import User
from accounts.refusals import Refused
from games import store
from games.engine.fields import MAX_MOVES
from games.engine.klondike.aids import finishing_line, safe_move
from games.engine.klondike.game import Klondike
from games.engine.klondike.moves import Action, Move
from games.klondike.play import lanes, ranking
from games.klondike.play.referee import GIVE_UP, REFEREE, opening_of
from games.models import Game
from games.referee import Entry

MOST_MOVES = MAX_MOVES // 2
"""Leaves room for an automatic finish, so that every game's record can be read again."""


class Unconfirmed(Refused):
    """The undo would make the game assisted, and the player has not yet agreed to that."""


def move(
    player: User | None,
    game: Game,
    version: int,
    move: Move,
    auto_play: bool = False,
    agrees: bool = False,
) -> store.Played[Klondike]:
    """With `auto_play`, safe cards follow the move home, and a won game is finished."""
    if move is Action.UNDO:
        return go_back(player, game, version, 1, agrees)
    entry = Entry(_allow_moves(player, game, version).number, str(move))
    follows = auto_play and move is not Action.REDO
    return store.play(REFEREE, game, version, entry, automatic_moves if follows else None)


def go_back(
    player: User | None, game: Game, version: int, moves: int, agrees: bool = False
) -> store.Played[Klondike]:
    """Undo so many moves. `agrees` says that the player will have the game marked as assisted."""
    seat = _allow_moves(player, game, version, moves)
    state = REFEREE.load(game)
    is_live = version == game.version and not game.is_over
    peeks = is_live and ranking.is_peeking(state.rules, state.done.last(moves))
    if peeks and ranking.has_a_clean_win_at_stake(game) and not agrees:
        raise Unconfirmed(_("That move showed you a hidden card, so undoing it counts as help."))
    if is_live:
        charge_for(seat.player, moves - 1)
    undos = [Entry(seat.number, Action.UNDO.value)] * moves
    if not peeks or game.assisted:
        return _play_all(game, version, undos)
    with store.writing():
        played = _play_all(game, version, undos)
        store.mark_assisted(game)
    return played


def play_record(player: User | None, game: Game, version: int) -> store.Played[Klondike]:
    """Make all the moves that an imported record still has on offer."""
    left = opening_of(game).left_on_offer(REFEREE.load(game))
    seat = _allow_moves(player, game, version, left)
    charge_for(seat.player, left)
    return _play_all(game, version, [Entry(seat.number, Action.REDO.value)] * left)


def finish(player: User | None, game: Game, version: int) -> store.Played[Klondike]:
    seat = _allow_moves(player, game, version)
    if version != game.version:
        raise store.Stale(_("The game had moved on. This is how it stands now."))
    if game.is_over:
        raise store.Illegal(_("This game is over."))
    entries = [Entry(seat.number, str(move)) for move in finishing_line(REFEREE.load(game))]
    if not entries:
        raise store.Illegal(_("This game cannot be finished for you yet: it still needs a player."))
    return _play_all(game, version, entries)


def give_up(player: User | None, game: Game) -> None:
    """End the game as a loss, whatever was played meanwhile. A game that is over stays as it is."""
    store.require_seat(game, player)
    resign(game)


def resign(game: Game) -> None:
    """Give up on behalf of the game's player, who may be barred or gone."""
    entry = Entry(0, GIVE_UP)
    while not game.is_over:
        try:
            store.play(REFEREE, game, game.version, entry)
        except store.Stale:
            game.refresh_from_db()


def run_out_of_time(game: Game) -> None:
    """End a game whose deadline has come, unless a move has just set it a new one, or ended it."""
    with suppress(store.Stale, store.Illegal):
        store.play(REFEREE, game, game.version, Entry(None, GIVE_UP))


def charge_for(player: User, moves: int) -> None:
    """One request that plays many moves costs what they do."""
    if moves > 0:
        throttle.spend("moves_at_once", player.pk, cost=moves)


def _play_all(game: Game, version: int, entries: list[Entry]) -> store.Played[Klondike]:
    """Make several moves in one write: all of them, or none."""
    if not entries:
        return store.Played(REFEREE.load(game), [])
    rest = [entries[1:]]
    return store.play(REFEREE, game, version, entries[0], lambda state: rest.pop() if rest else [])


def _allow_moves(player: User | None, game: Game, version: int, count: int = 1) -> store.Seated:
    seat = store.require_seat(game, player)
    throttle.spend("move", seat.player.pk)
    # The clock may be late, and a late move must not count.
    if game.due_at and game.due_at <= timezone.now() and not lanes.has_time_coming(game):
        run_out_of_time(game)
        raise store.Illegal(_("Time ran out before this game was finished."))
    made = game.snapshot["moves"]
    if version == game.version and made + count > MOST_MOVES and not game.is_over:
        why = ngettext(
            "A game can have at most %(most)s move. Restart this one, or deal another.",
            "A game can have at most %(most)s moves. Restart this one, or deal another.",
            MOST_MOVES,
        )
        raise store.Illegal(why % {"most": MOST_MOVES})
    return seat


def automatic_moves(state: Klondike) -> list[Entry]:
    moves = finishing_line(state) or ([safe] if (safe := safe_move(state)) else [])
    return [Entry(None, str(move)) for move in moves]
