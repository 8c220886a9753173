"""Everything that a player can do to a game of Klondike."""

from contextlib import AbstractContextManager, suppress
from dataclasses import asdict
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import throttle
from accounts.models import User
from accounts.refusals import Refused
from games import store
from games.ai.klondike.grading import Grade
from games.engine.cards import Cards, write_cards
from games.engine.fields import MAX_MOVES
from games.engine.klondike.aids import finishing_line, safe_move
from games.engine.klondike.game import Klondike
from games.engine.klondike.moves import Action, Move, parse_move
from games.engine.klondike.record import Record
from games.engine.klondike.rules import Rules
from games.klondike import pool, ranking
from games.klondike.models import Daily
from games.klondike.referee import GIVE_UP, REFEREE, pack_of, rules_of
from games.models import Category, Game, Kind, Seat
from games.referee import Entry
from games.shuffle import shuffled_pack

MOST_MOVES = MAX_MOVES // 2
"""Leaves room for an automatic finish, so that every game's record can be read again."""
DOUBLE_CLICK = timedelta(seconds=10)


class Unconfirmed(Refused):
    """The undo would make the game assisted, and the player has not yet agreed to that."""


def open_games(player: User) -> QuerySet[Game]:
    games = Game.objects.filter(kind=Kind.KLONDIKE, seats__user=player, ended_at=None)
    return games.order_by("-moved_at")


def dealing_to(player: User) -> AbstractContextManager[None]:
    """A transaction that sees every earlier deal to this player, even one of a moment ago."""
    return store.one_at_a_time(f"dealing to {player.pk}")


def deal(
    player: User, rules: Rules, pack: Cards | None = None, category: str = Category.KNOWN
) -> Game:
    """Start a game on this pack, or with none on a fresh shuffle."""
    throttle.spend("new_game", player.pk)
    if pack is None:
        pack, category = shuffled_pack(), Category.RANDOM
    unranked = ranking.why_unranked(player, rules, category)
    # A daily deal's cards keep its seal, however they come to be dealt again.
    daily = Daily.objects.filter(pack=write_cards(pack)).first()
    with dealing_to(player):
        if not unranked and category != Category.DAILY:
            # An attempt counts once its cards are shown: a bad deal cannot be walked away from.
            attempts = open_games(player).filter(preset=rules.preset, unranked="")
            for attempt in attempts.exclude(category=Category.DAILY):
                give_up(player, attempt)
        return store.create(
            REFEREE,
            rules=asdict(rules),
            preset=rules.preset,
            opening={"pack": write_cards(pack)},
            seats=[Seat(number=0, user=player)],
            unranked=unranked,
            category=category,
            day=daily.day if daily else None,
        )


def deal_new(player: User, rules: Rules, kind: str) -> Game:
    """A winnable deal of the grade `kind`, or a random one if that is asked or none is ready."""
    return deal(player, rules, *_find_deal(player, rules, kind))


def deal_record(player: User, record: Record) -> Game:
    """Take a record up from its last position. It must have been checked by replaying it."""
    with store.writing():
        game = deal(player, record.rules, record.pack)
        _play_all(game, 0, [Entry(0, str(parse_move(move))) for move in record.moves])
    return game


def deal_another(player: User | None, game: Game, kind: str) -> Game:
    """Give a game up for a new deal under its rules. A daily attempt is left to be resumed."""
    seat = store.require_seat(game, player)
    found = _find_deal(seat.player, rules_of(game), kind)
    with dealing_to(seat.player):
        twin = _just_dealt(seat.player, game).filter(category=kind, version=0)
        new = twin.first() or deal(seat.player, rules_of(game), *found)
        if game.category != Category.DAILY:
            give_up(player, game)
    return new


def restart(player: User | None, game: Game, after_moves: int = 0) -> Game:
    """Give a game up for an unranked one on the same cards, with its first moves made."""
    seat = store.require_seat(game, player)
    state = REFEREE.load(game)
    # The winning move is left to the player, or the new game would be born won.
    moves = state.line().moves[: -1 if state.is_won else None][:after_moves]
    record = Record(rules_of(game), pack_of(game), tuple(map(str, moves)))
    with dealing_to(seat.player):
        give_up(player, game)
        twin = _just_dealt(seat.player, game).filter(opening=game.opening, version=len(moves))
        return twin.first() or deal_record(seat.player, record)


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
    return store.play(REFEREE, game, version, entry, _automatic_moves if follows else None)


def go_back(
    player: User | None, game: Game, version: int, moves: int, agrees: bool = False
) -> store.Played[Klondike]:
    """Undo so many moves. `agrees` says that the player will have the game marked as assisted."""
    seat = _allow_moves(player, game, version, moves)
    state = REFEREE.load(game)
    is_live = version == game.version and not game.is_over
    peeks = is_live and ranking.is_peeking(state.rules, state.done.last(moves))
    if peeks and ranking.has_a_clean_win_at_stake(game) and not agrees:
        raise Unconfirmed(_("That undo would mark this game as assisted."))
    undos = [Entry(seat.number, Action.UNDO.value)] * moves
    if not peeks or game.assisted:
        return _play_all(game, version, undos)
    with store.writing():
        played = _play_all(game, version, undos)
        store.mark_assisted(game)
    return played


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
    entry = Entry(store.require_seat(game, player).number, GIVE_UP)
    while not game.is_over:
        try:
            store.play(REFEREE, game, game.version, entry)
        except store.Stale:
            game.refresh_from_db()


def run_out_of_time(game: Game) -> None:
    """End a game whose deadline has come, unless a move has just set it a new one."""
    with suppress(store.Stale):
        store.play(REFEREE, game, game.version, Entry(None, GIVE_UP))


def _find_deal(player: User, rules: Rules, kind: str) -> tuple[Cards | None, str]:
    throttle.spend("winnable_deal", player.pk)
    found = None if kind == Category.RANDOM else pool.take(rules, Grade(kind))
    return found or (None, Category.RANDOM)


def _just_dealt(player: User, after: Game) -> QuerySet[Game]:
    """What the first half of a double click may have dealt already."""
    since = timezone.now() - DOUBLE_CLICK
    return open_games(player).filter(pk__gt=after.pk, rules=after.rules, started_at__gt=since)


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
    if game.due_at and game.due_at <= timezone.now():
        run_out_of_time(game)
        raise store.Illegal(_("Time ran out before this game was finished."))
    if version == game.version and version + count > MOST_MOVES and not game.is_over:
        why = _("A game can have at most %(most)s moves. Restart this one, or deal another.")
        raise store.Illegal(why % {"most": MOST_MOVES})
    return seat


def _automatic_moves(state: Klondike) -> list[Entry]:
    moves = finishing_line(state) or ([safe] if (safe := safe_move(state)) else [])
    return [Entry(None, str(move)) for move in moves]
