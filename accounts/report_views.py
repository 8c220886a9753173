"""The page on which anything but a line of chat is reported."""

from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import reports
from accounts.models import User
from accounts.models.moderation import MAX_REASON_LENGTH
from accounts.refusals import Refused


class ReportForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("What is wrong with it? (optional)"),
        max_length=MAX_REASON_LENGTH,
        required=False,
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def report_page(
    request: HttpRequest, thing: reports.Reportable, text: str, author: User | None
) -> HttpResponse:
    """Call it from a view that has found the thing. `author` is whoever answers for `text`."""
    form = ReportForm(request.POST if request.method == "POST" else None)
    status = 400 if form.errors else 200
    if form.is_valid():
        try:
            reports.file(cast(User, request.user), thing, text, author, form.cleaned_data["reason"])
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
        else:
            messages.success(request, _("Thank you. The moderators have your report."))
            return redirect(thing.get_absolute_url())
    context = {"form": form, "text": text, "back": thing.get_absolute_url()}
    return render(request, "accounts/report.html", context, status=status)
