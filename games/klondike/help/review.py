"""A finished game, a move at a time, with the solver's and the coach's account of it."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.refusals import NotAllowed
from games import seals
from games.engine.klondike.game import Klondike, Line
from games.engine.klondike.sight import sight_of
from games.klondike.display import instructions, words
from games.klondike.display.board import piles, pointing_at
from games.klondike.help import luck
from games.klondike.help.lines import remembered_line
from games.klondike.play.referee import REFEREE
from games.klondike.solving import coach_cache, solver_cache
from games.models import Game


def line_of(game: Game) -> tuple[Klondike, Line]:
    """The game as it ended, and the moves that stood: those that were undone are left out."""
    if not game.is_over:
        raise NotAllowed(_("A review opens when the game is over."))
    seals.require_open(game, seals.Use.REVIEW)
    state = REFEREE.load(game)
    return state, remembered_line(state)


def labels(game: Game) -> list[str]:
    moves = line_of(game)[1].moves
    label_of = {move: words.label(move) for move in set(moves)}
    return [label_of[move] for move in moves]


def analysis(game: Game, who: object) -> dict[str, Any]:
    """What has been found so far. `story` is set once the solver and the coach have finished."""
    state, line = line_of(game)
    found = _hindsight(state, line, who)
    point = found["point"]
    if not found["story"]:
        return found | {"percent": point.percent_done // 4}
    judged, total = coach_cache.judgements(state.rules, line, who)
    if len(judged) < total:
        return found | {"story": "", "percent": 25 + 75 * len(judged) // total}
    losing = range(point.last_winnable, point.first_lost or 0) if "number" in found else range(0)
    return found | luck.account(state.rules, line, judged, losing)


def _hindsight(state: Klondike, line: Line, who: object) -> dict[str, Any]:
    point = solver_cache.locate_loss(state.rules, line.positions, who, solver_cache.REVIEWERS)
    safe, lost = point.last_winnable, point.first_lost
    found: dict[str, Any] = {"point": point, "last": len(line.moves), "story": ""}
    if not point.is_final:
        return found
    if state.is_won:
        return found | {"story": "won"}
    if safe is None:
        return found | {"story": "the-cards" if lost == 0 else "unsure"}
    if safe == len(line.moves):
        return found | {"story": "gave-up"}
    better = solver_cache.ask(state.rules, line.positions[safe], who, solver_cache.REVIEWERS)
    if better is None:
        return found
    return found | {
        "story": "thrown" if lost == safe + 1 else "range",
        "number": safe + 1,
        "mistake": words.label(line.moves[safe]),
        "better": instructions.for_line(Klondike(state.rules, line.positions[safe]), better.moves),
    }


def move_that_mattered(found: dict[str, Any]) -> int:
    """Where a review opens, given its `analysis`: where a lost game could last be won."""
    return (found["point"].last_winnable or 0) if found.get("story") not in (None, "", "won") else 0


def frame(game: Game, at: int, branch: int | None, who: object) -> dict[str, Any]:
    """The board after `at` moves. With `branch`, a winning line takes over at that move."""
    state, line = line_of(game)
    moves = list(line.moves)
    found = None
    if branch is not None:
        branch = min(branch, len(moves))
        found = solver_cache.ask(state.rules, line.positions[branch], who)
        if found and found.moves:
            moves[branch:] = found.moves
    at = min(at, len(moves))
    is_solvers = bool(found and found.moves)
    own_moves = min(at, branch or 0) if is_solvers else at
    # The last of the player's moves is played again, for the step that the page animates.
    start = max(0, own_moves - 1)
    shown = Klondike(state.rules, line.positions[start], moves=start)
    for move in moves[start:at]:
        shown = shown.play(move)
    steps = shown.done.last(1)
    next_move = str(moves[at]) if at < len(moves) else ""
    return piles(sight_of(shown), steps) | {
        "pointed": pointing_at(next_move),
        "at": at,
        "last": len(moves),
        "own_moves": own_moves,
        "branch": branch if is_solvers else None,
        "is_solvers_move": is_solvers and at > (branch or 0),
        "is_working": branch is not None and found is None,
        "played": words.label(moves[at - 1]) if at else "",
        "next_move": next_move,
    }
