"""The guided first hand: an arranged pack, and what to say at each step of it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.allfours.models import Table
from games.engine.allfours.counting import jack_or_hang_jack
from games.engine.allfours.seats import partner_of
from games.engine.allfours.sight import Sight
from games.engine.allfours.state import AllFours, Phase
from games.engine.allfours.story import Event, Happening
from games.engine.cards import read_cards

DEALER = 3

# The newcomer gets no diamond and so has reason to beg. The dealer, who has no good one
# either, runs, and spades come up: the newcomer then holds High, Low and a guarded jack.
# If they stand instead, their partner has the jack, so its point is counted either way.
PACK = read_cards(
    "AS 2S 9H  5S 8H TC  4S KH JD  3H 4C 8C "
    "JS 5C 4H  AD 3C QH  TH AC 9D  6H 7C 7S  6D "
    "KS 2C 7H  9S 7D 2H  TS QC 5D  5H JC 9C  8S "
    "QS 6S 3S  AH JH KC  6C KD QD  TD 8D 4D  3D 2D"
)


def is_teaching(table: Table, game: AllFours | Sight) -> bool:
    return table.guided and game.deals == 1 and game.phase is not Phase.OVER


def waits(table: Table, game: AllFours | Sight) -> bool:
    """Whether the table stands still until the newcomer has read what just happened."""
    if not is_teaching(table, game):
        return False
    if game.phase is Phase.GATHER:
        return not game.tricks or _jack_in_trick(game) is not None
    return game.phase is Phase.DEAL or (game.phase is Phase.COUNT and _has_begun(game))


def words_for(sight: Sight, names: Sequence[str] = ()) -> str:
    """`names` are the players', by seat."""
    names = names or [_("Someone")] * len(sight.rules.seats)
    return _sentence(sight) % {
        "partner": names[partner_of(sight.seat or 0)],
        "dealer": names[sight.dealer],
        "name": names[sight.turn or 0],
    }


def _sentence(sight: Sight) -> str:
    if sight.phase is Phase.BEG:
        return _(
            "%(partner)s, opposite, is your partner. %(dealer)s offers diamonds as trumps, and "
            "scores 2 for the kicked six. You have no diamonds, so beg for another suit."
        )
    if sight.phase is Phase.ANSWER:
        return _("%(dealer)s must give you a point, or run the pack: deal more and kick again.")
    if sight.phase in (Phase.COUNT, Phase.DEAL):
        return _about_the_count(sight) if _has_begun(sight) else _("Now the hand is counted.")
    if sight.phase is Phase.GATHER:
        return _about_the_trick(sight)
    return _about_the_turn(sight)


def _about_the_turn(sight: Sight) -> str:
    is_lead = not (sight.trick and sight.trick.cards)
    if sight.turn == partner_of(sight.seat or 0):
        return (
            _("Your partner, %(name)s, to lead.")
            if is_lead
            else _("Your partner, %(name)s, to play.")
        )
    if sight.turn != sight.seat:
        return _("%(name)s to lead.") if is_lead else _("%(name)s to play.")
    if not is_lead:
        return _("Your turn. Follow the suit led, or trump. With none of that suit, play anything.")
    if sight.tricks:
        return _(
            "You won the trick, so you lead: play any card. Win tens, and keep your jack safe."
        )
    if len(sight.kicks) > 1:
        return _(
            "The pack was run: three more cards each, and a new kick made trumps. Yours are edged "
            "with gold, and the ace is highest. Your lead: play any card."
        )
    return _("The kicked suit is trumps. Your lead: play any card. Play goes to your right.")


def _about_the_trick(sight: Sight) -> str:
    if point := _jack_in_trick(sight):
        if point.what is Happening.HANG_JACK:
            return _(
                "Hang Jack! The jack of trumps was captured: 3 points when the hand is counted."
            )
        return _(
            "The jack of trumps is safely home: 1 point for its team when the hand is counted."
        )
    if sight.tricks:
        return _("Whoever wins a trick leads to the next.")
    return _("The highest trump takes the trick, or else the highest card of the suit led.")


def _jack_in_trick(game: AllFours | Sight) -> Event | None:
    return jack_or_hang_jack(game.trick, game.trumps) if game.trick and game.trumps else None


def _has_begun(game: AllFours | Sight) -> bool:
    return game.story[-1].what is not Happening.LIFT


def _about_the_count(sight: Sight) -> str:
    return {
        Happening.HIGH: _("Now the count. High: 1 point for being dealt the highest trump."),
        Happening.LOW: _("Low: 1 point for being dealt the lowest trump, whoever captured it."),
        Happening.JACK: _("Jack: 1 point for keeping the jack of trumps. Capturing it scores 3."),
        Happening.HANG_JACK: _(
            "Hang Jack: 3 points for capturing the other team’s jack of trumps."
        ),
    }.get(sight.story[-1].what) or _(
        "Game goes to the most card points: ten 10, ace 4, king 3, queen 2, jack 1. That is all "
        "there is. First to 14 wins!"
    )
