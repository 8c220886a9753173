"""A race before its countdown: making it, joining, leaving, inviting and starting."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import friends, presence, throttle
from accounts.current_player import hold_guests, hold_players
from accounts.models import User
from accounts.refusals import NotAllowed, Refused
from games import clock, seals, store
from games.ai.klondike.grading import Grade
from games.engine.cards import write_cards
from games.engine.klondike.rules import PRESETS
from games.klondike.deals import pool
from games.klondike.models import Race, RaceInvitation, Racer
from games.klondike.races import news
from games.klondike.races.referee import RACE_REFEREE
from games.models import Category, Game, Seal, Seat, Unranked

MOST_RACERS = 8
USUAL_MINUTES = 10
MOST_MINUTES = 60
HOST_IS_AWAITED = 120
"""Seconds. Once the host has been away this long, any racer may start."""
KEPT_WAITING = timedelta(days=1)

COMPUTER = "ordinary"


@contextmanager
def holding(*races: Race, newcomer: User | None = None) -> Iterator[None]:
    """A transaction that sees these races as they now are, and in which nobody else changes one."""
    with store.writing():
        entered = Racer.objects.filter(race__in=races).values_list("user", flat=True)
        hold_guests([pk for pk in (*entered, newcomer and newcomer.pk) if pk])
        for race in sorted(races, key=lambda race: race.pk):
            if not Race.objects.filter(pk=race.pk).select_for_update(no_key=True):
                raise Refused(_("This race was called off."))
            race.read_again()
        yield


def create(host: User, preset: str, minutes: int = USUAL_MINUTES, is_quick: bool = False) -> Race:
    """A second tap finds the race that the first one made."""
    throttle.spend("new_game", host.pk)
    with store.one_at_a_time(f"races of {host.pk}"):
        hold_players([host.pk])
        alike = waiting_races().filter(preset=preset, minutes=minutes, is_quick=is_quick)
        for race in alike.filter(racers__user=host, previous=None):
            if len(race.field) == 1:
                return race
        return open_race(host, preset, minutes, is_quick)


def open_race(host: User, preset: str, minutes: int, is_quick: bool = False) -> Race:
    race = Race.objects.create(
        preset=preset, minutes=minutes, is_quick=is_quick, created_at=timezone.now()
    )
    race.racers.create(user=host)
    return race


def waiting_races() -> QuerySet[Race]:
    return Race.objects.filter(contest=None, is_called_off=False)


def join(player: User, race: Race) -> None:
    throttle.spend("seat", player.pk)
    with holding(race, newcomer=player):
        hold_players([player.pk])
        if race.racer_for(player):
            raise Refused(_("You are already in this race."))
        require_waiting(race, _("This race has already started, so it is too late to join."))
        if race.is_quick:
            raise NotAllowed(_("This racer is waiting for whoever presses “Race now”."))
        if len(race.field) >= MOST_RACERS:
            raise Refused(_("This race is full."))
        if friends.is_blocked_between(player, [racer.user_id for racer in race.field]):
            raise NotAllowed(_("You cannot join this race."))
        race.racers.create(user=player)
        news.changed(race)


def leave(player: User | None, race: Race) -> None:
    """The next to have joined becomes the host, and the last to leave calls the race off."""
    with holding(race):
        if racer := race.racer_for(player):
            require_waiting(race, _("The race has started. To leave it, give up your game."))
            racer.delete()
            others = [each for each in race.field if each is not racer and each.user_id]
            news.changed(race, is_called_off=not others)


def invite(player: User | None, race: Race, friend: User) -> None:
    racer = require_racer(player, race)
    require_waiting(race, _("This race has already started, so it is too late to join."))
    if race.is_quick or not friends.are_friends(racer, friend):
        raise NotAllowed(_("Only friends can be invited by name. Send the link instead."))
    throttle.spend("invite", racer.pk)
    with holding(race):
        race.invitations.update_or_create(friend=friend, defaults={"sender": racer})
        news.tell(friend.pk, race, gettext_noop("%(name)s invites you to a Klondike race."), racer)
        news.changed(race)


def invitations_for(friend: User) -> QuerySet[RaceInvitation]:
    invited = RaceInvitation.objects.filter(
        friend=friend, race__contest=None, race__is_called_off=False
    )
    untaken = invited.exclude(race__racers__user=friend)
    return untaken.exclude(sender__in=friends.unheard_by(friend)).select_related("race", "sender")


def may_start(player: User | None, race: Race) -> bool:
    host = race.field[0].user_id if race.field else None
    if player is None or host is None or not race.racer_for(player):
        return False
    return host == player.pk or presence.seconds_missed(host, race.place) > HOST_IS_AWAITED


def start(player: User | None, race: Race) -> None:
    """Begin the countdown. A second tap changes nothing."""
    racer = require_racer(player, race)
    if race.contest_id:
        return
    _require_ready(racer, race)
    throttle.spend("winnable_deal", racer.pk)
    cards = fresh_deal(race)
    with holding(race):
        if not race.contest_id:
            _require_ready(racer, race)
            count_down(race, cards)


def fresh_deal(race: Race) -> str:
    """Call it outside a transaction: on a new site it waits for the solver."""
    if deal := pool.take(PRESETS[race.preset], Grade.EASY):
        return write_cards(deal.pack)
    raise Refused(_("No winnable deal is ready yet. Try again in a moment."))


def count_down(race: Race, cards: str) -> None:
    """Call it while `holding` the race. No racer has a game, or sees a card, until it ends."""
    race.read_again()
    contest = Game(
        public_id=race.public_id,
        rules=asdict(PRESETS[race.preset]),
        preset=race.preset,
        opening={"pack": cards, "minutes": race.minutes},
        unranked=_why_unranked(race),
        category=Category.RACE,
        seal=seals.place(cards, Seal.Reason.RACE),
    )
    seats = [_seat(racer, number) for number, racer in enumerate(race.field)]
    news.changed(race, contest=store.add(store.set_up(RACE_REFEREE, contest), seats))
    people = {racer.user_id for racer in race.field if racer.user_id}
    for absent in people - presence.among(people, race.place):
        news.tell(absent, race, gettext_noop("Your Klondike race is starting."))
    if contest.due_at:
        transaction.on_commit(partial(clock.wake_by, contest.due_at))


def rematch(player: User | None, race: Race) -> Race:
    """The first to ask hosts it, and the others join. Against the computer it starts at once."""
    racer = require_racer(player, race)
    if not race.is_over:
        raise Refused(_("A rematch can begin when this race is over."))
    throttle.spend("new_game", racer.pk)
    with holding(race):
        again = race.sequel
        if again is None or again.is_called_off or again.is_over:
            again = open_race(racer, race.preset, race.minutes)
            for other in race.field:
                if other.is_computer:
                    again.racers.create(is_computer=True)
                elif other.user and not friends.is_blocked_between(racer, [other.user_id]):
                    _ask_back(other.user, again, racer)
            news.changed(race, sequel=again)
    if not again.racer_for(racer):
        join(racer, again)
    if any(each.is_computer for each in again.field):
        start(racer, again)
    return again


def forget_unstarted() -> None:
    old = Race.objects.filter(contest=None, created_at__lt=timezone.now() - KEPT_WAITING)
    if ids := list(old.values_list("pk", flat=True)[:500]):
        with store.writing():
            old.filter(pk__in=ids).delete()


def require_racer(player: User | None, race: Race) -> User:
    if player is None or not race.racer_for(player):
        raise NotAllowed(_("Only someone in this race can do that."))
    return player


def require_waiting(race: Race, if_started: str) -> None:
    if race.is_called_off:
        raise Refused(_("This race was called off."))
    if race.contest_id:
        raise Refused(if_started)


def _require_ready(player: User, race: Race) -> None:
    if not may_start(player, race):
        raise NotAllowed(_("Only the host can start the race."))
    if len(race.field) < 2:
        raise Refused(_("A race needs at least two racers. Wait for someone to join."))


def _ask_back(other: User, again: Race, host: User) -> None:
    if other != host:
        again.invitations.get_or_create(friend=other, defaults={"sender": host})
        news.tell(other.pk, again, gettext_noop("%(name)s wants a rematch."), host)


def _why_unranked(race: Race) -> str:
    if any(racer.is_computer for racer in race.field):
        return Unranked.BOTS
    if not race.is_quick:
        return Unranked.FRIENDLY
    return Unranked.GUEST if any(each.user and each.user.is_guest for each in race.field) else ""


def _seat(racer: Racer, number: int) -> Seat:
    return Seat(number=number, user=racer.user, bot=COMPUTER if racer.is_computer else "")
