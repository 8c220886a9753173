from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils.timesince import timesince
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.acts import Act, ActingAdmin, link_to
from accounts.admin.lists import Choice
from accounts.models import User
from games.admin_parts import has_power_over_all, names_of, spelled_out
from games.allfours.models import Chair, Table
from games.allfours.table import closing
from games.engine.digits import ascii_digits


class StateFilter(Choice):
    title, parameter_name = _("state"), "state"
    conditions = {"open": (_("Open, and not for practice"), Q(closed_at=None, practice=False))}


@admin.register(Table)
class TableAdmin(ActingAdmin[Table]):
    list_display = ["address", "players", "state", "rated", "opened_at", "idle_for"]
    list_filter = [StateFilter]
    list_select_related = ["game"]
    search_fields = ["public_id"]
    search_help_text = _("A table’s id, or a player’s whole name.")
    fields = [
        *("players", "state", "hosted_by", "options", "rated", "public"),
        *("current_game", "opened_at", "idle_for", "closed_at"),
    ]
    csv_columns = {
        "id": "public_id",
        "host": "host__username",
        **{name: name for name in ("rated", "public", "practice", "opened_at", "closed_at")},
    }
    acts = {
        "close": Act(
            _("Close the table"),
            _("A game that is under way ends with no result. This cannot be undone."),
            "allfours.change_table",
            lambda by, table, sent: closing.close(table),
            lambda by, table: not table.closed_at and has_power_over_all(by, table.chairs.all()),
            is_grave=True,
        )
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        chairs = Prefetch("chairs", Chair.objects.select_related("user"))
        tables = Table.objects.select_related("game").prefetch_related(chairs)
        return tables.defer("hint", "game__opening", "game__snapshot")

    def search(self, request: HttpRequest, typed: str) -> Q:
        if player := User.objects.holder_of(typed):
            return Q(pk__in=Chair.objects.filter(user=player).values("table"))
        return Q(public_id=ascii_digits(typed))

    @admin.display(description=_("id"))
    def address(self, table: Table) -> str:
        return table.public_id

    @admin.display(description=_("host"))
    def hosted_by(self, table: Table) -> str:
        return link_to(table.host)

    @admin.display(description=_("players"))
    def players(self, table: Table) -> str:
        return names_of(table.chairs.all())

    @admin.display(description=_("rules"))
    def options(self, table: Table) -> str:
        return spelled_out(table.rules)

    @admin.display(description=_("state"))
    def state(self, table: Table) -> str:
        if table.closed_at:
            return gettext("Closed")
        if table.game is None:
            return gettext("Waiting")
        return gettext("Between games") if table.game.is_over else gettext("Playing")

    @admin.display(description=_("game"))
    def current_game(self, table: Table) -> str:
        return link_to(table.game)

    @admin.display(description=_("idle for"))
    def idle_for(self, table: Table) -> str:
        return timesince(table.game.moved_at, depth=1) if table.game else "-"
