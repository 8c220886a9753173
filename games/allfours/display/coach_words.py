"""The coach's reasons and moves as sentences."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.ai.allfours.coach import Reason
from games.allfours.display import narration
from games.engine.allfours.moves import Call, Move
from games.templatetags.cards import card_name

REASONS = {
    Reason.ONLY_MOVE: _("It is the only move that the rules allow."),
    Reason.BEST_CHANCE: _("Over the ways the unseen cards may lie, this does as well as any."),
    Reason.SURE_TO_GO_OUT: _("With these trumps you are sure to count out first."),
    Reason.GOOD_TRUMPS: _("Your trumps are good enough to keep this suit."),
    Reason.POOR_TRUMPS: _("Your trumps are too poor to play with this suit."),
    Reason.BEG_FOR_MORE: _("A beg should bring you a point or a new suit."),
    Reason.GIFT_IS_FATAL: _("Giving one would hand them the game."),
    Reason.GIFT_TOO_DEAR: _("This suit is not worth giving them a point."),
    Reason.HANG_JACK: _("This hangs their jack, which is worth three."),
    Reason.TRY_TO_HANG_JACK: _("Their jack is on the table: beat it and it may hang."),
    Reason.COVER_JACK: _("Your partner’s jack is in danger: fight for this trick."),
    Reason.SAVE_JACK: _("They cannot win this trick, so your jack gets home."),
    Reason.RISK_JACK: _("Your jack may not get a better chance to slip through."),
    Reason.KEEP_JACK: _("Keep your jack back: it could be hanged in this trick."),
    Reason.HUNT_JACK: _("The jack has not been seen, and a high trump may catch it."),
    Reason.GIVE_TEN: _("The trick is your partner’s: give it your ten for Game."),
    Reason.GIVE_POINTS: _("The trick is your partner’s: add to it for Game."),
    Reason.BANK_TEN: _("They cannot beat your ten, and it counts ten for Game."),
    Reason.FIGHT_FOR_TEN: _("There is a ten in this trick: go after it for Game."),
    Reason.LEAVE_TO_PARTNER: _("Your partner is winning this trick: leave it to them."),
    Reason.TAKE_POINTS: _("This makes sure of the trick, and of its points for Game."),
    Reason.TAKE_TRICK: _("This makes sure of the trick."),
    Reason.FORCE_THEM: _("They will have to beat this card to take the trick."),
    Reason.KEEP_TEN: _("Keep your ten out of a trick that they may win."),
    Reason.THROW_LOW: _("Play low, and keep your better cards for later."),
    Reason.DRAW_TRUMPS: _("A trump lead draws out the trumps that they may hold."),
    Reason.LEAD_MASTER: _("Only a trump can beat this card."),
    Reason.LEAD_LOW: _("A low lead risks no points, and keeps your better cards for later."),
}


def advice(move: Move, reason: Reason) -> str:
    return gettext("%(move)s. %(reason)s") % {"move": name_of(move), "reason": REASONS[reason]}


def name_of(move: Move) -> str:
    if isinstance(move, Call):
        return str(narration.CALLS[move])
    return gettext("Play the %(card)s") % {"card": card_name(move)}
