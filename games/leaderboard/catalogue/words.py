"""What each board says of itself."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from games.leaderboard.catalogue import tallies
from games.leaderboard.catalogue.boards import Measure
from games.leaderboard.rating import skill

_FIGURES = {
    "recent": tallies.RECENT_GAMES,
    "settled": tallies.PROVISIONAL_BELOW,
    "start": skill.START,
    "established": skill.PROVISIONAL_BELOW,
}

_EXPLANATIONS: dict[str, Any] = {
    Measure.LADDER: _(
        "The score is the win rate that a player’s last %(recent)s games prove, so three lucky "
        "wins do not lead. It is provisional, and low, until they have played %(settled)s. An "
        "assisted win is no win here."
    ),
    Measure.FASTEST: _("Each player’s quickest win without assistance, by the server’s clock."),
    Measure.FEWEST: _("Each player’s shortest win without assistance."),
    Measure.STREAK: _("The most wins in a row. A loss or an assisted win ends a streak."),
    Measure.DAILY: _(
        "Clean wins come first, then assisted wins, each by time, then losses by cards home. "
        "Replays open when the day ends, at 00:00 UTC."
    ),
    Measure.RATING: _(
        "From rated games of four accounts. Everyone starts at %(start)s, and for "
        "%(established)s games is provisional and placed after the others."
    ),
    Measure.PARTNERS: _(
        "The score is the win rate that a pair’s last %(recent)s rated games together prove."
    ),
    Measure.BULLSEYES: _("A bullseye is a game won. Only rated games count."),
    Measure.HANG_JACKS: _("Jacks hanged by a player’s team in rated games."),
    Measure.EXPERTS: _(
        "Games against two expert bots. A win counts only with no hint, takeover or stand-in. A "
        "loss always counts, and so does a game given up. The score is the win rate that the "
        "last %(recent)s of them prove."
    ),
}


def explain(measure: Measure) -> str:
    return str(_EXPLANATIONS[measure] % _FIGURES)
