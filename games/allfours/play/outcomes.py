"""What a game of All Fours counts for, and how it ended for each seat."""

from games.ai.allfours.bots import Level
from games.allfours.play.state import Sitting
from games.engine.allfours.seats import opponents_of, partner_of, team_of
from games.models import Game
from games.referee import Outcome


def outcome_for(game: Game, sitting: Sitting, seat: int) -> Outcome:
    """Who abandons a game loses it. Their partner is spared a loss unless they were behind.

    With two players, the one who stays is spared a loss to the bot that stood in.
    """
    play, attendance, team = sitting.play, sitting.attendance, team_of(seat)
    abandoned = seat in attendance.gone or sitting.conceded_by == team
    if play.rules.has_partners:
        was_let_down = partner_of(seat) in attendance.gone - attendance.left_behind
    else:
        was_let_down = opponents_of(seat) in attendance.gone
    won = sitting.winner == team and not abandoned
    spared = was_let_down and not (abandoned or won)
    # Help takes a win off the experts' board, but never a loss.
    counts = is_unaided(game, sitting) if won else not spared
    details = {
        "against": play.score[opponents_of(seat)],
        "hang_jacks": play.hang_jacks[team],
        "abandoned": abandoned,
        "spared": spared,
        "against_experts": counts and faces_experts(game, seat),
    }
    if not play.rules.has_partners:
        details["for_two"] = True
    return Outcome(won, play.score[team], details=details)


def faces_experts(game: Game, seat: int) -> bool:
    opponents = (each for each in game.seating if team_of(each.number) != team_of(seat))
    return bool(game.preset) and all(each.bot == Level.EXPERT for each in opponents)


def is_unaided(game: Game, sitting: Sitting) -> bool:
    return not (game.assisted or sitting.attendance.was_covered or sitting.attendance.gone)
