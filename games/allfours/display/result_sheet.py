"""What the sheet at a game's end says, beyond the score."""

from functools import cached_property

from django.utils.translation import gettext as _

from games.allfours.display import narration
from games.allfours.models import Table
from games.allfours.play.outcomes import faces_experts, outcome_for
from games.allfours.play.state import Sitting
from games.allfours.table.scoresheet import still_gone
from games.board_templates import Context
from games.models import Game


class Ending:
    def __init__(self, table: Table, game: Game, sitting: Sitting) -> None:
        self._table, self._game, self._sitting = table, game, sitting

    def seen_from(self, seat: int | None) -> Context:
        gone = self._sitting.attendance.gone
        absent = still_gone(self._table, self._sitting) if gone else gone
        return {
            "counts_for": self._counts_for(seat),
            "is_rated": not (self._game.unranked or self._is_voided),
            "has_abandoned": seat in gone,
            "is_still_gone": seat in absent,
            "absent": [narration.name_at(self._game.seating[n]) for n in sorted(absent - {seat})],
        }

    def _counts_for(self, seat: int | None) -> str:
        if self._is_voided:
            return _("Voided by a moderator")
        if seat is None or not faces_experts(self._game, seat):
            return self._game.get_unranked_display() or _("Rated")
        if outcome_for(self._game, self._sitting, seat).details["against_experts"]:
            return _("Counts on the board Against experts")
        return _("Helped by a hint or a bot, so not on the board Against experts")

    @cached_property
    def _is_voided(self) -> bool:
        return self._game.results.filter(voided=True).exists()
