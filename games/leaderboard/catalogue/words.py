"""What each board says of itself: one line on its order, and what counts on it."""

from django.utils.translation import gettext as _

from games.leaderboard.catalogue import tallies
from games.leaderboard.catalogue.boards import Measure
from games.leaderboard.rating import skill


def order_of(measure: Measure) -> str:
    win_rate = _("Wins and win rate both count: 10 of 12 beats 3 of 3, which beats 3 of 5.")
    told = {
        Measure.LADDER: win_rate,
        Measure.FASTEST: _("Fastest win first."),
        Measure.FEWEST: _("The win with the fewest moves first."),
        Measure.STREAK: _("Most wins in a row first."),
        Measure.DAILY: _(
            "Fastest win first, then wins with help, then most cards on the foundations."
        ),
        Measure.RACES: _("Highest rating first. Beating stronger racers raises it more."),
        Measure.RATING: _("Highest rating first. Beating stronger players raises it more."),
        Measure.PARTNERS: win_rate,
        Measure.BULLSEYES: _("Most games won first. A bullseye is a game won."),
        Measure.HANG_JACKS: _("Most jacks hanged first."),
        Measure.EXPERTS: win_rate,
    }
    return told[measure]


def explain(measure: Measure) -> str:
    no_help = _("Only ranked games count, and only wins without help.")
    told = {
        Measure.LADDER: _(
            "Each player’s latest ranked games count, up to %(recent)s. A win with help counts as "
            "a loss. A place is provisional until game %(settled)s."
        ),
        Measure.FASTEST: no_help,
        Measure.FEWEST: no_help,
        Measure.STREAK: _("Only ranked games count. A loss or a win with help ends a streak."),
        Measure.DAILY: _(
            "Only a ranked game played on the day counts. Replays open when the day ends, at "
            "00:00 UTC."
        ),
        Measure.RACES: _(
            "Only “Race now” between two accounts counts. Everyone starts at %(start)s. Until "
            "race %(established)s a rating is provisional, and is listed after the others."
        ),
        Measure.RATING: _(
            "Only ranked games count. Everyone starts at %(start)s. Until game %(established)s a "
            "rating is provisional, and is listed after the others."
        ),
        Measure.PARTNERS: _("A pair’s latest ranked games together count, up to %(recent)s."),
        Measure.BULLSEYES: _("Only ranked games count."),
        Measure.HANG_JACKS: _("Every jack that a player’s side hangs in a ranked game counts."),
        Measure.EXPERTS: _(
            "Each player’s latest games against expert bots count, up to %(recent)s. A win "
            "is left out if a hint or a bot helped. Giving up is a loss."
        ),
    }
    return told[measure] % {
        "recent": tallies.RECENT_GAMES,
        "settled": tallies.PROVISIONAL_BELOW,
        "start": skill.START,
        "established": skill.PROVISIONAL_BELOW,
    }
