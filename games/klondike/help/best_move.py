"""Best move: the coach's choice. It sees no hidden card, but is help where people compete."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import NotAllowed, Refused, TooFast
from games import seals, store
from games.engine.klondike.recall import recall_of
from games.klondike.display import reasons
from games.klondike.help import free_hint
from games.klondike.play import ranking
from games.klondike.play.referee import REFEREE
from games.klondike.solving import coach_cache
from games.klondike.solving.solver_cache import SOLVERS
from games.models import Game
from games.workers import Busy

QUESTION = "best"


def accept_help(player: User | None, game: Game) -> None:
    _require_allowed(player, game)
    if ranking.has_a_clean_win_at_stake(game):
        store.mark_assisted(game)


def advise(player: User | None, game: Game) -> dict[str, Any]:
    """The answer so far, in the form of `advice.advise`. Failing that, a hint that says so."""
    seat = _require_allowed(player, game)
    if ranking.has_a_clean_win_at_stake(game):
        return {"kind": "consent"}
    known = recall_of(REFEREE.load(game))
    try:
        has_answered, found = coach_cache.ask(known, seat.player.pk)
    except (Busy, TooFast) as refusal:
        return free_hint.suggest(player, game) | {"instead": str(refusal)}
    if not has_answered:
        return {"kind": "thinking", "is_working": True, "is_first": not SOLVERS.has_answered}
    if found is None:
        return {"kind": "nothing-left"}
    return {
        "kind": "best",
        "move": str(found.move),
        "label": reasons.what_to_do(known, found),
        "why": reasons.why(found),
    }


def _require_allowed(player: User | None, game: Game) -> store.Seated:
    seat = store.require_seat(game, player)
    if game.is_over:
        raise Refused(_("This game is over."))
    if seals.forbids(game, seals.Use.SOLVER):
        raise NotAllowed(_("Best move stays out of this deal while others play it. Try Hint."))
    return seat
