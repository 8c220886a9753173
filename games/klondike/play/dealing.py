"""Every way to begin a game of Klondike."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import throttle
from accounts.current_player import hold_players
from accounts.models import User
from accounts.refusals import Refused
from games import seals, store
from games.ai.klondike.grading import Grade
from games.engine.cards import Cards, write_cards
from games.engine.fields import Json
from games.engine.klondike.record import Record
from games.engine.klondike.rules import Rules
from games.klondike.deals import pool
from games.klondike.deals.opening import Opening, standing_moves
from games.klondike.models import Daily
from games.klondike.play import ranking
from games.klondike.play.moving import charge_for, give_up
from games.klondike.play.referee import REFEREE, opening_of, rules_of
from games.models import Category, Game, Kind, Seat, Unranked, from_the_future
from games.shuffle import shuffled_pack

DOUBLE_CLICK = timedelta(seconds=10)

Agreed = Collection[str] | None
"""The public ids of the games that a player has agreed to lose. None agrees to any."""


class WouldLose(Refused):
    """Dealing would make a loss of `game`, and the player has not yet agreed to that."""

    def __init__(self, game: Game) -> None:
        super().__init__(_("That would give up a game that you are still playing."))
        self.game = game


def open_games(player: User) -> QuerySet[Game]:
    games = Game.objects.filter(kind=Kind.KLONDIKE, seats__user=player, ended_at=None)
    return games.exclude(from_the_future()).order_by("-moved_at")


def open_attempts(player: User, rules: Rules) -> QuerySet[Game]:
    """What a new ranked deal under these rules would make a loss of."""
    attempts = open_games(player).filter(preset=rules.preset, unranked="")
    return attempts.exclude(category=Category.DAILY)


@contextmanager
def dealing_to(player: User) -> Iterator[None]:
    """A transaction that sees every earlier deal to this player, even one of a moment ago."""
    with store.one_at_a_time(f"dealing to {player.pk}"):
        hold_players([player.pk])
        yield


def deal(
    player: User,
    rules: Rules,
    pack: Cards | None = None,
    category: str = Category.KNOWN,
    casual: bool = False,
) -> Game:
    """Start a game on this pack, or with none on a fresh shuffle."""
    if pack is None:
        pack, category = shuffled_pack(), Category.RANDOM
    game = _set_up(player, rules, Opening(pack), category, casual)
    with dealing_to(player):
        if not game.unranked and category != Category.DAILY:
            # An attempt counts once its cards are shown: a bad deal cannot be walked away from.
            for attempt in open_attempts(player, rules):
                give_up(player, attempt)
        return store.add(game, [Seat(number=0, user=player)])


def deal_new(
    player: User, rules: Rules, kind: str, agreed: Agreed = None, casual: bool = False
) -> Game:
    """A winnable deal of the grade `kind`, or a random one if that is asked or none is ready."""
    if agreed is None:
        return deal(player, rules, *_find_deal(player, rules, kind), casual)
    return _deal_once(player, rules, kind, agreed, casual)


def deal_record(player: User, record: Record) -> Game:
    """Open a record at its deal, with its moves on offer. An import counts for nothing."""
    charge_for(player, len(record.moves))
    opening = Opening(record.pack, offered=standing_moves(record.replay()))
    game = _set_up(player, record.rules, opening)
    game.unranked = Unranked.IMPORTED
    return _add_once(player, game)


def deal_known(player: User, rules: Rules, pack: Cards) -> Game:
    """An unranked game on cards that the site has dealt before, such as a past daily's."""
    return _add_once(player, _set_up(player, rules, Opening(pack)))


def deal_another(
    player: User | None, game: Game, kind: str, agreed: Agreed = None, casual: bool = False
) -> Game:
    """Give a game up for a new deal under its rules. A daily attempt is left to be resumed."""
    seat = store.require_seat(game, player)
    _ask_about_a_challenge(game, agreed)
    agreed = None if agreed is None else {*agreed, game.public_id}
    return _deal_once(seat.player, rules_of(game), kind, agreed, casual, game)


def restart(player: User | None, game: Game, after_moves: int = 0, agreed: Agreed = None) -> Game:
    """Give a game up for an unranked one on the same cards, with its first moves made.

    With those moves come the game's time and its assisted mark. If the player has won these
    cards already, playing on counts for nothing.
    """
    seat = store.require_seat(game, player)
    seals.require_open(game, seals.Use.RESTART)
    _ask_about_a_challenge(game, agreed)
    opening = _opening_after(seat.player, game, after_moves)
    new = _set_up(seat.player, rules_of(game), opening)
    if game.is_imported:
        new.unranked = Unranked.IMPORTED
    elif opening.made and (
        game.counts_for_nothing or ranking.has_won(seat.player.pk, opening.pack)
    ):
        new.unranked = Unranked.WON_BEFORE
    if opening.made:
        new.assisted, new.time_before = game.assisted, game.elapsed
    with dealing_to(seat.player):
        give_up(player, game)
        return _add_once(seat.player, new, game)


def _find_deal(player: User, rules: Rules, kind: str) -> tuple[Cards | None, str]:
    throttle.spend("winnable_deal", player.pk)
    found = None if kind == Category.RANDOM else pool.take(rules, Grade(kind))
    return found or (None, Category.RANDOM)


def _deal_once(
    player: User, rules: Rules, kind: str, agreed: Agreed, casual: bool, after: Game | None = None
) -> Game:
    unranked = ranking.why_unranked(player, rules, kind, casual)
    twins = _just_dealt(player, asdict(rules), after).filter(unranked=unranked)
    at_risk = Game.objects.none() if unranked else open_attempts(player, rules)
    # Asked here too, so that a question uses up no deal from the pool.
    _ask_about(at_risk.exclude(pk__in=twins), agreed)
    pack, category = _find_deal(player, rules, kind)
    with dealing_to(player):
        game = twins.filter(category__in=(kind, category)).first()
        if game is None:
            _ask_about(at_risk, agreed)
            game = deal(player, rules, pack, category, casual)
        if after and after.category != Category.DAILY:
            give_up(player, after)
    return game


def _ask_about(games: Iterable[Game], agreed: Agreed) -> None:
    for game in games:
        if agreed is not None and game.public_id not in agreed:
            raise WouldLose(game)


def _ask_about_a_challenge(game: Game, agreed: Agreed) -> None:
    if not game.is_over and ranking.answers_a_challenge(game):
        _ask_about([game], agreed)


def _opening_after(player: User, game: Game, moves: int) -> Opening:
    """An imported record stays on offer, unless those moves leave its line."""
    pack, made_before, offered = opening_of(game)
    record = made_before + offered if game.is_imported else ()
    state = REFEREE.load(game)
    charge_for(player, max(len(record), state.moves if moves else 0))
    # The winning move is left to the player, or the new game would be born won.
    made = standing_moves(state)[: -1 if state.is_won else None][:moves] if moves else ()
    return Opening(pack, made, record[len(made) :] if record[: len(made)] == made else ())


def _set_up(
    player: User,
    rules: Rules,
    opening: Opening,
    category: str = Category.KNOWN,
    casual: bool = False,
) -> Game:
    """An unsaved game. Its opening's moves are played here: with any, call this under no lock."""
    throttle.spend("new_game", player.pk)
    unranked = ranking.why_unranked(player, rules, category, casual)
    cards = write_cards(opening.pack)
    daily = Daily.objects.filter(pack=cards).first()
    game = Game(
        rules=asdict(rules),
        preset=rules.preset,
        opening=opening.to_json(),
        unranked=unranked,
        category=category,
        day=daily.day if daily else None,
        seal=seals.seal_on(cards),
    )
    return store.set_up(REFEREE, game)


def _add_once(player: User, game: Game, after: Game | None = None) -> Game:
    twins = _just_dealt(player, game.rules, after).filter(
        opening=game.opening,
        category=game.category,
        unranked=game.unranked,
        answered_challenges=None,
    )
    with dealing_to(player):
        return twins.first() or store.add(game, [Seat(number=0, user=player)])


def _just_dealt(player: User, rules: Json, after: Game | None) -> QuerySet[Game]:
    """What the first half of a double click may have dealt already."""
    since = timezone.now() - DOUBLE_CLICK
    unplayed = open_games(player).filter(rules=rules, version=0, started_at__gt=since)
    return unplayed.filter(pk__gt=after.pk) if after else unplayed
