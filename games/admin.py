"""Games can be looked at and voided, never edited. Neither snapshot nor log is ever shown."""

from datetime import datetime
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.admin.acts import Act, ActingAdmin, link_to
from accounts.admin.lists import Choice, LongListAdmin
from accounts.models import User
from games.admin_parts import ReadOnlyInline, has_power_over_all, names_of, spelled_out
from games.engine.digits import ascii_digits
from games.models import Game, Kind, Result, Seat, with_seating
from games.store import catch_up, set_void
from games.templatetags.cards import stopwatch

_SEARCH_HELP = _("A game’s id, or a player’s whole name.")
_SECONDS_TO_COUNT = 2


class KindFilter(Choice):
    title, parameter_name = _("game"), "kind"
    conditions = {kind.value: (kind.label, Q(kind=kind)) for kind in Kind}


class GameStateFilter(Choice):
    title, parameter_name = _("state"), "state"
    conditions = {
        "playing": (_("Under way"), Q(ended_at=None)),
        "over": (_("Over"), Q(ended_at__isnull=False)),
        "void": (_("Void"), Q(pk__in=Result.objects.filter(voided=True).values("game"))),
    }


class ResultStateFilter(Choice):
    title, parameter_name = _("state"), "state"
    conditions = {"void": (_("Void"), Q(voided=True))}


class ResultInline(ReadOnlyInline, admin.TabularInline[Result, Game]):
    model = Result
    fields = ["player", "won", "score", "moves", "time", "ranked", "assisted", "voided"]
    readonly_fields = ["player", "time"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Result]:
        return super().get_queryset(request).select_related("user").order_by("seat")

    @admin.display(description=_("player"))
    def player(self, result: Result) -> str:
        return link_to(result.user)

    @admin.display(description=_("time"))
    def time(self, result: Result) -> str:
        return stopwatch(result.duration)


def _voiding(label: Any, explanation: Any, voided: bool) -> Act:
    def is_offered(by: User, game: Game) -> bool:
        would_change = game.results.exclude(voided=voided).exists()
        return would_change and has_power_over_all(by, game.seating)

    def run(by: User, game: Game, sent: dict[str, Any]) -> None:
        set_void(game.pk, voided, wait=False)

    return Act(label, explanation, "games.void_result", run, is_offered, is_grave=voided)


@admin.register(Game)
class GameAdmin(ActingAdmin[Game]):
    list_display = ["address", "kind", "preset", "players", "started_at", "ended_at"]
    list_filter = [KindFilter, GameStateFilter]
    search_fields = ["public_id"]
    search_help_text = _SEARCH_HELP
    fields = [
        "players",
        "preset",
        "options",
        "category",
        "unranked",
        "started_at",
        "moved_at",
        "ended_at",
    ]
    inlines = [ResultInline]
    csv_columns = {
        "id": "public_id",
        **{name: name for name in ("kind", "preset", "category", "unranked")},
        "started_at": "started_at",
        "ended_at": "ended_at",
    }
    acts = {
        "void": _voiding(
            _("Void the result"),
            _("For all of its players, standings and ratings become as if it was never played."),
            voided=True,
        ),
        "restore": _voiding(_("Restore the result"), _("The game counts again."), voided=False),
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return Game.objects.defer("opening", "snapshot").prefetch_related(with_seating())

    def after_act(self, request: HttpRequest, name: str, row: Game) -> HttpResponse:
        response = super().after_act(request, name, row)
        if not catch_up(_SECONDS_TO_COUNT):
            self.message_user(request, _("Ratings and standings will follow shortly."))
        return response

    def search(self, request: HttpRequest, typed: str) -> Q:
        if player := User.objects.holder_of(typed):
            return Q(pk__in=Seat.objects.filter(user=player).values("game"))
        return Q(public_id=ascii_digits(typed))

    @admin.display(description=_("id"))
    def address(self, game: Game) -> str:
        return game.public_id

    @admin.display(description=_("players"))
    def players(self, game: Game) -> str:
        return names_of(game.seating)

    @admin.display(description=_("rules"))
    def options(self, game: Game) -> str:
        return spelled_out(game.rules)


@admin.register(Result)
class ResultAdmin(LongListAdmin[Result]):
    """A result is read and voided on its game's page."""

    list_display = [
        "played",
        "player",
        "rules",
        "won",
        "score",
        "time",
        "ranked",
        "is_void",
        "ended",
    ]
    list_display_links = None
    list_filter = [KindFilter, ResultStateFilter]
    list_select_related = ["user", "game"]
    search_fields = ["user"]
    search_help_text = _SEARCH_HELP
    fields = ["played", "player", "won", "score", "time", "voided"]
    csv_columns = {
        "game": "game__public_id",
        "player": "user__username",
        **{name: name for name in ("kind", "preset", "category", "ranked", "assisted", "voided")},
        **{name: name for name in ("won", "score", "moves")},
        "seconds": "duration",
        "ended_at": "ended_at",
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Result]:
        return Result.objects.defer("game__opening", "game__snapshot")

    def search(self, request: HttpRequest, typed: str) -> Q:
        player = User.objects.holder_of(typed)
        return Q(user=player) if player else Q(game__public_id=ascii_digits(typed))

    @admin.display(description=_("game"))
    def played(self, result: Result) -> str:
        return link_to(result.game)

    @admin.display(description=_("player"))
    def player(self, result: Result) -> str:
        return link_to(result.user)

    @admin.display(description=_("time"))
    def time(self, result: Result) -> str:
        return stopwatch(result.duration)

    @admin.display(description=_("preset"))
    def rules(self, result: Result) -> str:
        return result.preset

    @admin.display(description=_("ended"))
    def ended(self, result: Result) -> datetime:
        return result.ended_at

    @admin.display(description=_("void"))
    def is_void(self, result: Result) -> Any:
        return _("Void") if result.voided else ""
