"""The pages that belong to no one app."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import site
from accounts.current_player import current_player
from cardsite.home import AT_A_TIME, home_for, unfinished_games
from cardsite.staff.health import trouble
from games.responses import fields_sent, wants_partial


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "cardsite/home.html", home_for(current_player(request)))


@require_safe
@never_cache
def unfinished(request: HttpRequest) -> HttpResponse:
    player, page = current_player(request), request.GET.get("page")
    context = unfinished_games(player, AT_A_TIME, page) if player else {}
    return render(request, "cardsite/unfinished_page.html", context)


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    if found := trouble():
        return HttpResponse(f"{found}\n", "text/plain; charset=utf-8", 503)
    return HttpResponse("ok\n", "text/plain")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"art/icon-{n}.png"), "sizes": f"{n}x{n}", "purpose": "any maskable"}
        for n in (192, 512)
    ]
    content = {
        "name": site.current().name,
        "description": _("Klondike solitaire and Trinidad’s All Fours."),
        "start_url": "/",
        "display": "standalone",
        "theme_color": "#0b4237",
        "background_color": "#0f5a4a",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


def error_page(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    """Rendered without the request, since its session or its host may be what failed."""
    if request.headers.get("HX-Request"):
        return HttpResponse(reason, "text/plain; charset=utf-8", status)
    page = render_to_string("cardsite/error.html", {"reason": reason, "status": status})
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        reason = _("This site does not answer to that name. Its owner can add it to %(setting)s.")
        return error_page(request, reason % {"setting": "CARDSITE_HOSTS"}, 400)
    return error_page(request, _("That request could not be read."), 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, _("Your account may not open this page."), 403)


@never_cache
def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    if _may_be_sent_again(request):
        context = {"sent": fields_sent(request)}
        return render(request, "cardsite/form_again.html", context, status=403)
    why = _("That form has expired, or cookies are blocked. Reload the page and try again.")
    return error_page(request, why, 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    why = _("There is no page or game at this address. Check that the link is whole.")
    return error_page(request, why, 404)


def server_error(request: HttpRequest) -> HttpResponse:
    why = _("Something went wrong on our side. Your games are safe: try again in a moment.")
    return error_page(request, why, 500)


def _may_be_sent_again(request: HttpRequest) -> bool:
    """Another site's form must never be given a token, and a password never written in a page."""
    return (
        request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}"
        and "csrfmiddlewaretoken" in request.POST
        and not (wants_partial(request) or request.FILES)
        and not any("password" in name for name in request.POST)
    )
