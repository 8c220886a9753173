"""Tells a player what to do, naming cards as they look: "Move the 7♥ onto the 8♠"."""

from collections.abc import Sequence

from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _

from games.ai.klondike.hints import Hint
from games.engine.cards import Card, Rank
from games.engine.klondike.game import Klondike
from games.engine.klondike.moves import Action, Move, Pile, Transfer
from games.engine.klondike.sight import Sight, sight_of

_SIGNS = dict(zip("SHCD", "♠♥♣♦", strict=True))


def short_name(card: Card) -> str:
    name = ("10" if card.rank is Rank.TEN else str(card)[0]) + _SIGNS[card.suit]
    # In a right-to-left sentence the suit would land before the rank.
    return (
        f"\N{LEFT-TO-RIGHT ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
        if get_language_bidi()
        else name
    )


def for_move(sight: Sight, move: Move) -> str:
    if not isinstance(move, Transfer):
        is_draw = move is Action.DRAW
        return _("Draw from the stock.") if is_draw else _("Go through the stock again.")
    return _by_place(
        sight,
        move,
        home=_("Move the %(card)s to its foundation."),
        onto=_("Move the %(card)s onto the %(base)s."),
        gap=_("Move the %(card)s to an empty column."),
    )


def for_hint(sight: Sight, hint: Hint) -> str:
    told = for_move(sight, hint.move)
    if hint.leads_to is None:
        return told
    why = _("That makes way for the %(card)s.") % {"card": short_name(hint.leads_to.card)}
    return f"{told} {why}"


def for_line(state: Klondike, line: Sequence[Move]) -> str:
    """A winning line's next step. If that is drawing, it names the hidden card to draw for."""
    sight = sight_of(state)
    turns = next(n for n, move in enumerate(line) if isinstance(move, Transfer))
    for move in line[:turns]:
        state = state.play(move)
    play = line[turns]
    if not (turns and isinstance(play, Transfer) and play.card in state.position.waste):
        return for_move(sight, line[0])
    return _by_place(
        sight,
        play,
        home=_("Draw until the %(card)s, then play it to its foundation."),
        onto=_("Draw until the %(card)s, then play it on the %(base)s."),
        gap=_("Draw until the %(card)s, then play it to an empty column."),
    )


def _by_place(sight: Sight, move: Transfer, home: str, onto: str, gap: str) -> str:
    names = {"card": short_name(move.card)}
    if move.to is Pile.FOUNDATION:
        return home % names
    up = sight.columns[int(move.to) - 1].up
    return onto % (names | {"base": short_name(up[-1])}) if up else gap % names
