from allauth.account.forms import ReauthenticateForm
from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import deletion, export, sanctions, site
from accounts.current_player import BARRED_KEY, current_player, player_or_new_guest
from accounts.models import Sanction, User
from accounts.preferences import PreferencesForm, preferences_of, save_preferences
from accounts.refusals import NotAllowed


@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        context = {"sanctions": _sanctions_of(current_player(request))}
        return render(request, "accounts/settings.html", context)
    form = PreferencesForm(request.POST, initial=preferences_of(current_player(request)))
    if not form.is_valid():
        return render(request, "accounts/settings.html", {"preferences_form": form}, status=400)
    save_preferences(player_or_new_guest(request), form.changes())
    if request.headers.get("HX-Request"):
        return HttpResponse(status=204)
    messages.success(request, _("Your settings are saved."))
    return redirect("settings")


@require_POST
def download(request: HttpRequest) -> HttpResponse:
    data = export.data_of(_player(request))
    response = JsonResponse(data, json_dumps_params={"ensure_ascii": False, "indent": 1})
    response["Content-Disposition"] = 'attachment; filename="my-data.json"'
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def delete(request: HttpRequest) -> HttpResponse:
    player = _player(request)
    sent = request.POST if request.method == "POST" else None
    form = Form(sent) if player.is_guest else ReauthenticateForm(sent, user=player)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    deletion.delete_promptly(player)
    request.session.flush()
    messages.success(request, _("Your data has been deleted."))
    return redirect("home")


@require_safe
@never_cache
def barred(request: HttpRequest) -> HttpResponse:
    """Only someone who has just given the right password is told why."""
    user_id = request.session.get(BARRED_KEY, 0)
    bars = Sanction.objects.in_force().filter(user=user_id, kind__in=sanctions.BARS)
    reasons = [sanctions.explain(bar) for bar in bars]
    return render(request, "account/account_inactive.html", {"reasons": reasons})


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {"text": site.stored().privacy, "guest_days": deletion.guests_are_kept_for().days}
    return render(request, "accounts/privacy.html", context)


def _player(request: HttpRequest) -> User:
    player = current_player(request)
    if player is None:
        raise NotAllowed(_("This browser has no games here. Log in if you have an account."))
    return player


def _sanctions_of(player: User | None) -> list[str]:
    return [sanctions.explain(each) for each in player.sanctions.in_force()] if player else []
