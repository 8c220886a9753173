"""What everyone at a table sees alike. It is worked out once for all their boards."""

from typing import NamedTuple

from django.utils.translation import get_language

from games.allfours import pacing, words
from games.allfours.models import Table
from games.allfours.scoresheet import match_at
from games.allfours.sitting import Sitting
from games.drawing import Context
from games.engine.allfours.counting import jack_or_hang_jack
from games.engine.allfours.dealing import kick_points
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import SEATS
from games.engine.allfours.sight import Sight, sight_of
from games.engine.allfours.state import Phase
from games.engine.allfours.story import COUNT, Happening
from games.engine.allfours.trick import Trick
from games.engine.cards import Card
from games.models import Game

# Enough for High, Low, Jack, Game and the win, or for all that happens between two polls.
_LATEST_EVENTS = 5


class Place(NamedTuple):
    number: int
    name: str
    bot: object
    is_gone: bool
    is_dealer: bool
    has_turn: bool
    held: int
    card: Card | None
    led: bool
    is_winning: bool
    says: object


class Scene:
    """Its cards come only from an onlooker's sight. The rest of a sitting is public."""

    def __init__(self, table: Table, game: Game, sitting: Sitting) -> None:
        sight = sight_of(sitting.play, None)
        self.table, self.game, self.language = table, game, get_language()
        self.gone, self.fingerprint = sitting.attendance.gone, sitting.fingerprint
        self.is_stopped = pacing.is_deserted(game, sitting)
        self.names = tuple(map(words.name_at, game.seating))
        self.places = self._places(sight)
        self.match = match_at(table, sight) if table.best_of > 1 else None
        # Numbered so that a page can announce each once.
        self.news = list(enumerate(sight.story, 1000 * sight.deals))[-_LATEST_EVENTS:]
        self.points = tuple(event for _, event in self.news if event.what in COUNT)
        is_timed = bool(table.turn_seconds) and pacing.waits_for_a_person(game, sitting)
        self.context = about(table, sight.rules) | {
            "template": "allfours/board.jinja",
            "game_id": game.public_id,
            "version": game.version,
            "ranking": lambda: game.get_unranked_display(),
            "fingerprint": self.fingerprint,
            "due": int(game.due_at.timestamp() * 1000) if is_timed and game.due_at else None,
            "kicks": tuple((card, kick_points(sight.rules, card)) for card in sight.kicks),
            "points": self.points,
            "hanged": _jack_is_hanged(sight),
        }

    def _places(self, sight: Sight) -> list[Place]:
        trick = sight.trick or Trick(0)
        played = dict(trick.plays())
        winning = trick.winner(sight.trumps) if sight.trumps and trick.cards else None
        # What was said in making trumps stays up until the first card is led.
        story = () if played or sight.tricks else sight.story
        said = {e.seat: words.SAYINGS[e.what] for e in story if e.what in words.SAYINGS}
        return [
            Place(
                number=seat,
                name=self.names[seat],
                bot=words.LEVEL_NAMES.get(self.game.seating[seat].bot),
                is_gone=seat in self.gone,
                is_dealer=seat == sight.dealer,
                has_turn=seat == sight.turn,
                held=sight.held[seat],
                card=played.get(seat),
                led=seat == trick.leader,
                is_winning=seat == winning,
                says=said.get(seat),
            )
            for seat in SEATS
        ]


def about(table: Table, rules: Rules) -> Context:
    """What every kind of board says of its table."""
    return {
        "table": table,
        "id": table.public_id,
        "url": table.get_absolute_url(),
        "stamp": table.stamp,
        "name": words.name_of(rules),
        "rules": rules,
        "rule_lines": lambda: words.describe_rules(rules),
        "table_lines": lambda: words.describe_table(table),
    }


def _jack_is_hanged(sight: Sight) -> bool:
    """Whether the trick on the table has just hanged the jack."""
    if not (sight.phase is Phase.GATHER and sight.trick and sight.trumps):
        return False
    point = jack_or_hang_jack(sight.trick, sight.trumps)
    return point is not None and point.what is Happening.HANG_JACK
