"""Turns a sight into what the board's template draws."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games import seals
from games.ai.klondike.dead_ends import no_moves_left
from games.board_templates import board_filter, draw
from games.engine.cards import Cards, Suit
from games.engine.klondike.aids import best_moves
from games.engine.klondike.game import Klondike
from games.engine.klondike.moves import Action, Transfer
from games.engine.klondike.play import Step
from games.engine.klondike.position import SUITS
from games.engine.klondike.sight import Sight, sight_of
from games.klondike.display import words
from games.klondike.play import lanes, ranking
from games.klondike.play.referee import opening_of
from games.models import Category, Game
from games.referee import Entry


class Button(NamedTuple):
    value: str
    label: str
    is_best: bool = False
    shows: str = ""
    """For undo and redo: the move that the page can show while it waits."""


class Pointed(NamedTuple):
    card: str = ""
    to: str = ""
    stock: bool = False


def board(
    game: Game, state: Klondike, is_player: bool, entries: Sequence[Entry] = ()
) -> dict[str, Any]:
    """`entries` are those that the request being answered has just added to the log."""
    sight = sight_of(state)
    undone = bool(entries) and entries[0].text == Action.UNDO
    steps = state.undone.last(1) if undone else state.done.last(len(entries))
    can_move = is_player and not sight.is_over
    turn = next((move for move in sight.legal if isinstance(move, Action)), None)
    is_stuck = can_move and no_moves_left(state)
    news = words.tell(sight, steps, undone) if steps else ""
    if news and sight.is_won and game.counts_for_nothing:
        news = _("Finished. All 52 cards are on the foundations.")
    return piles(sight, () if undone else steps) | {
        "id": game.public_id,
        "url": game.get_absolute_url(),
        "version": game.version,
        "elapsed": game.elapsed,
        "standing": words.standing(game),
        "is_ranked": not game.unranked,
        "is_sealed": game.is_sealed,
        "can_restart": not seals.forbids(game, seals.Use.RESTART),
        "is_daily": game.category == Category.DAILY,
        "race_id": lane.race if (lane := lanes.lane_of(game)) else "",
        "is_imported": game.is_imported,
        "on_offer": opening_of(game).left_on_offer(state) if can_move and game.is_imported else 0,
        "is_stuck": is_stuck,
        "name": words.name_of(sight.rules),
        "is_player": is_player,
        "stock_move": Button(turn.value, words.label(turn)) if turn and can_move else None,
        "buttons": _buttons(game, sight) if can_move else [],
        "can_finish": can_move and not any(column.down for column in sight.columns),
        "news": news + " " + _("No moves left.") if is_stuck else news,
    }


def pointing_at(move: str) -> Pointed:
    """What a page lights up by itself, where no script may be running to do it."""
    card, _arrow, to = move.partition(">")
    return Pointed(card, to) if to else Pointed(stock=bool(move))


def piles(sight: Sight, steps: Sequence[Step]) -> dict[str, Any]:
    """The cards alone, and the steps that have just brought them there."""
    return {
        "sight": sight,
        "pointed": Pointed(),
        "foundations": list(zip(SUITS, sight.foundations, strict=True)),
        "steps": " ".join(f"{step.source}:{step.move}" for step in steps),
    }


@board_filter
def foundation(suit: Suit, cards: Cards, pointed: Pointed) -> str:
    context = {"suit": suit, "cards": cards, "pointed": pointed}
    return draw("klondike/display/foundation.jinja", context)


def _buttons(game: Game, sight: Sight) -> list[Button]:
    best = best_moves(sight)
    buttons = [
        Button(str(move), words.label(move), move in best)
        for move in sight.legal
        if isinstance(move, Transfer)
    ]
    if sight.undo:
        peeks = ranking.is_peeking(sight.rules, [sight.undo])
        will_ask = peeks and ranking.has_a_clean_win_at_stake(game)
        shows = "" if will_ask else _backwards(sight, sight.undo)
        buttons.append(Button("undo", words.label(Action.UNDO), shows=shows))
    if sight.redo:
        buttons.append(Button("redo", words.label(Action.REDO), shows=str(sight.redo.move)))
    return buttons


def _backwards(sight: Sight, step: Step) -> str:
    if isinstance(step.move, Transfer):
        return f"{step.move.card}>{step.source}"
    if step.move is Action.DRAW:
        return f"{sight.waste_shown[-step.size :][0]}>{step.source}"
    return "draw"
