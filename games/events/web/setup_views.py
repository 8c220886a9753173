from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from accounts.current_player import player_or_new_guest
from accounts.refusals import Refused
from games import marks
from games.events.actions import setting_up
from games.events.actions.permissions import require_organiser
from games.events.models import Event
from games.events.web import page
from games.events.web.forms.setup import SetupForm, blank_event, clubs_run_by


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    maker, asked_for = player_or_new_guest(request), request.GET.get("club")
    club = next((each for each in clubs_run_by(maker) if each.public_id == asked_for), None)
    form = SetupForm(maker, blank_event(club), request.POST if request.method == "POST" else None)
    try:
        if form.is_valid():
            return redirect(setting_up.create_event(maker, **form.settings()))
    except Refused as refusal:
        return _show(request, form, refusal)
    return _show(request, form)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, public_id: str) -> HttpResponse:
    organiser, event = player_or_new_guest(request), get_object_or_404(Event, public_id=public_id)
    try:
        require_organiser(organiser, event)
        setting_up.require_editable(event)
    except Refused as refusal:
        return page.show(request, event, refusal)
    form = SetupForm(organiser, event, request.POST if request.method == "POST" else None)
    seen = request.POST.get("seen") or setting_up.mark_of(event)
    try:
        if form.is_valid():
            setting_up.edit_event(organiser, event, marks.seen_in(request.POST), **form.settings())
            return redirect(event)
    except marks.Overtaken as refusal:
        return _show(request, form, refusal, setting_up.mark_of(event))
    except Refused as refusal:
        return _show(request, form, refusal, seen)
    return _show(request, form, seen=seen)


def _show(
    request: HttpRequest, form: SetupForm, refusal: Refused | None = None, seen: int | str = ""
) -> HttpResponse:
    status = refusal.status if refusal else 400 if form.errors else 200
    context = {"form": form, "event": form.event, "refusal": refusal, "seen": seen}
    with timezone.override(form.zone):
        return render(request, "events/new.html", context, status=status)
