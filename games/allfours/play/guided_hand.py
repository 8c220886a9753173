"""The guided first hand: an arranged pack, and what to say at each step of it."""

from django.utils.translation import gettext as _

from games.allfours.models import Table
from games.engine.allfours.sight import Sight
from games.engine.allfours.state import AllFours, Phase
from games.engine.allfours.story import Happening
from games.engine.cards import read_cards

DEALER = 3

# The newcomer gets no diamond and so has reason to beg. The dealer, who has no good one
# either, runs, and spades come up: the newcomer then holds High, Low and a guarded jack.
PACK = read_cards(
    "AS 2S 9H  5S 8H TC  4S KH 7D  3H 4C 8C "
    "JS 5C 4H  AD 3C QH  TH AC 9D  6H 7C 7S  6D "
    "KS 2C 7H  9S JD 2H  TS QC 5D  5H JC 9C  8S "
    "QS 6S 3S  AH JH KC  6C KD QD  TD 8D 4D  3D 2D"
)


def is_teaching(table: Table, game: AllFours | Sight) -> bool:
    return table.guided and game.deals == 1 and game.phase is not Phase.OVER


def waits(table: Table, game: AllFours | Sight) -> bool:
    """Whether the table stands still until the newcomer has read what just happened."""
    first_trick = game.phase is Phase.GATHER and not game.tricks
    is_counting = game.phase is Phase.DEAL or (game.phase is Phase.COUNT and _has_begun(game))
    return is_teaching(table, game) and (first_trick or is_counting)


def words_for(sight: Sight) -> str:
    if sight.phase is Phase.BEG:
        return _(
            "The dealer has kicked: turned up a card to propose trumps. A kicked six scores 2 for "
            "them. You hold no diamond, so beg for something better."
        )
    if sight.phase is Phase.ANSWER:
        return _("The dealer must now give you a point, or run the pack: deal more and kick again.")
    if sight.phase in (Phase.COUNT, Phase.DEAL) and _has_begun(sight):
        return _about_the_count(sight)
    if sight.tricks:
        return _(
            "Follow the suit led or trump; with none of it, play anything. Win your jack of "
            "trumps, catch theirs, and collect tens."
        )
    if sight.phase is Phase.GATHER:
        return _("The highest trump takes the trick, or else the highest card of the suit led.")
    if len(sight.kicks) > 1:
        return _(
            "The pack was run: three more cards each, and a new kick made trumps. Yours are edged "
            "with gold. The ace is highest."
        )
    return _("The kicked suit is trumps. You lead any card, and play goes to your right.")


def _has_begun(game: AllFours | Sight) -> bool:
    return game.story[-1].what is not Happening.LIFT


def _about_the_count(sight: Sight) -> str:
    return {
        Happening.HIGH: _("Now the count. High: 1 point for being dealt the highest trump."),
        Happening.LOW: _("Low: 1 point for being dealt the lowest trump, whoever captured it."),
        Happening.JACK: _("Jack: 1 for bringing the jack of trumps home. Hanging theirs is 3."),
        Happening.HANG_JACK: _(
            "Hang Jack: 3 points for capturing the other team’s jack of trumps."
        ),
    }.get(sight.story[-1].what) or _(
        "Game goes to the most card points: ten 10, ace 4, king 3, queen 2, jack 1. That is all "
        "there is. First to 14 wins!"
    )
