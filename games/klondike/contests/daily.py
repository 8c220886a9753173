"""The daily deals: the same cards for everyone, from one midnight UTC to the next."""

from datetime import date, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import site
from accounts.models import User
from accounts.refusals import Refused
from games import store
from games.ai.klondike.grading import Grade
from games.engine.cards import read_cards, write_cards
from games.engine.klondike.rules import PRESETS
from games.klondike.deals import pool
from games.klondike.display import words
from games.klondike.models import Daily, DailyAttempt
from games.klondike.play import dealing
from games.models import DAILY_PRESETS, Category, Game, Result, Unranked
from games.templatetags.cards import stopwatch
from games.workers import Busy

_NO_RESULT = (Unranked.IMPORTED, Unranked.WON_BEFORE)


def today() -> date:
    return timezone.now().date()


def daily_for(day: date, preset: str) -> Daily:
    """Today's is drawn from the pool when first wanted, so nobody can know it before."""
    if daily := Daily.objects.filter(day=day, preset=preset).first():
        return daily
    if day != today():
        raise Refused(_("There is no daily deal for that day."))
    deal = pool.take(PRESETS[preset], Grade.MEDIUM)
    if deal is None:
        raise Busy(_("Today’s deal is still being prepared. Try again in a moment."))
    pack = write_cards(deal.pack)
    return Daily.objects.get_or_create(day=day, preset=preset, defaults={"pack": pack})[0]


def prepare_today() -> None:
    """Draw today's deals even if nobody comes, so that the calendar has no gaps."""
    for preset in DAILY_PRESETS:
        if pool.has_ready(PRESETS[preset], Grade.MEDIUM):
            daily_for(today(), preset)


def began_before(day: date) -> bool:
    return Daily.objects.filter(day__lt=day).exists()


def play(player: User, day: date, preset: str) -> Game:
    """Today: the player's one attempt, begun or resumed. An earlier day: a late game."""
    daily = daily_for(day, preset)
    rules, pack = PRESETS[preset], read_cards(daily.pack)
    if day < today():
        begun = late_games(player, preset).filter(day=day).first()
        return begun or dealing.deal_known(player, rules, pack)
    with dealing.dealing_to(player):
        if attempt := DailyAttempt.objects.filter(daily=daily, user=player).first():
            return attempt.game
        game = dealing.deal(player, rules, pack, Category.DAILY)
        DailyAttempt.objects.create(daily=daily, user=player, game=game)
    return game


def late_games(player: User, preset: str) -> QuerySet[Game]:
    """The player's open games on the cards of a daily, other than attempts and challenges."""
    games = dealing.open_games(player).filter(preset=preset, category=Category.KNOWN)
    return games.exclude(day=None).filter(answered_challenges=None).exclude(unranked__in=_NO_RESULT)


def would_play_unranked(player: User | None, day: date, preset: str) -> bool:
    """Whether someone who is not logged in is about to see today's cards for the first time."""
    if day != today() or (player and not player.is_guest):
        return False
    return not standing_today(player, preset)["game"]


def hand_over_attempts(guest_id: int, account_id: int) -> None:
    """A guest who has seen today's cards gets no second, ranked, try by logging in."""
    guests, own = (DailyAttempt.objects.filter(user=each) for each in (guest_id, account_id))
    # Nor may the guest have scouted for an attempt that the account has open.
    for attempt in own.filter(daily__in=guests.values("daily"), game__ended_at=None):
        store.mark_assisted(attempt.game)
    # A second try is a replay, so it sets no best and earns no achievement.
    for attempt in guests.filter(daily__in=own.values("daily")):
        store.mark_known(attempt.game)
    guests.exclude(daily__in=own.values("daily")).update(user=account_id)


def streak(player: User | None, preset: str, until: date) -> int:
    """Days in a row on which the daily was won. `until` counts against it only once it is lost."""
    if player is None:
        return 0
    attempts = DailyAttempt.objects.filter(user=player, daily__preset=preset)
    counted = attempts.filter(game__results__voided=False)
    won = dict(counted.values_list("daily__day", "game__results__won"))
    day = until if won.get(until) is not None else until - timedelta(days=1)
    days = 0
    while won.get(day - timedelta(days=days)):
        days += 1
    return days


def boast(result: Result, link: str) -> str:
    """A result to share. It names no card, and nothing that would help."""
    home = result.details["cards_home"]
    facts = {
        "day": result.day,
        "name": words.PRESET_NAMES[result.preset],
        "time": stopwatch(result.duration),
        "moves": result.moves,
        "site": site.current().name,
        "home": home,
        "streak": streak(result.user, result.preset, result.day or today()),
    }
    if not result.won:
        told = _("%(home)s of 52 cards on the foundations.")
    elif result.category != Category.DAILY:
        told = _("Won late, in %(time)s.")
    elif result.assisted:
        told = ngettext(
            "Won with help, in %(time)s and %(moves)s move. Streak: %(streak)s.",
            "Won with help, in %(time)s and %(moves)s moves. Streak: %(streak)s.",
            result.moves or 0,
        )
    else:
        told = ngettext(
            "Won in %(time)s and %(moves)s move. Streak: %(streak)s.",
            "Won in %(time)s and %(moves)s moves. Streak: %(streak)s.",
            result.moves or 0,
        )
    squares = "🟩" * (home * 10 // 52) + "⬜" * (10 - home * 10 // 52)
    lines = [_("%(site)s daily, %(day)s: %(name)s") % facts, squares, told % facts, link]
    return "\n".join(lines)


def standing_today(player: User | None, preset: str) -> dict[str, Any]:
    attempts = DailyAttempt.objects.filter(user=player, daily__day=today(), daily__preset=preset)
    attempt = attempts.select_related("game").first() if player else None
    return {
        "day": today(),
        "preset": preset,
        "game": attempt and attempt.game,
        "result": attempt and Result.objects.filter(game=attempt.game).first(),
        "streak": streak(player, preset, today()),
    }
