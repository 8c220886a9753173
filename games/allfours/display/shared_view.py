"""What everyone at a table sees alike. It is worked out once for all their boards."""

from zlib import crc32

from django.utils.translation import get_language

from games.allfours.display import narration
from games.allfours.display.fragments import LastTrick, Place, Spot
from games.allfours.display.result_sheet import Ending
from games.allfours.models import Table
from games.allfours.play import outcomes, pacing
from games.allfours.play.state import Sitting
from games.allfours.table.scoresheet import match_at
from games.board_templates import Context
from games.engine.allfours.counting import jack_or_hang_jack
from games.engine.allfours.dealing import kick_points
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import SEATS
from games.engine.allfours.sight import Sight, sight_of
from games.engine.allfours.state import Phase
from games.engine.allfours.story import COUNT, Happening
from games.engine.allfours.trick import Trick
from games.models import Game

# Enough for High, Low, Jack, Game and the win, or for all that happens between two polls.
_LATEST_EVENTS = 5


class Scene:
    """Its cards come only from an onlooker's sight. The rest of a sitting is public."""

    def __init__(self, table: Table, game: Game, sitting: Sitting) -> None:
        sight = sight_of(sitting.play, None)
        self.table, self.game, self.language = table, game, get_language()
        self.gone, self.fingerprint = sitting.attendance.gone, sitting.fingerprint
        self.is_stopped = pacing.is_deserted(game, sitting)
        self.names = tuple(map(narration.name_at, game.seating))
        self.ending = Ending(table, game, sitting) if sitting.play.is_over else None
        self.is_unaided = outcomes.is_unaided(game, sitting)
        due = game.due_at if pacing.waits_for_a_person(game, sitting) else None
        self.places = _places(game, sight, self.gone, table.turn_seconds if due else 0)
        self.spots = _spots(sight)
        self.match = match_at(table, sight) if table.best_of > 1 else None
        # Numbered so that a page can announce each once.
        news = list(enumerate(sight.story, 1000 * sight.deals))[-_LATEST_EVENTS:]
        self.points = tuple(event for _, event in news if event.what in COUNT)
        last_trick = sight.tricks[-1] if sight.tricks else None
        self.context = about(table, sight.rules) | {
            "template": "allfours/display/board.jinja",
            "game_id": game.public_id,
            "version": game.version,
            "ranking": lambda: game.get_unranked_display(),
            "lost_its_rating": _has_lost_its_rating(table, game),
            "fingerprint": self.fingerprint,
            "language": self.language,
            "blanks": (*self.names, int(due.timestamp() * 1000) if due else ""),
            "news": news,
            "last_trick": LastTrick(self.names, last_trick, sight.trumps),
            "kicks": tuple((card, kick_points(sight.rules, card)) for card in sight.kicks),
            "points": self.points,
            "hanged": _jack_is_hanged(sight),
        }


def _places(game: Game, sight: Sight, gone: frozenset[int], clock: int) -> list[Place]:
    # What was said in making trumps stays up until the first card is led.
    story = () if sight.tricks or (sight.trick and sight.trick.cards) else sight.story
    said = {event.seat: event.what for event in story if event.what in narration.SAYINGS}
    return [
        Place(
            number=seat,
            bot=game.seating[seat].bot,
            is_gone=seat in gone,
            is_dealer=seat == sight.dealer,
            has_turn=seat == sight.turn,
            clock=clock if seat == sight.turn else 0,
            held=sight.held[seat],
            said=said.get(seat),
        )
        for seat in SEATS
    ]


def _spots(sight: Sight) -> list[Spot]:
    trick = sight.trick or Trick(0)
    played = dict(trick.plays())
    best = trick.winner(sight.trumps) if sight.trumps and trick.cards else None
    won = best if sight.phase is Phase.GATHER else None
    return [
        Spot(seat, played.get(seat), seat == trick.leader, seat == best, seat == won)
        for seat in SEATS
    ]


def about(table: Table, rules: Rules) -> Context:
    """What every kind of board says of its table."""
    return {
        "table": table,
        "id": table.public_id,
        "url": table.get_absolute_url(),
        "stamp": table.stamp,
        "options": _options_key(table),
        "name": narration.lazy_name_of(rules),
        "rules": rules,
        "rule_lines": lambda: narration.describe_rules(rules),
        "table_lines": lambda: narration.describe_table(table),
    }


def _options_key(table: Table) -> int:
    """Changes with the host's choices, so that a page knows when its sheets are out of date."""
    chosen = (table.best_of, table.turn_seconds, table.public, table.spectators, table.by_hand)
    return crc32(repr((*chosen, table.signs, *table.rules.values())).encode())


def _has_lost_its_rating(table: Table, game: Game) -> bool:
    """Four people meant to play a rated game, and it was dealt with a bot standing in."""
    return table.rated and bool(game.unranked) and not any(seat.bot for seat in game.seating)


def _jack_is_hanged(sight: Sight) -> bool:
    """Whether the trick on the table has just hanged the jack."""
    if not (sight.phase is Phase.GATHER and sight.trick and sight.trumps):
        return False
    point = jack_or_hang_jack(sight.trick, sight.trumps)
    return point is not None and point.what is Happening.HANG_JACK
