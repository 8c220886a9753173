"""How a game of All Fours is stored, scored and announced."""

from games import live
from games.ai.allfours.bots import Level
from games.allfours import pacing
from games.allfours.attendance import Attendance
from games.allfours.board import boards_for_players
from games.allfours.sitting import Sitting, deal_in
from games.engine.allfours import snapshot
from games.engine.allfours.record import Record
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import SEATS, opponents_of, partner_of, team_of
from games.engine.allfours.state import AllFours
from games.engine.fields import Json
from games.models import Game, Kind
from games.referee import Entry, Outcome, Referee
from games.store import log_of


class AllFoursReferee(Referee[Sitting]):
    kind = Kind.ALL_FOURS
    rules_version = 1

    def start(self, game: Game) -> Sitting:
        return Sitting(AllFours(Rules(**game.rules), game.opening["dealer"]))

    def load(self, game: Game) -> Sitting:
        stored = game.snapshot
        play = snapshot.load(Rules(**game.rules), stored)
        return Sitting(play, Attendance.load(stored["attendance"]), stored["fingerprint"])

    def dump(self, state: Sitting) -> Json:
        table = {"attendance": state.attendance.dump(), "fingerprint": state.fingerprint}
        return snapshot.dump(state.play) | table

    def apply(self, state: Sitting, entry: Entry) -> Sitting:
        return state.after(entry)

    def outcomes(self, game: Game, state: Sitting) -> dict[int, Outcome]:
        return {seat: _outcome(game, state, seat) for seat in SEATS} if state.play.is_over else {}

    def pause(self, game: Game, state: Sitting) -> float | None:
        return pacing.pause(game, state)

    def announce(self, game: Game, state: Sitting) -> None:
        table = game.table
        news = {
            "type": "table.changed",
            "stamp": table.stamp,
            "boards": boards_for_players(table, game, state),
            "seated": [seat.user_id for seat in game.seating],
        }
        live.publish(table.group, news)


REFEREE = AllFoursReferee()


def record_of(game: Game) -> Json:
    log = log_of(game)
    deals = [dealt for entry in log if (dealt := deal_in(entry))]
    moves = tuple(entry.text.split()[0] for entry in log if entry.seat is not None)
    record = Record(
        Rules(**game.rules), game.opening["dealer"], tuple(d.pack for d in deals), moves
    )
    return record.to_json() | {
        "salts": [dealt.salt for dealt in deals],
        "fingerprints": [dealt.fingerprint for dealt in deals],
    }


def _outcome(game: Game, sitting: Sitting, seat: int) -> Outcome:
    """Who abandons a game loses it. Their partner is spared a loss unless they were behind."""
    play, attendance, team = sitting.play, sitting.attendance, team_of(seat)
    abandoned = seat in attendance.gone
    was_let_down = partner_of(seat) in attendance.gone - attendance.left_behind
    details = {
        "against": play.score[opponents_of(seat)],
        "hang_jacks": play.hang_jacks[team],
        "abandoned": abandoned,
        "spared": was_let_down and not abandoned and play.winner != team,
        "against_experts": _is_a_test_against_experts(game, attendance, team),
    }
    return Outcome(play.winner == team and not abandoned, play.score[team], details=details)


def _is_a_test_against_experts(game: Game, attendance: Attendance, team: int) -> bool:
    seats = game.seating
    return (
        bool(game.preset)
        and not (game.assisted or attendance.was_covered or attendance.gone)
        and all(seat.bot == Level.EXPERT for seat in seats if team_of(seat.number) != team)
    )
