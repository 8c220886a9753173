"""The switch between languages."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django.views.i18n import set_language

from accounts.languages import save_choice
from accounts.refusals import Refused


@require_http_methods(["GET", "HEAD", "POST"])
def switch(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/language.html", {"back": request.GET.get("next", "/")})
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        raise Refused(_("This site is not offered in that language."))
    save_choice(request.user, language)
    # It sets the cookie, and goes to `next` if that is on this site.
    return set_language(request)
