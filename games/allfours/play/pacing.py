"""How long a table waits before the server moves it on."""

from django.conf import settings
from django.utils import timezone

from games.allfours.play import guided_hand
from games.allfours.play.match_length import MatchLength
from games.allfours.play.state import Sitting
from games.engine.allfours.counting import jack_or_hang_jack
from games.engine.allfours.sight import Sight
from games.engine.allfours.state import AllFours, Phase
from games.engine.allfours.story import Happening
from games.models import Game

# Seconds for everyone to take in what just happened.
_TABLE_PAUSES = {Phase.RUN: 1.8, Phase.GATHER: 1.4, Phase.COUNT: 1.2, Phase.DEAL: 3.2}
_BOT_PAUSES = {Phase.BEG: 2.0, Phase.ANSWER: 1.6, Phase.PLAY: 0.8}
_HANG_JACK = 2.6
_BETWEEN_GAMES = 12.0
_WITH_NOBODY_THERE = 0.5

ABSENCE_CHECK = 30
"""Seconds between looks for the absent, at a reserved table with no clock."""


def pause(game: Game, sitting: Sitting) -> float | None:
    play = sitting.play
    if sitting.conceded_by is not None:
        return None
    # A new game is dealt at once by whoever starts it.
    if not play.deals or is_stopped(game, sitting) or guided_hand.waits(game.table, play):
        return None
    if sitting.keeps_deadline and game.due_at:
        return (game.due_at - timezone.now()).total_seconds()
    if waits_for_a_person(game, sitting):
        return game.table.turn_seconds or (ABSENCE_CHECK if game.table.reserved else None)
    if play.is_over:
        winners = [*(line.winner for line in game.table.scoresheet), play.winner or 0]
        is_last = MatchLength(game.table.best_of, game.table.plays_all).is_over(winners)
        return None if is_last else _BETWEEN_GAMES * float(settings.PACE)
    if is_deserted(game, sitting):
        return _WITH_NOBODY_THERE * float(settings.PACE)
    if jack_is_hanged(play):
        return _HANG_JACK * float(settings.PACE)
    pauses = _TABLE_PAUSES if play.turn is None else _BOT_PAUSES
    return pauses[play.phase] * float(settings.PACE)


def waits_for_a_person(game: Game, sitting: Sitting) -> bool:
    turn = sitting.play.turn
    return not (turn is None or turn in sitting.attendance.gone or game.seating[turn].bot)


def jack_is_hanged(play: AllFours | Sight) -> bool:
    """Whether the trick on the table has just hanged the jack."""
    if not (play.phase is Phase.GATHER and play.trick and play.trumps):
        return False
    point = jack_or_hang_jack(play.trick, play.trumps)
    return point is not None and point.what is Happening.HANG_JACK


def is_stopped(game: Game, sitting: Sitting) -> bool:
    """A deserted game waits for its people, unless it is reserved: others need its result."""
    return is_deserted(game, sitting) and not game.table.reserved


def is_deserted(game: Game, sitting: Sitting) -> bool:
    """All the table's people have left in mid-game."""
    gone = () if sitting.play.is_over else sitting.attendance.gone
    return bool(gone) and all(seat.bot or seat.number in gone for seat in game.seating)
