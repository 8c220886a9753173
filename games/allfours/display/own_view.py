"""What one seat sees that the others do not. It is the only way from a game to a board's hand."""

from time import time
from typing import NamedTuple

from games.allfours.display.result_sheet import Ending, ending_for
from games.allfours.models import Table
from games.allfours.play import guided_hand
from games.allfours.play.outcomes import faces_experts, is_unaided
from games.allfours.play.state import Sitting
from games.allfours.talk import phrases
from games.engine.allfours.sight import Sight, sight_of
from games.models import Game


class Hint(NamedTuple):
    is_coming: bool
    move: str
    """Empty if the coach has not answered."""
    reason: str


class Coaching(NamedTuple):
    is_taught: bool
    goes_on: bool
    """The lesson waits for its reader."""
    hint: Hint | None
    hint_costs: bool
    """A hint would keep a win off the experts' board."""


class OwnView(NamedTuple):
    """Frozen, and in no language yet. An onlooker has one too, with no seat in its sight."""

    sight: Sight
    voice: phrases.Voice
    coaching: Coaching | None
    ending: Ending | None


def own_view_of(table: Table, game: Game, sitting: Sitting, seat: int | None) -> OwnView:
    sight = sight_of(sitting.play, seat)
    return OwnView(
        sight,
        phrases.voice_at(table, sight.phase, seat is not None),
        _coaching(table, game, sitting, seat) if table.practice and seat is not None else None,
        ending_for(table, game, sitting, seat) if sitting.play.is_over else None,
    )


def _coaching(table: Table, game: Game, sitting: Sitting, seat: int) -> Coaching:
    asked = table.hint
    hint = Hint(asked.get("due", 0) > time(), asked.get("move", ""), asked.get("reason", ""))
    return Coaching(
        is_taught=guided_hand.is_teaching(table, sitting.play),
        goes_on=guided_hand.waits(table, sitting.play),
        hint=hint if asked.get("version") == game.version else None,
        hint_costs=is_unaided(game, sitting) and faces_experts(game, seat),
    )
