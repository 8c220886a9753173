"""Lists that cost the same however long their table grows.

They count nothing, sort only by an index, and page from the last row shown.
"""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, TypeVar

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.admin.spreadsheets import ROWS_AT_A_TIME, csv_download
from accounts.refusals import Unreadable

M = TypeVar("M", bound=Model)

AFTER = "after"


class Choice(admin.SimpleListFilter):
    """A filter of named conditions, each of which an index should answer."""

    template = "admin/choice.html"
    conditions: ClassVar[Mapping[str, tuple[Any, Q]]]
    default: ClassVar[tuple[Any, Q]] = (gettext_lazy("All"), Q())

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, label) for value, (label, _q) in self.conditions.items()]

    def choices(self, changelist: ChangeList) -> Iterator[Any]:
        first, *others = super().choices(changelist)
        yield {**first, "display": self.default[0]}
        yield from others

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        value = self.value()
        if value and value not in self.conditions:
            raise Unreadable(
                _("“%(name)s” must be one of %(allowed)s.")
                % {"name": self.parameter_name, "allowed": ", ".join(self.conditions)}
            )
        return queryset.filter((self.conditions[value] if value else self.default)[1])


class LongChangeList(ChangeList):
    model_admin: "LongListAdmin[Any]"

    def get_filters_params(self, params: Any = None) -> Any:
        found = super().get_filters_params(params)
        found.pop(AFTER, None)
        return found

    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        return [self.model_admin.order_of(request)]

    def get_results(self, request: HttpRequest) -> None:
        # A new search or filter starts from the top.
        self.params.pop(AFTER, None)
        self.filter_params.pop(AFTER, None)
        order = self.model_admin.order_of(request)
        field, after, rows = order.lstrip("-"), request.GET.get(AFTER), self.queryset
        if after:
            try:
                if not after.isprintable():
                    raise ValueError(after)
                rows = rows.filter(**{f"{field}__{'gt' if field == order else 'lt'}": after})
            except (ValueError, ValidationError) as error:
                raise Unreadable(_("“after” names no place in this list.")) from error
        found = list(rows[: self.list_per_page + 1])
        self.result_list = shown = found[: self.list_per_page]
        self.result_count = self.full_result_count = len(shown)
        self.show_full_result_count = self.can_show_all = self.multi_page = False
        self.show_admin_actions = False
        self.first_url = self.get_query_string() if after else ""
        has_more = len(found) > len(shown)
        self.next_url = has_more and self.get_query_string({AFTER: getattr(shown[-1], field)})


class LongListAdmin(admin.ModelAdmin[M]):
    """Read-only, unless a subclass says otherwise."""

    change_list_template = "admin/long_list.html"
    list_per_page = 50
    sortable_by = ()
    show_facets = admin.ShowFacets.NEVER
    actions = None
    csv_columns: ClassVar[Mapping[str, str]] = {}
    """Each heading, and the field under it."""

    def order_of(self, request: HttpRequest) -> str:
        """A unique, indexed field."""
        return "-id"

    def search(self, request: HttpRequest, typed: str) -> Q:
        raise NotImplementedError

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        typed = search_term.strip() if self.search_fields else ""
        return queryset.filter(self.search(request, typed)) if typed else queryset, False

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return LongChangeList

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # The admin filters on any column named in the address, which would let staff ask
        # `?snapshot__stock__startswith=AS` until they knew the whole pack.
        return any(lookup == getattr(each, "parameter_name", None) for each in self.list_filter)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        context = {"title": str(self.opts.verbose_name_plural).capitalize()}
        return super().changelist_view(request, context | (extra_context or {}))

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_csv"
        view = self.admin_site.admin_view(self.csv_view)
        return [path("export.csv", view, name=name), *super().get_urls()]

    def csv_view(self, request: HttpRequest) -> Any:
        """Every row that the list's search and filters find."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        found = self.get_changelist_instance(request).queryset.prefetch_related(None)
        rows = found.values_list(*self.csv_columns.values()).iterator(ROWS_AT_A_TIME)
        return csv_download(f"{self.opts.model_name}s", self.csv_columns, rows)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False
