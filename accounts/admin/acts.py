"""The buttons on a row's page. Each asks for a reason, calls one action, and is logged."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar, cast

from django import forms
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.admin.lists import LongListAdmin
from accounts.languages import isolated, site_language
from accounts.models import User
from accounts.models.moderation import MAX_REASON_LENGTH
from accounts.refusals import NotAllowed, Refused

M = TypeVar("M", bound=Model)


class ReasonForm(forms.Form):
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=MAX_REASON_LENGTH)


@dataclass(frozen=True)
class Act:
    label: Any
    explanation: Any
    permission: str
    run: Callable[[User, Any, dict[str, Any]], object]
    """Takes who acts, the row and the form's values."""
    is_offered: Callable[[User, Any], bool]
    form: type[ReasonForm] = ReasonForm
    is_grave: bool = False


class ActingAdmin(LongListAdmin[M]):
    change_form_template = "admin/acts_page.html"
    acts: ClassVar[Mapping[str, Act]] = {}

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.act_view)
        name = f"{self.opts.app_label}_{self.opts.model_name}_act"
        return [path("<int:pk>/do/<slug:name>/", view, name=name), *super().get_urls()]

    def facts_about(self, request: HttpRequest, row: M) -> dict[str, Any]:
        """More for the template of the row's page."""
        return {}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if row := context.get("original"):
            offered = {name: act for name, act in self.acts.items() if _may(request, act, row)}
            context |= {"acts": offered, "title": str(row), "subtitle": None}
            context |= self.facts_about(request, row)
        return super().render_change_form(request, context, *args, **kwargs)

    def act_view(self, request: HttpRequest, pk: int, name: str) -> HttpResponse:
        act, row = self.acts.get(name), self.get_object(request, str(pk))
        if act is None or row is None:
            raise Http404
        if not request.user.has_perm(act.permission):
            raise PermissionDenied
        if not _may(request, act, row):
            raise NotAllowed(
                _("That has been done already, does not apply here, or concerns staff or yourself.")
            )
        form = act.form(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                act.run(cast(User, request.user), row, form.cleaned_data)
            except Refused as refusal:
                form.add_error(None, str(refusal))
            else:
                with site_language():
                    self.log_act(request, act, row, form.cleaned_data["reason"])
                return self.after_act(request, name, row)
        return self.render_act(request, act, row, {"form": form})

    def log_act(self, request: HttpRequest, act: Act, row: M, reason: str) -> None:
        self.log_change(request, row, f"{act.label}: {reason}" if reason else str(act.label))

    def after_act(self, request: HttpRequest, name: str, row: M) -> HttpResponse:
        self.message_user(request, _("%(act)s: done.") % {"act": self.acts[name].label})
        return redirect(self.page_after(row))

    def page_after(self, row: M) -> str:
        return address_of(row)

    def render_act(
        self, request: HttpRequest, act: Act, row: M, more: dict[str, Any]
    ) -> HttpResponse:
        request.current_app = self.admin_site.name
        title = f"{act.label}: {isolated(row)}"
        context = {"act": act, "original": row, "opts": self.opts, "title": title}
        return render(
            request, "admin/act.html", self.admin_site.each_context(request) | context | more
        )


def address_of(row: Model) -> str:
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])


def link_to(row: Model | None) -> str:
    """A row's own page would print None as a word, though a list shows it as a dash."""
    return format_html('<a href="{}"><bdi>{}</bdi></a>', address_of(row), row) if row else "-"


def _may(request: HttpRequest, act: Act, row: Model) -> bool:
    return request.user.has_perm(act.permission) and act.is_offered(cast(User, request.user), row)
