"""Klondike's rules and moves as sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from games.board_templates import board_filter
from games.engine.cards import Suit
from games.engine.klondike.moves import Action, Move, Pile, Transfer
from games.engine.klondike.play import Step
from games.engine.klondike.rules import Rules
from games.engine.klondike.sight import Sight
from games.klondike.play import ranking
from games.models import Game
from games.templatetags.cards import card_name, suit_name

PRESET_NAMES = {
    "relaxed-1": gettext_lazy("Relaxed, draw 1"),
    "relaxed-3": gettext_lazy("Relaxed, draw 3"),
    "classic-1": gettext_lazy("Classic, draw 1"),
    "classic-3": gettext_lazy("Classic, draw 3"),
}


class Standing(NamedTuple):
    verdict: str
    """Whether the game counts, and if not, why."""
    deal: str


def name_of(rules: Rules) -> str:
    return str(PRESET_NAMES.get(rules.preset) or _("Custom, draw %(draw)s") % {"draw": rules.draw})


def standing(game: Game) -> Standing:
    verdicts = [game.get_unranked_display()] if game.unranked else []
    if game.assisted:
        verdicts.append(_("Assisted") if game.unranked else _("Assisted: no ranked win"))
    if game.is_voided:
        verdicts = [_("Voided by a moderator")]
    deal = [name_of(Rules(**game.rules)), game.get_category_display()]
    return Standing(" · ".join(verdicts) or _("Ranked"), " · ".join(deal))


def given_up(game: Game) -> str:
    """What a player is told on leaving this game for another, if anything was at stake."""
    if not game.unranked:
        told = _("Your ranked game (%(name)s) was given up, and counts as a loss.")
        return told % {"name": name_of(Rules(**game.rules))}
    if ranking.answers_a_challenge(game):
        return _("Your game in the challenge was given up, and shows as lost.")
    return ""


def label(move: Move) -> str:
    if isinstance(move, Transfer):
        details = {"card": card_name(move.card), "number": move.to}
        if move.to is Pile.FOUNDATION:
            return capfirst(_("%(card)s to its foundation") % details) or ""
        return capfirst(_("%(card)s to column %(number)s") % details) or ""
    return {
        Action.DRAW: pgettext("take cards from the stock", "Draw"),
        Action.RECYCLE: _("Turn the waste over"),
        Action.UNDO: _("Undo"),
        Action.REDO: _("Redo"),
    }[move]


@board_filter
def stock_label(cards: int) -> str:
    return ngettext("Stock, %(cards)s card", "Stock, %(cards)s cards", cards) % {"cards": cards}


@board_filter
def waste_label(cards: int) -> str:
    return ngettext("Waste, %(cards)s card", "Waste, %(cards)s cards", cards) % {"cards": cards}


@board_filter
def foundation_label(suit: Suit, cards: int) -> str:
    return ngettext(
        "Foundation of %(suit)s, %(cards)s card", "Foundation of %(suit)s, %(cards)s cards", cards
    ) % {"suit": suit_name(suit), "cards": cards}


@board_filter
def column_label(number: int, down: int, up: int) -> str:
    counts = {"number": number, "down": down, "up": up}
    return _("Column %(number)s, %(down)s face down, %(up)s face up") % counts


def tell(sight: Sight, steps: Sequence[Step], undone: bool) -> str:
    """What just happened, for someone who cannot see the board."""
    if sight.is_won:
        return _("You won. All 52 cards are home.")
    if undone:
        told = [_("Undone: %(move)s.") % {"move": label(step.move)} for step in steps]
    else:
        told = [_("%(move)s.") % {"move": label(step.move)} for step in steps]
        for source in dict.fromkeys(step.source for step in steps if step.turned_up):
            for card in sight.columns[int(source) - 1].up[:1]:
                told.append(_("Turned up the %(card)s.") % {"card": card_name(card)})
    if any(step.source in (Pile.STOCK, Pile.WASTE) for step in steps):
        if sight.waste_shown:
            told.append(_("Waste: %(card)s.") % {"card": card_name(sight.waste_shown[-1])})
        left = ngettext(
            "%(count)s card in the stock.", "%(count)s cards in the stock.", sight.stock
        )
        told.append(left % {"count": sight.stock})
    return " ".join(told)
