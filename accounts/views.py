from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.preferences import PreferencesForm, save_preferences
from accounts.sessions import player_or_new_guest


@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/settings.html")
    form = PreferencesForm(request.POST)
    if not form.is_valid():
        return render(request, "accounts/settings.html", {"preferences_form": form}, status=400)
    save_preferences(player_or_new_guest(request), form.cleaned_data)
    if request.headers.get("HX-Request"):
        return HttpResponse(status=204)
    messages.success(request, _("Your settings are saved."))
    return redirect("settings")
