from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.refusals import Refused
from games.clubs.forms import ClubForm, EditForm
from games.clubs.membership import founding
from games.clubs.membership.guards import require_open, require_owner
from games.clubs.models import Joining
from games.clubs.web.pages import club_or_404, place_in


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def new(request: HttpRequest) -> HttpResponse:
    sent = request.POST if request.method == "POST" else None
    form = ClubForm(sent, initial={"joining": Joining.OPEN})
    status = 400 if form.errors else 200
    if form.is_valid():
        try:
            return redirect(founding.found(cast(User, request.user), **form.cleaned_data))
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    return render(request, "clubs/new.html", {"form": form}, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def edit(request: HttpRequest, public_id: str) -> HttpResponse:
    club, user = club_or_404(public_id), cast(User, request.user)
    require_open(club)
    require_owner(user, club)
    initial = {name: getattr(club, name) for name in EditForm.base_fields}
    form = EditForm(request.POST if request.method == "POST" else None, initial=initial)
    status = 400 if form.errors else 200
    if form.is_valid():
        try:
            founding.edit(user, club, form.changes())
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
        else:
            messages.success(request, _("Your changes are saved."))
            return redirect(club)
    context = place_in(club, request) | {"form": form}
    return render(request, "clubs/edit.html", context, status=status)
