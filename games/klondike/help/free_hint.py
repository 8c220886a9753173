"""The hint that any game may have: it knows no hidden card, and marks nothing."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refused
from games import store
from games.ai.klondike.hints import hints
from games.engine.klondike.recall import recall_of
from games.klondike.display import instructions
from games.klondike.play.referee import REFEREE
from games.models import Game


def suggest(player: User | None, game: Game, after: str = "") -> dict[str, Any]:
    """The best hint, or the one that follows the move `after`, going round."""
    store.require_seat(game, player)
    if game.is_over:
        raise Refused(_("This game is over."))
    known = recall_of(REFEREE.load(game))
    found = hints(known)
    if not found:
        return {"kind": "no-hint"}
    moves = [str(hint.move) for hint in found]
    index = (moves.index(after) + 1) % len(moves) if after in moves else 0
    return {
        "kind": "free",
        "move": moves[index],
        "label": instructions.for_hint(known.sight, found[index]),
        "number": index + 1,
        "count": len(found),
    }
