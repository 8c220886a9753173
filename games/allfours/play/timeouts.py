"""Who has let the clock run out, and whose seat a bot holds."""

from dataclasses import dataclass, replace

from games.engine.allfours.seats import opponents_of, team_of
from games.engine.fields import Json

TIMEOUTS_TO_LOSE_A_SEAT = 2


@dataclass(frozen=True, slots=True)
class Attendance:
    timeouts: tuple[int, ...] = (0, 0, 0, 0)
    """How many turns in a row each seat has missed."""
    gone: frozenset[int] = frozenset()
    """The seats that a bot holds for their players."""
    left_behind: frozenset[int] = frozenset()
    """Those of `gone` whose team was behind when they left."""
    was_covered: bool = False
    """A bot has moved for a person."""

    def after_own_move(self, seat: int) -> "Attendance":
        return self._with_timeouts(seat, 0) if self.timeouts[seat] else self

    def after_timeout(self, seat: int, score: tuple[int, int]) -> "Attendance":
        missed = self.timeouts[seat] + 1
        later = self.after_stand_in()._with_timeouts(seat, missed)
        return later.after_leaving(seat, score) if missed >= TIMEOUTS_TO_LOSE_A_SEAT else later

    def after_stand_in(self) -> "Attendance":
        return replace(self, was_covered=True)

    def after_leaving(self, seat: int, score: tuple[int, int]) -> "Attendance":
        behind = {seat} if score[team_of(seat)] < score[opponents_of(seat)] else set()
        return replace(self, gone=self.gone | {seat}, left_behind=self.left_behind | behind)

    def after_return(self, seat: int) -> "Attendance":
        back = replace(self, gone=self.gone - {seat}, left_behind=self.left_behind - {seat})
        return back._with_timeouts(seat, 0)

    def dump(self) -> Json:
        return {
            "timeouts": list(self.timeouts),
            "gone": sorted(self.gone),
            "left_behind": sorted(self.left_behind),
            "was_covered": self.was_covered,
        }

    @classmethod
    def load(cls, data: Json) -> "Attendance":
        gone, left_behind = frozenset(data["gone"]), frozenset(data["left_behind"])
        return cls(tuple(data["timeouts"]), gone, left_behind, data["was_covered"])

    def _with_timeouts(self, seat: int, missed: int) -> "Attendance":
        return replace(self, timeouts=(*self.timeouts[:seat], missed, *self.timeouts[seat + 1 :]))
