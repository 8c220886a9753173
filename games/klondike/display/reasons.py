"""The coach's advice as what to do, and why. It is made from what the player knows."""

from django.utils.translation import gettext as _

from games.ai.klondike.coach.advice import Advice, Aim
from games.ai.klondike.coach.knowledge import Knowledge
from games.engine.klondike.game import Klondike
from games.engine.klondike.moves import Transfer
from games.engine.klondike.recall import Recall
from games.klondike.display import instructions


def what_to_do(known: Recall, advice: Advice) -> str:
    if not any(isinstance(move, Transfer) for move in advice.plan):
        return instructions.for_move(known.sight, advice.move)
    imagined = Klondike(known.sight.rules, Knowledge(known).position)
    return instructions.for_line(imagined, advice.plan)


def why(advice: Advice) -> str:
    """An aim belongs to the plan's last move, which may not be the one that the player is told."""
    played = [move for move in advice.plan if isinstance(move, Transfer)]
    if advice.aim is Aim.WIN:
        return _("This way is sure to win.")
    if advice.aim is Aim.LOOK:
        return _("See the whole stock first: you can go through it again.")
    if not played:
        return _("Your best chance is to see a new card.")
    if not isinstance(advice.plan[-1], Transfer):
        return _("Do that before you draw for a new card.")
    if len(played) == 1:
        return {
            Aim.SAFE: _("That is safe: you won’t need it in a column."),
            Aim.TURN_UP: _("That turns up a card."),
            Aim.NEW_CARD: _("That brings a new card nearer."),
            Aim.SCORE: _("No win is in sight, but it is one more card home."),
        }[advice.aim]
    return {
        Aim.SAFE: _("That frees the %(card)s, which can safely go to its foundation."),
        Aim.TURN_UP: _("That leads to moving the %(card)s, which turns up a card."),
        Aim.NEW_CARD: _("That leads to playing the %(card)s, which brings a new card nearer."),
        Aim.SCORE: _("No win is in sight, but that frees the %(card)s to go home."),
    }[advice.aim] % {"card": instructions.short_name(played[-1].card)}
