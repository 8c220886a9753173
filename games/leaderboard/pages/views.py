from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.current_player import current_player
from games.leaderboard.catalogue import words
from games.leaderboard.catalogue.boards import Measure
from games.leaderboard.pages import front, listing, selection
from games.leaderboard.pages.menus import MEASURES, menus_for
from games.models import Kind


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    main, others = front.main_and_others(front.both_games(current_player(request)))
    return render(request, "leaderboard/overview.html", {"main": main, "others": others})


@require_safe
@never_cache
def klondike(request: HttpRequest) -> HttpResponse:
    menus = menus_for(selection.read(Measure.LADDER, {}))
    main, others = front.main_and_others(front.klondike(current_player(request)))
    context = {"kind": Kind.KLONDIKE, "menus": menus, "main": main, "others": others}
    return render(request, "leaderboard/overview.html", context)


@require_safe
@never_cache
def board(request: HttpRequest, kind: Kind, measure: str) -> HttpResponse:
    if measure not in MEASURES[kind]:
        why = _("There is no such board. Choose from: %(boards)s.")
        raise selection.Missing(why % {"boards": ", ".join(MEASURES[kind])})
    chosen = selection.read(Measure(measure), request.GET)
    number = None if request.GET.get("page") == "mine" else selection.page_number(request.GET)
    context = {
        "kind": kind,
        "listing": listing.page_of(chosen, current_player(request), number),
        "explanation": words.explain(chosen.board.measure),
        "menus": menus_for(chosen),
    }
    return render(request, "leaderboard/board.html", context)
