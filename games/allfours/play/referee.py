"""How a game of All Fours is stored, scored and announced."""

from collections.abc import Callable

from games.allfours.play import pacing
from games.allfours.play.outcomes import outcome_for
from games.allfours.play.state import Sitting, deal_in
from games.allfours.play.timeouts import Attendance
from games.engine.allfours import snapshot
from games.engine.allfours.record import Record
from games.engine.allfours.rules import Rules
from games.engine.allfours.state import AllFours
from games.engine.fields import Json
from games.models import RULES_VERSIONS, Game, Kind
from games.referee import Entry, Outcome, Referee
from games.store import log_of

moved: list[Callable[[Game, Sitting], Callable[[], None]]] = []
"""Each sees a change as it is made, and gives what to call once it is committed.

`cardsite.wiring` fills it.
"""


class AllFoursReferee(Referee[Sitting]):
    kind = Kind.ALL_FOURS
    rules_version = RULES_VERSIONS[kind]

    def start(self, game: Game) -> Sitting:
        rules = _rules_of(game)
        return Sitting(AllFours(rules, game.opening["dealer"]), Attendance((0,) * len(rules.seats)))

    def load(self, game: Game) -> Sitting:
        stored = game.snapshot
        play = snapshot.load(_rules_of(game), stored)
        attendance, conceded_by = Attendance.load(stored["attendance"]), stored.get("conceded_by")
        return Sitting(play, attendance, stored["fingerprint"], conceded_by=conceded_by)

    def dump(self, state: Sitting) -> Json:
        table: Json = {"attendance": state.attendance.dump(), "fingerprint": state.fingerprint}
        if state.conceded_by is not None:
            table["conceded_by"] = state.conceded_by
        return snapshot.dump(state.play) | table

    def apply(self, state: Sitting, entry: Entry) -> Sitting:
        return state.after(entry)

    def outcomes(self, game: Game, state: Sitting) -> dict[int, Outcome]:
        seats = () if state.winner is None else state.play.rules.seats
        return {seat: outcome_for(game, state, seat) for seat in seats}

    def pause(self, game: Game, state: Sitting) -> float | None:
        return pacing.pause(game, state)

    def announce(self, game: Game, state: Sitting) -> None:
        for announce in self.announcements(game, state):
            announce()

    def announcements(self, game: Game, state: Sitting) -> list[Callable[[], None]]:
        return [listener(game, state) for listener in moved]


REFEREE = AllFoursReferee()


def record_of(game: Game) -> Json:
    rules, log = _rules_of(game), log_of(game)
    deals = [dealt for entry in log if (dealt := deal_in(entry))]
    moves = tuple(entry.text.split()[0] for entry in log if entry.seat is not None)
    record = Record(rules, game.opening["dealer"], tuple(d.pack for d in deals), moves)
    return record.to_json() | {
        "salts": [dealt.salt for dealt in deals],
        "fingerprints": [dealt.fingerprint for dealt in deals],
    }


def _rules_of(game: Game) -> Rules:
    game.require_known_rules()
    return Rules(**game.rules)
