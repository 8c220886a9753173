from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts import site
from accounts.languages import site_language
from accounts.models import SiteDetails


@admin.register(SiteDetails)
class SiteDetailsAdmin(admin.ModelAdmin[SiteDetails]):
    """One form, with no list before it."""

    change_form_template = "admin/accounts/site_details.html"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:accounts_sitedetails_change", site.stored().pk)

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> SiteDetails:
        return site.stored()

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        page = {"title": SiteDetails(), "subtitle": None, "show_save_and_continue": False}
        return super().change_view(request, object_id, form_url, page)

    def save_model(self, request: HttpRequest, obj: SiteDetails, form: Any, change: bool) -> None:
        site.save(obj)

    def log_change(self, request: HttpRequest, obj: SiteDetails, message: Any) -> Any:
        with site_language():
            return super().log_change(request, obj, message)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: SiteDetails | None = None) -> bool:
        return False
