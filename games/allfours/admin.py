from django.contrib import admin

from games.admin import ReadOnly
from games.allfours.models import Chair, Table


class ChairInline(ReadOnly, admin.TabularInline[Chair, Table]):
    model = Chair
    fields = ["number", "user", "bot"]


@admin.register(Table)
class TableAdmin(ReadOnly, admin.ModelAdmin[Table]):
    list_display = ["public_id", "host", "rated", "game", "opened_at"]
    list_filter = ["rated"]
    list_select_related = ["host", "game"]
    search_fields = ["=public_id", "chairs__user__username"]
    ordering = ["-pk"]
    fields = ["public_id", "host", "rules", "rated", "game", "opened_at"]
    inlines = [ChairInline]
