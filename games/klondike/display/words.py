"""Klondike's rules and moves as sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.formats import date_format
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
from games.models import Category, Game
from games.templatetags.cards import card_name, suit_name

PRESET_NAMES = {
    "relaxed-1": gettext_lazy("Draw 1, unlimited passes"),
    "relaxed-3": gettext_lazy("Draw 3, unlimited passes"),
    "classic-1": gettext_lazy("Draw 1, one pass"),
    "classic-3": gettext_lazy("Draw 3, three passes"),
}


class Standing(NamedTuple):
    verdict: str
    """Whether the game counts, and if not, why."""
    deal: str


def name_of(rules: Rules) -> str:
    return str(
        PRESET_NAMES.get(rules.preset) or _("Draw %(draw)s, custom rules") % {"draw": rules.draw}
    )


def standing(game: Game) -> Standing:
    deal = [name_of(Rules(**game.rules))]
    # "Deal seen before" would tell a player nothing that the verdict does not.
    if game.category not in (Category.KNOWN, Category.RACE) or _replays_a_daily(game):
        deal.append(deal_of(game))
    return Standing(_verdict(game), " · ".join(deal))


def _verdict(game: Game) -> str:
    if game.is_voided:
        return _("Voided by a moderator")
    if game.is_imported:
        return _("Imported: not in your statistics")
    if game.counts_for_nothing:
        return _("Already won: not in your statistics")
    if game.category == Category.RACE:
        return _("Race")
    if not game.unranked:
        return _("With help: a win is not ranked") if game.assisted else _("Ranked")
    if ranking.answers_a_challenge(game):
        return _("Challenge, with help") if game.assisted else _("Challenge")
    return _("Casual")


def deal_of(game: Game) -> str:
    """Where its cards came from."""
    if not (game.day and _replays_a_daily(game)):
        return game.get_category_display()
    day = {"day": date_format(game.day, "MONTH_DAY_FORMAT")}
    if game.started_at.date() == game.day:
        return _("Daily deal of %(day)s, replayed") % day
    return _("Daily deal of %(day)s, late") % day


def _replays_a_daily(game: Game) -> bool:
    return game.day is not None and game.category == Category.KNOWN and not game.is_imported


def given_up(game: Game) -> str:
    """What a player is told on leaving this game for another, if anything was at stake."""
    if not game.unranked:
        told = _("You left your ranked game (%(name)s), so it counts as a loss.")
        return told % {"name": name_of(Rules(**game.rules))}
    if ranking.answers_a_challenge(game):
        return _("You left your game in the challenge, so it shows as lost.")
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
        return _("You won. All 52 cards are on the foundations.")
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
