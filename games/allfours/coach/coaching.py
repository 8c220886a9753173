"""Hints at a practice table, and the review of a finished game."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from time import time
from typing import NamedTuple

from django.core.cache import caches
from django.utils.translation import gettext as _

from accounts import throttle
from accounts.models import User
from accounts.refusals import Refused
from games import store
from games.ai.allfours import coach
from games.allfours.coach.replay import Frame, contents
from games.allfours.models import Table
from games.allfours.play.referee import REFEREE
from games.allfours.table.locking import changing
from games.engine.allfours.moves import Move, parse_move
from games.engine.allfours.sight import Sight, sight_of
from games.models import Game
from games.workers import Busy, Crew, noting_failure, report_failure

HINTS = Crew("hints", size=1, backlog=12, niceness=10)
REVIEWS = Crew("reviews", size=1, backlog=6, niceness=15)

COSTLY = 0.02
"""A smaller loss of the chance to win is too near the error of the coach's own estimates."""
NEGLIGIBLE = 0.002
HOPELESS = 0.05
"""With no more chance than this, or so little of losing, a bad card costs as little as a good."""
MOST_MISTAKES = 3

_KEPT_SECONDS = 24 * 60 * 60
_HINT_PATIENCE_SECONDS = 60


def ask_for_hint(player: User | None, table: Table) -> None:
    """The hint comes with a later board."""
    game = table.game
    if game is None or not table.practice:
        raise Refused(_("Hints are for practice tables, where you play only with bots."))
    seated = store.require_seat(game, player)
    sight = sight_of(REFEREE.load(game).play, seated.number)
    if not sight.legal:
        raise Refused(_("Ask when it is your turn."))
    throttle.spend("coach", seated.player.pk)
    # A hint that is not there when it is due has failed, as when the server was restarted.
    _await_hint(table, game, {"version": game.version, "due": time() + _HINT_PATIENCE_SECONDS})
    try:
        HINTS.start((game.pk, game.version), partial(_give_hint, table, game, sight))
    except Busy:
        _await_hint(table, game, {})
        raise


def _await_hint(table: Table, game: Game, note: dict[str, float]) -> None:
    """Note how the wait stands, unless the hint has come or a later one has been asked for."""
    with changing(table) as current:
        noted = current.hint.get("version", -1)
        if noted < game.version or (noted == game.version and "move" not in current.hint):
            current.hint = note


def _give_hint(table: Table, game: Game, sight: Sight) -> None:
    try:
        move, reason = HINTS.compute(coach.hint, sight, game.version)
    except Exception:
        with suppress(Refused):
            _await_hint(table, game, {"version": game.version})
        raise
    with suppress(Refused), changing(table) as current:
        store.mark_assisted(game)
        current.hint = {"version": game.version, "move": str(move), "reason": reason.name}


class Decision(NamedTuple):
    at: int
    """The replay's frame in which the player chose."""
    hand: int
    played: Move
    judgement: coach.Judgement

    @property
    def cost(self) -> float:
        is_best = self.played == self.judgement.best
        return 0 if is_best else self.judgement.chance_best - self.judgement.chance_played

    @property
    def is_moot(self) -> bool:
        is_lost = self.judgement.chance_best < HOPELESS
        return self.cost < COSTLY and (is_lost or self.judgement.chance_played > 1 - HOPELESS)


@dataclass(frozen=True)
class Review:
    decisions: list[Decision]
    total: int
    deals: list[int]
    """The frames in which the second and later deals begin."""

    @property
    def is_done(self) -> bool:
        return len(self.decisions) == self.total

    @property
    def sound(self) -> int:
        """How many decisions were as good as the expert's, while the game was still open."""
        return sum(each.cost < NEGLIGIBLE and not each.is_moot for each in self.decisions)

    @property
    def moot(self) -> int:
        return sum(decision.is_moot for decision in self.decisions)

    @property
    def judged(self) -> int:
        return self.total - self.moot

    @property
    def mistakes(self) -> list[Decision]:
        costly = [decision for decision in self.decisions if decision.cost >= COSTLY]
        return sorted(costly, key=lambda decision: -decision.cost)[:MOST_MISTAKES]


def review(game: Game, frames: list[Frame], seat: int, who: object) -> Review:
    """As far as it has got. Asking starts the work, and asking again shows more of it."""
    key = f"coach:{game.public_id}:{seat}"
    choices = _choices(frames, seat)
    deals = [deal["at"] for deal in contents(frames)[1:]]
    so_far = Review(caches["solver"].get(key, []), len(choices), deals)
    if not (so_far.is_done or REVIEWS.is_working_on(key)):
        report_failure(key, _("The coach stopped before it had finished. Trying again…"))
        throttle.spend("coach", who)
        REVIEWS.start(key, partial(_judge, key, choices, list(so_far.decisions)))
    return so_far


def _choices(frames: list[Frame], seat: int) -> list[tuple[int, Sight, Move]]:
    """Where this player chose between moves, leaving out the turns that a bot took for them."""
    own = [
        (at, sight_of(frames[at].play, seat), parse_move(after.entry.text))
        for at, after in enumerate(frames[1:])
        if after.entry.seat == seat and " " not in after.entry.text
    ]
    return [choice for choice in own if len(choice[1].legal) > 1]


def _judge(key: str, choices: list[tuple[int, Sight, Move]], done: list[Decision]) -> None:
    for at, sight, played in choices[len(done) :]:
        with noting_failure(key):
            judgement = REVIEWS.compute(coach.judge, sight, played, at)
        done.append(Decision(at, sight.deals, played, judgement))
        caches["solver"].set(key, done, _KEPT_SECONDS)
