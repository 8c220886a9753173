from datetime import date, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.current_player import current_player, player_or_new_guest
from accounts.refusals import Unreadable
from games import inputs
from games.engine.digits import ascii_digits
from games.klondike.contests import daily, daily_calendar, daily_places
from games.klondike.web import questions
from games.models import DAILY_PRESETS, Category, Result
from games.responses import link_to_share


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    player, today = current_player(request), daily.today()
    month = request.GET.get("month")
    first = min(_date(f"{month}-01") if month else today, today).replace(day=1)
    following = (first + timedelta(days=31)).replace(day=1)
    preset = inputs.choice(request.GET, "rules", DAILY_PRESETS, DAILY_PRESETS[0])
    weeks = daily_calendar.month_of(player, preset, first)
    context = {
        "today": today,
        "preset": preset,
        "weeks": weeks,
        "progress": daily_calendar.progress_in(weeks),
        "has_missed_days": daily_calendar.has_missed_days(weeks),
        "month": first,
        "earlier": first - timedelta(days=1) if daily.began_before(first) else None,
        "later": following if following <= today else None,
        "dailies": [daily.standing_today(player, each) for each in DAILY_PRESETS],
    }
    return render(request, "klondike/contests/daily.html", context)


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    preset = inputs.choice(request.POST, "rules", DAILY_PRESETS)
    day = _date(request.POST["day"]) if request.POST.get("day") else daily.today()
    if (
        questions.may_ask(request)
        and not inputs.is_on(request.POST, "agree")
        and daily.would_play_unranked(current_player(request), day, preset)
    ):
        return questions.about_the_daily(request)
    return redirect(daily.play(player_or_new_guest(request), day, preset))


def result_context(request: HttpRequest, result: Result) -> dict[str, Any]:
    """What its player's result sheet adds for a game on a daily's cards."""
    link = link_to_share(request, reverse("klondike:daily"))
    if result.category == Category.DAILY:
        return {"boast": daily.boast(result, link), "daily_place": daily_places.place_of(result)}
    if result.day and result.won and result.preset in DAILY_PRESETS:
        return {"boast": daily.boast(result, link), "late_for": result}
    return {}


def _date(text: str) -> date:
    try:
        found = date.fromisoformat(ascii_digits(text))
    except ValueError:
        found = date.min
    if not 2000 <= found.year < 3000:
        raise Unreadable(_("That is not a date. Write a day as 2027-01-31, a month as 2027-01."))
    return found
