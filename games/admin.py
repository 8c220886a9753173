"""Games can be looked at, never edited, and neither snapshot nor log is ever shown."""

from typing import Any, ClassVar

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Game, Result, Seat

_SUMMARY = ("public_id", "kind", "preset", "players", "version", "started_at", "ended_at")


class ReadOnly:
    list_filter: ClassVar[Any] = ()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # The admin filters on any column named in the address, which would let staff ask
        # `?snapshot__stock__startswith=AS` until they knew the whole pack.
        offered = [each if isinstance(each, str) else each[0] for each in self.list_filter]
        field, _sep, how = lookup.partition("__")
        return field in offered and how in ("", "exact", "isempty", "isnull", "gte", "lt")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class SeatInline(ReadOnly, admin.TabularInline[Seat, Game]):
    model = Seat
    fields = ["number", "user", "bot"]


class ResultInline(ReadOnly, admin.TabularInline[Result, Game]):
    model = Result
    fields = ["seat", "user", "won", "score", "moves", "duration", "ranked"]


@admin.register(Game)
class GameAdmin(ReadOnly, admin.ModelAdmin[Game]):
    list_display = _SUMMARY
    list_filter = ["kind", "preset", ("ended_at", admin.EmptyFieldListFilter)]
    search_fields = ["=public_id", "seats__user__username"]
    ordering = ["-pk"]
    fields = [*_SUMMARY, "rules", "unranked", "moved_at"]
    inlines = [SeatInline, ResultInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        games = super().get_queryset(request).defer("opening", "snapshot")
        return games.prefetch_related("seats__user")

    @admin.display(description=gettext_lazy("players"))
    def players(self, game: Game) -> str:
        return ", ".join(
            seat.user.display_name if seat.user else _("bot") for seat in game.seats.all()
        )
