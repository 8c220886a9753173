from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.current_player import player_or_new_guest
from games import inputs
from games.engine.klondike.record import Record
from games.engine.klondike.rules import CHOICES, parse_rules
from games.engine.malformed import Malformed
from games.klondike.deals import imports
from games.klondike.display import words
from games.klondike.help import advice
from games.klondike.play import dealing


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest) -> HttpResponse:
    context = {
        "presets": words.PRESET_NAMES,
        "sent": request.POST,
        "most_kb": imports.MOST_KB,
        "most_moves": imports.MOST_MOVES,
    }
    if request.method != "POST":
        return render(request, "klondike/import.html", context)
    try:
        record = _read(request)
    except Malformed as error:
        context["error"] = error.describe(_)
        return render(request, "klondike/import.html", context, status=400)
    player = player_or_new_guest(request)
    game = dealing.deal_record(player, record)
    if not inputs.is_on(request.POST, "solve"):
        return redirect(game)
    advice.accept_help(player, game)
    return redirect(reverse("klondike:advice", args=[game.public_id], query={"ask": "check"}))


def _read(request: HttpRequest) -> Record:
    upload = request.FILES.get("file")
    data = upload.read() if upload else request.POST.get("deal", "").encode()
    return imports.read_deal(data, inputs.rules(request.POST, parse_rules, CHOICES))
