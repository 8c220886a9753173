"""The one write path. People, bots and the clock all move a game through `play`."""

import logging
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from functools import partial, reduce
from typing import Any, Generic, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.current_player import hold_players
from accounts.models import User
from accounts.refusals import NotAllowed, Refused
from games import clock, endings, measures, seals
from games.endings import How
from games.engine.fields import Json
from games.engine.illegal import IllegalMove
from games.models import Category, Game, Kind, Result, Seat, Unranked, seats_of
from games.move_sql import only_a_move, write_move
from games.referee import Entry, Outcome, Referee, State
from games.transactions import after_commit, hold_each, share
from games.transactions import one_at_a_time as one_at_a_time
from games.transactions import writing as writing

FollowUp = Callable[[State], Sequence[Entry]]
"""Gives the entries that follow at once from a state. It is asked until it gives none."""

RESULTS = "results"
"""Endings share this lock. Whoever takes it alone may change anyone's results or standings."""

catching_up: list[Callable[[float], bool]] = []
"""Each works off what a correction left it to do. See `catch_up`."""


logger = logging.getLogger(__name__)


class Stale(Refused):
    """The move was chosen on a board that has since changed."""


class Repeated(Stale):
    """This very move was already made: a double click, or a retry whose answer was lost."""


class Illegal(Refused):
    status = 422


class Seated(NamedTuple):
    player: User
    number: int


class Played(NamedTuple, Generic[State]):
    state: State
    entries: Sequence[Entry]


def create(
    referee: Referee[State],
    *,
    rules: Json,
    preset: str,
    opening: Json,
    seats: Sequence[Seat],
    unranked: str = "",
    category: str = Category.RANDOM,
    day: date | None = None,
) -> Game:
    """Store a new game, and its as yet unsaved seats."""
    game = Game(
        rules=rules, preset=preset, opening=opening, unranked=unranked, category=category, day=day
    )
    if day:
        game.seal = seals.place_for_the_day(opening.get("pack", ""), day)
    return add(set_up(referee, game), seats)


def set_up(referee: Referee[State], game: Game) -> Game:
    """Make an unsaved game ready to `add`. This may take a while, and needs no transaction."""
    game.kind, game.rules_version = referee.kind, referee.rules_version
    state = referee.start(game)
    game.snapshot = referee.dump(state)
    game.due_at = _due_at(referee, game, state, game.started_at)
    return game


def add(game: Game, seats: Sequence[Seat]) -> Game:
    with writing():
        hold_players({seat.user_id for seat in seats if seat.user_id})
        game.save()
        for seat in seats:
            seat.game = game
        Seat.objects.bulk_create(seats)
        if game.due_at:
            transaction.on_commit(partial(clock.wake_for_a_game, game.due_at))
    return game


def seat_of(game: Game, user: User | None) -> int | None:
    if user is None:
        return None
    mine = (seat.number for seat in game.seating if seat.user_id == user.pk)
    return next(mine, None)


def require_seat(game: Game, user: User | None) -> Seated:
    seat = seat_of(game, user)
    if seat is None or user is None or not user.is_active:
        raise NotAllowed(_("Only this game’s players can move in it."))
    game.require_known_rules()
    return Seated(user, seat)


@measures.timed_move
def play(
    referee: Referee[State],
    game: Game,
    version: int,
    entry: Entry,
    then: FollowUp[State] | None = None,
) -> Played[State]:
    """Make one move, and whatever follows at once, or raise `Stale` or `Illegal`.

    `game` is brought up to date if the move is made, and left as it was if not.
    """
    if version != game.version:
        raise _stale(game, version, entry)
    try:
        state = referee.apply(referee.load(game), entry)
        entries = [entry]
        while then and (more := then(state)):
            state = reduce(referee.apply, more, state)
            entries += more
    except IllegalMove as error:
        raise Illegal(error.describe(_)) from error
    _commit(referee, game, state, entries)
    return Played(state, entries)


def reschedule(game: Game, seconds: float | None) -> bool:
    """Move a game's deadline, unless someone else has moved it or the game since it was read."""
    due_at = None if seconds is None else timezone.now() + timedelta(seconds=seconds)
    with writing():
        is_ours = bool(_as_read(game).filter(due_at=game.due_at).update(due_at=due_at))
    if is_ours:
        game.due_at = due_at
    return is_ours


def abandon(game: Game) -> None:
    """End a game with no result, or if it has ended, stop its clock."""
    game.require_known_rules()
    with writing():
        row = Game.objects.filter(pk=game.pk)
        if row.filter(ended_at=None).update(due_at=None, ended_at=timezone.now()):
            endings.of_games.tell(game.pk, How.ABANDONED)
        else:
            row.update(due_at=None)


def set_void(game_id: int, voided: bool, wait: bool = True) -> list[Result]:
    """Strike a game from the record, or put it back. Gives the results that were changed.

    All of a game's results go together, since nobody can lose a game that nobody won.
    Without `wait`, what is counted from them may lag until `catch_up`.
    """
    with one_at_a_time(RESULTS):
        changing = Result.objects.filter(game=game_id).exclude(voided=voided)
        if results := list(changing):
            changing.update(voided=voided)
            endings.of_games.tell(game_id, How.VOIDED if voided else How.RESTORED)
    if results and wait:
        catch_up()
    return results


def catch_up(seconds: float = math.inf) -> bool:
    """Count what corrections have changed. False if time ran out, and the server does the rest."""
    unfinished = [work for work in catching_up if not work(seconds)]
    return not unfinished


@contextmanager
def ending_for(user_ids: Iterable[int | None]) -> Iterator[None]:
    """A transaction that may end a game of these players, beside those of other players.

    So each player's results are counted in the order of their ids, as a rebuild counts them.
    """
    with writing():
        share(RESULTS)
        hold_each(f"player {user_id}" for user_id in user_ids if user_id)
        yield


def mark_assisted(game: Game) -> None:
    with writing():
        Game.objects.filter(pk=game.pk, ended_at=None).update(assisted=True)
    game.assisted = True


def mark_won_before(game: Game) -> None:
    with writing():
        Game.objects.filter(pk=game.pk).update(unranked=Unranked.WON_BEFORE)
    game.unranked = Unranked.WON_BEFORE


def mark_known(game: Game) -> None:
    """Its player turns out to have another game on these cards, which is the one that counts."""
    with one_at_a_time(RESULTS):
        Game.objects.filter(pk=game.pk).update(category=Category.KNOWN, due_at=None)
        game.results.update(category=Category.KNOWN)


def replay_log(referee: Referee[State], game: Game) -> State:
    """The state that the log gives, which the snapshot must equal."""
    return reduce(referee.apply, log_of(game), referee.start(game))


def mend_snapshot(referee: Referee[State], game: Game, state: State) -> bool:
    """Store the state that the log gives, unless the game has moved since it was read."""
    with writing():
        return bool(_as_read(game).update(snapshot=referee.dump(state)))


def log_of(game: Game) -> list[Entry]:
    """Secret while the game goes on: it may hold the order of a pack."""
    return [Entry(*row) for row in game.log.values_list("seat", "text")]


def hand_over_games(guest_id: int, account_id: int) -> None:
    """A guest's games were stored as unranked, so they arrive as history only."""
    with one_at_a_time(RESULTS):
        Seat.objects.filter(user=guest_id).update(user=account_id)
        Result.objects.filter(user=guest_id).update(user=account_id)


def _commit(referee: Referee[State], game: Game, state: State, entries: list[Entry]) -> None:
    now = timezone.now()
    outcomes = referee.outcomes(game, state)
    changes: dict[str, Any] = {
        "snapshot": referee.dump(state),
        "version": game.version + len(entries),
        "moved_at": now,
        "due_at": _due_at(referee, game, state, now),
        "ended_at": now if outcomes else None,
    }
    with ending_for(_counted_in(game)) if outcomes else only_a_move():
        is_made = write_move(game, entries, **changes)
        if is_made and outcomes:
            if referee.leaves_results(game):
                Result.objects.bulk_create(_results(game, outcomes, now))
            endings.of_games.tell(game.pk, How.PLAYED)
    if not is_made:
        raise _stale(game, game.version, entries[0])
    for name, value in changes.items():
        setattr(game, name, value)
    _announce(referee, game, state)
    if game.due_at:
        transaction.on_commit(partial(clock.wake_for_a_game, game.due_at))


def _counted_in(game: Game) -> Iterator[int | None]:
    """Not read until `RESULTS` is shared, after which no seat changes hands."""
    # A lane counts for nobody, and its race will hold all the racers at once.
    if (game.kind, game.category) != (Kind.KLONDIKE, Category.RACE):
        yield from (seat.user_id for seat in seats_of(game.pk))


def _announce(referee: Referee[State], game: Game, state: State) -> None:
    """The move is made, even if nobody can be told."""
    try:
        announcements = referee.announcements(game, state)
    except Exception:
        logger.exception("Could not announce a move in %s", game.public_id)
        return

    def announce() -> None:
        for announcement in announcements:
            announcement()

    after_commit(announce)


def _as_read(game: Game) -> QuerySet[Game]:
    return Game.objects.filter(pk=game.pk, version=game.version)


def _due_at(referee: Referee[State], game: Game, state: State, now: datetime) -> datetime | None:
    pause = referee.pause(game, state)
    return None if pause is None else now + timedelta(seconds=pause)


def _results(game: Game, outcomes: Mapping[int, Outcome], now: datetime) -> list[Result]:
    return [
        Result(
            game=game,
            seat=seat.number,
            user_id=seat.user_id,
            # A player who was deleted in mid-game counts as someone never seen before.
            entrant=seat.user_id or -seat.pk,
            kind=game.kind,
            preset=game.preset,
            category=game.category,
            day=game.day,
            ranked=not game.unranked,
            assisted=game.assisted,
            duration=game.time_at(now),
            ended_at=now,
            **vars(outcomes[seat.number]),
        )
        # Read afresh: a guest may have logged in since the game was loaded.
        for seat in seats_of(game.pk)
        if not seat.bot
    ]


def _stale(game: Game, version: int, entry: Entry) -> Stale:
    if game.log.filter(number=version + 1, seat=entry.seat, text=entry.text).exists():
        return Repeated(_("That move was already made."))
    return Stale(_("The game had moved on, so that move was not made. This is how it stands now."))
