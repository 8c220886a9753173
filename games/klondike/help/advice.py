"""The solver's help in a game that is being played: a winning move, and "can I still win?"."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refused
from games import seals, store
from games.ai.klondike.solver import Verdict
from games.engine.klondike.game import Klondike
from games.engine.klondike.moves import Move
from games.klondike.display import instructions
from games.klondike.help.lines import remembered_line
from games.klondike.play import ranking
from games.klondike.play.referee import REFEREE
from games.klondike.solving import solver_cache
from games.models import Game

QUESTIONS = ("hint", "check")


def accept_help(player: User | None, game: Game) -> None:
    """The player has been told that help marks the game as assisted, and agreed."""
    _require_allowed(player, game)
    store.mark_assisted(game)


def advise(player: User | None, game: Game, question: str) -> dict[str, Any]:
    """The answer so far. `kind` says which it is, and `is_working` that more is to come."""
    seat = _require_allowed(player, game)
    if ranking.has_a_clean_win_at_stake(game):
        return {"kind": "consent"}
    if not game.assisted:
        # A casual game asks nothing, but may yet become a challenge, which shows the mark.
        store.mark_assisted(game)
    state = REFEREE.load(game)
    found = solver_cache.ask(state.rules, state.position, seat.player.pk)
    if found is None:
        return {
            "kind": "thinking",
            "is_working": True,
            "is_first": not solver_cache.SOLVERS.has_answered,
        }
    if found.verdict is Verdict.WINNABLE:
        return _hint(state, found.moves) if question == "hint" else {"kind": "winnable"}
    return {"kind": found.verdict.value} | _way_back(state, seat.player)


def _require_allowed(player: User | None, game: Game) -> store.Seated:
    seat = store.require_seat(game, player)
    if game.is_over:
        raise Refused(_("This game is over."))
    seals.require_open(game, seals.Use.SOLVER)
    return seat


def _hint(state: Klondike, line: tuple[Move, ...]) -> dict[str, Any]:
    return {"kind": "hint", "move": str(line[0]), "label": instructions.for_line(state, line)}


def _way_back(state: Klondike, player: User) -> dict[str, Any]:
    positions = remembered_line(state).positions
    point = solver_cache.locate_loss(state.rules, positions, player.pk)
    if not point.is_final:
        return {"is_working": True, "percent": point.percent_done}
    if point.last_winnable is None:
        return {"never": point.first_lost == 0}
    return {"back": len(positions) - 1 - point.last_winnable}
