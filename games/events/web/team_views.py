"""A team's page, where its captain makes it up and its link leads."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.refusals import Refused
from games.events.display.personal import teams
from games.events.models import Event
from games.events.web import button_views, page
from games.events.web.buttons.teams import PAIR_OF
from games.responses import link_to_share


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def team(request: HttpRequest, public_id: str, number: int) -> HttpResponse:
    event, show = page.event_or_404(public_id), partial(_show, number)
    if request.method == "POST":
        answer = button_views.press(request, event, show, request.get_full_path())
        is_done = request.user.is_authenticated and isinstance(answer, HttpResponseRedirect)
        if is_done and request.POST.get("do") == "team_pairs":
            messages.success(request, _("The pairs are saved."))
        return answer
    return show(request, event)


def _show(
    number: int, request: HttpRequest, event: Event, refusal: Refused | None = None
) -> HttpResponse:
    found = event.entries.filter(number=number).first() if event.is_for_teams else None
    if found is None:
        return page.show(
            request, event, refusal or Refused(_("That team is no longer in this event."))
        )
    reader = request.user if isinstance(request.user, User) else None
    context = teams.page_of(event, found, reader, request.GET.get("key", ""))
    if context["may_pick"]:
        key = "" if found.club else f"?key={found.invitation_key}"
        context["link"] = link_to_share(request, request.path + key)
        # Pairs that were refused stay as they were chosen, since a large team has many to choose.
        context["picks"] = [
            (player, request.POST.get(f"{PAIR_OF}{player.user_id}", str(pair.number)))
            for pair in context["pairs"]
            for player in filter(None, pair.players)
        ]
    context |= {"event": event, "refusal": refusal}
    status = refusal.status if refusal else 200
    return render(request, "events/teams/page.html", context, status=status)
