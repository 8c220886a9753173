"""One player's finished games, a page at a time."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.models.user import name_unless_deleted
from games.engine.allfours.seats import partner_of
from games.leaderboard.catalogue.facts import IN_A_RACE
from games.leaderboard.models import Rating
from games.leaderboard.pages.lines import Person, person, replay_url
from games.leaderboard.pages.selection import no_such_page
from games.models import Kind, Result, Seat

ROWS = 20


class Companion(NamedTuple):
    """Someone else at the table. A bot has no account, and nor has a player who deleted theirs."""

    account: Person | None
    is_bot: bool


class Past(NamedTuple):
    result: Result
    url: str
    rating: Rating | None
    partner: Companion | None
    opponents: Sequence[Companion]

    @property
    def had_company(self) -> bool:
        return any(each and not each.is_bot for each in (self.partner, *self.opponents))

    @property
    def is_for_two(self) -> bool:
        return bool(self.result.details.get("for_two"))

    @property
    def help_matters(self) -> bool:
        """It is part of a casual game of Klondike."""
        return self.result.ranked or self.result.kind != Kind.KLONDIKE

    @property
    def ranking(self) -> str:
        """Where the game counts."""
        result = self.result
        if result.voided:
            return _("Voided by a moderator")
        if not result.details.get("against_experts"):
            return _("Ranked") if result.ranked else _("Casual")
        was_a_guest = result.entrant != result.user_id or (result.user and result.user.is_guest)
        return _("Casual") if was_a_guest else _("Counts against experts")


class History(NamedTuple):
    games: Sequence[Past] = ()
    page: int = 1
    has_more: bool = False
    """The games are not counted, since that would cost more with every one played."""


def history_of(player: User | None, reader: User | None, page: int, kind: str = "") -> History:
    """Newest first."""
    results = Result.objects.filter(user=player) if player else Result.objects.none()
    results = results.exclude(IN_A_RACE)
    if kind:
        results = results.filter(kind__in=(kind, Kind.RACE) if kind == Kind.KLONDIKE else (kind,))
    skip = (page - 1) * ROWS
    # The earlier pages are stepped over before anything is joined to them.
    ids = list(results.order_by("-pk").values_list("pk", flat=True)[skip : skip + ROWS + 1])
    if skip and not ids:
        raise no_such_page(page)
    shown = Result.objects.filter(pk__in=ids[:ROWS]).order_by("-pk")
    shown = shown.select_related("game__seal", "rating", "user")
    shown = shown.defer("game__snapshot", "game__opening")
    tables = _companions([result.game_id for result in shown if result.kind == Kind.ALL_FOURS])
    games = [_past(result, tables[result.game_id], player == reader) for result in shown]
    return History(games, page, len(ids) > ROWS)


def _companions(game_ids: Sequence[int]) -> dict[int, dict[int, Companion]]:
    tables: dict[int, dict[int, Companion]] = defaultdict(dict)
    seats = Seat.objects.filter(game__in=game_ids)
    for game, number, bot, name in seats.values_list("game", "number", "bot", "user__username"):
        shown = name_unless_deleted(name)
        tables[game][number] = Companion(person(shown) if shown else None, bool(bot))
    return tables


def _past(result: Result, table: dict[int, Companion], is_own: bool) -> Past:
    game = result.game
    replay = replay_url(game.kind, game.public_id, game.day, game.is_sealed)
    return Past(
        result,
        game.get_absolute_url() if is_own else replay,
        getattr(result, "rating", None),
        table.get(partner_of(result.seat)) if len(table) > 2 else None,
        [companion for seat, companion in table.items() if (seat - result.seat) % 2],
    )
