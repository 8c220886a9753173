"""What each board says of itself."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.leaderboard.catalogue import tallies
from games.leaderboard.catalogue.boards import Measure
from games.leaderboard.rating import skill


def explain(measure: Measure) -> str:
    recent, established = tallies.RECENT_GAMES, skill.PROVISIONAL_BELOW
    told = {
        Measure.LADDER: ngettext(
            "The score is the win rate that a player’s last %(recent)s game proves, so three "
            "lucky wins do not lead. It is provisional, and low, until they have played "
            "%(settled)s. An assisted win is no win here.",
            "The score is the win rate that a player’s last %(recent)s games prove, so three "
            "lucky wins do not lead. It is provisional, and low, until they have played "
            "%(settled)s. An assisted win is no win here.",
            recent,
        ),
        Measure.FASTEST: _("Each player’s quickest win without assistance, by the server’s clock."),
        Measure.FEWEST: _("Each player’s shortest win without assistance."),
        Measure.STREAK: _("The most wins in a row. A loss or an assisted win ends a streak."),
        Measure.DAILY: _(
            "Clean wins come first, then assisted wins, each by time, then losses by cards home. "
            "Replays open when the day ends, at 00:00 UTC."
        ),
        Measure.RATING: ngettext(
            "From ranked games of four accounts. Everyone starts at %(start)s, and for "
            "%(established)s game is provisional and placed after the others.",
            "From ranked games of four accounts. Everyone starts at %(start)s, and for "
            "%(established)s games is provisional and placed after the others.",
            established,
        ),
        Measure.PARTNERS: ngettext(
            "The score is the win rate that a pair’s last %(recent)s ranked game together proves.",
            "The score is the win rate that a pair’s last %(recent)s ranked games together prove.",
            recent,
        ),
        Measure.BULLSEYES: _("A bullseye is a game won. Only ranked games count."),
        Measure.HANG_JACKS: _("Jacks hanged by a player’s team in ranked games."),
        Measure.EXPERTS: _(
            "Games against two expert bots. A win counts only with no hint, takeover or stand-in. "
            "A loss always counts, and so does a game given up. The score is the win rate that "
            "the last %(recent)s of them prove."
        ),
    }
    return told[measure] % {
        "recent": recent,
        "settled": tallies.PROVISIONAL_BELOW,
        "start": skill.START,
        "established": established,
    }
