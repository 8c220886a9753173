"""A finished match as anyone may read it. Nothing here leads to its table."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.languages import isolated
from games.allfours.display import narration
from games.allfours.display.fragments import face_at
from games.allfours.models import Line, Match, MatchGame, MatchSeat
from games.allfours.play.match_length import MatchLength
from games.allfours.table.occasion import Occasion
from games.allfours.table.scoresheet import Scoresheet
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import team_of
from games.ids import address
from games.models import Result


class Side(NamedTuple):
    players: tuple[str, ...]
    faces: tuple[str, ...]
    name: str
    score: int
    """Games in a match of several, and otherwise points."""
    hang_jacks: int


class Report(NamedTuple):
    winners: Side
    losers: Side
    games: tuple[tuple[str, int, int], ...]
    """Each one's replay, and the two sides' points."""
    best_of: int
    """0 if all its games were to be played."""
    rules: str
    ended_at: datetime | None
    was_given_up: bool
    is_voided: bool
    was_stopped: bool = False
    """It was ended from outside. If it has no winner, `winners` are whoever was ahead."""
    was_corrected: bool = False

    @property
    def is_level(self) -> bool:
        return self.winners.score == self.losers.score

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.winners, self.losers

    @property
    def headline(self) -> str:
        named = {"winners": self.winners.name, "losers": self.losers.name}
        scores = {"won": self.winners.score, "lost": self.losers.score}
        if self.was_stopped:
            return _("%(winners)s v %(losers)s, stopped at %(won)s–%(lost)s") % (named | scores)
        if self.was_given_up:
            return _("%(losers)s gave the match up to %(winners)s") % named
        if self.is_level:
            return _("%(winners)s drew with %(losers)s, %(won)s–%(lost)s") % (named | scores)
        return _("%(winners)s beat %(losers)s, %(won)s–%(lost)s") % (named | scores)


def reportable() -> QuerySet[Match]:
    """Those that were played out and, at reserved tables, any that ended after a finished game."""
    has_a_game = Exists(MatchGame.objects.filter(match=OuterRef("pk"), winner__isnull=False))
    is_settled = Q(winner__isnull=False) | Q(table__reserved=True, ended_at__isnull=False)
    return Match.objects.filter(has_a_game, is_settled)


def report_on(match: Match) -> Report:
    """The match must be `reportable`."""
    played = list(match.games.exclude(winner=None).select_related("game"))
    lines = (
        Line(p.game.public_id, p.winner or 0, tuple(p.score), tuple(p.hang_jacks)) for p in played
    )
    sheet, rules = Scoresheet(match.best_of, tuple(lines)), Rules(**played[0].game.rules)
    seats = list(match.seats.select_related("user"))
    names = [_name_at(seat) for seat in seats]
    narrator = narration.Narrator(tuple(map(isolated, names)), None, get_language())
    won = int(sheet.bullseyes(1) > sheet.bullseyes(0)) if match.winner is None else match.winner
    is_complete = MatchLength(match.best_of, match.plays_all).is_over(
        [line.winner for line in sheet.lines]
    )

    def side(team: int) -> Side:
        return Side(
            players=tuple(name for seat, name in enumerate(names) if team_of(seat) == team),
            faces=tuple(face_at(seat) for seat in seats if team_of(seat.number) == team),
            name=narrator.team(team),
            score=sheet.bullseyes(team) if match.best_of != 1 else sheet.lines[0].score[team],
            hang_jacks=sheet.hang_jacks(team),
        )

    return Report(
        winners=side(won),
        losers=side(1 - won),
        games=tuple(
            (address("allfours:game", line.game_id), line.score[won], line.score[1 - won])
            for line in sheet.lines
        ),
        best_of=0 if match.plays_all else match.best_of,
        rules=narration.name_of(rules),
        ended_at=match.ended_at,
        was_given_up=not is_complete or max(sheet.lines[-1].score) < rules.target,
        is_voided=Result.objects.filter(game__in_match__match=match, voided=True).exists(),
        was_stopped=bool(match.ruling) or (match.winner is None and not is_complete),
        was_corrected=Occasion.of(match.table).is_corrected,
    )


def _name_at(seat: MatchSeat) -> str:
    name = narration.name_at(seat)
    return _("%(name)s (bot)") % {"name": name} if seat.bot else name
