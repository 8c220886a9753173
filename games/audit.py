"""Checks that a game's snapshot is what its log gives."""

from functools import reduce
from typing import NamedTuple

from games import store
from games.models import Game
from games.referee import Referee, State


class Fault(NamedTuple):
    """It never names a card: the game may still be going on."""

    what: str
    is_repaired: bool = False

    def __str__(self) -> str:
        return f"{self.what} (repaired)" if self.is_repaired else self.what


def check(referee: Referee[State], pk: int, repair: bool = False) -> Fault | None:
    try:
        game = Game.objects.filter(pk=pk).first()
    except ValueError:
        return Fault("its row cannot be read")
    if game is None:
        return None
    if not game.has_known_rules:
        return Fault(
            f"its rules are version {game.rules_version}, and this release knows only up to "
            f"{referee.rules_version}: update the site"
        )
    log = store.log_of(game)
    # A longer log is no fault if a move has been made since the row was read.
    if len(log) != game.version and Game.objects.filter(pk=pk, version=game.version).exists():
        return Fault(f"its log has {len(log)} entries, and should have {game.version}")
    try:
        state = reduce(referee.apply, log[: game.version], referee.start(game))
    except Exception as error:
        return Fault(f"its log cannot be played ({type(error).__name__})")
    if referee.dump(state) == game.snapshot:
        return None
    is_repaired = repair and store.mend_snapshot(referee, game, state)
    return Fault("its snapshot differs from its log", is_repaired)
