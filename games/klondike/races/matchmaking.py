"""Race now. Each seeker waits in a race of their own, until two are at their pages together."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import friends, presence
from accounts.models import User
from accounts.refusals import Refused
from games.klondike.models import Race, Racer
from games.klondike.races import lobby, news

PRESET = "relaxed-1"
"""One for everybody, so that the few who are waiting find each other."""
COMPUTER_AFTER = timedelta(seconds=20)
MOST_CONSIDERED = 200


def seek(player: User) -> Race:
    """Someone who is in the middle of such a race is taken back to it."""
    unfinished = Racer.objects.filter(user=player, ending="", race__is_quick=True)
    if racer := unfinished.exclude(race__contest=None).first():
        return racer.race
    race = lobby.create(player, PRESET, is_quick=True)
    if not presence.among([player.pk], race.place):
        with lobby.holding(race):
            news.changed(race, created_at=timezone.now())
    return look_for_a_rival(player, race)


def look_for_a_rival(player: User, race: Race) -> Race:
    """The race that this seeker is now in: their own, or that of someone who was waiting."""
    presence.mark(player.pk, race.place)
    other = _longest_waiting(player, race) if race.is_waiting else None
    if other is None:
        return race
    cards = lobby.fresh_deal(race)
    with lobby.holding(race, other):
        if race.is_waiting and other.is_waiting:
            race.racers.all().delete()
            other.racers.create(user=player)
            news.changed(race, is_called_off=True, sequel=other)
            lobby.count_down(other, cards)
    return race.sequel or race


def wait_for_the_computer(race: Race) -> timedelta:
    return max(timedelta(), race.created_at + COMPUTER_AFTER - timezone.now())


def race_the_computer(player: User | None, race: Race) -> None:
    """If a person was found meanwhile, the race is against them."""
    lobby.require_racer(player, race)
    if not race.is_waiting:
        return
    if not race.is_quick or wait_for_the_computer(race):
        raise Refused(_("The computer races only when “Race now” has found nobody."))
    cards = lobby.fresh_deal(race)
    with lobby.holding(race):
        if race.is_waiting:
            race.racers.create(is_computer=True)
            lobby.count_down(race, cards)


def _longest_waiting(player: User, race: Race) -> Race | None:
    waiting = lobby.waiting_races().filter(is_quick=True).exclude(racers__user=player)
    latest = Racer.objects.filter(race__in=waiting).select_related("race")
    for racer in reversed(latest.order_by("-race__created_at")[:MOST_CONSIDERED]):
        is_there = racer.user_id and presence.among([racer.user_id], racer.race.place)
        if is_there and not friends.is_blocked_between(player, [racer.user_id]):
            return racer.race
    return None
