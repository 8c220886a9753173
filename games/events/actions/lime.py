"""Coming to a lime and going, alone or with a partner, and the organiser's part in it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import throttle
from accounts.languages import isolated
from accounts.models import User
from accounts.refusals import Refused, Unreadable
from games.allfours.models import MatchGame
from games.events.actions import acts, entries
from games.events.actions.permissions import require_may_play, require_organiser
from games.events.models import Doing, Event, Format, Limer, Status
from games.events.running import rulings
from games.events.running.formats.lime import queue, runner, weekly
from games.events.running.locking import changing
from games.events.running.telling import tell

MOST_AT_ONCE = 200


def enter(player: User, event: Event, partner: User | None = None) -> None:
    """Also to come back, to ask another partner, or to go on without one."""
    with _open(event) as current:
        require_may_play(player, current)
        limer = current.limers.filter(user=player).first()
        if partner:
            _ask(player, current, partner)
        elif limer is None or limer.doing in queue.GONE:
            queue.enter_as(current, [_arrive(player, current)])
        elif limer.asked_id or limer.partner_id:
            _go_alone(current, limer)
        else:
            _play_on(limer)


def accept(player: User, event: Event, asker_id: int | None = None) -> None:
    """`asker_id` is a `Limer`'s, for someone whom several have asked."""
    with _open(event) as current:
        require_may_play(player, current)
        _pair(current, _asker(player, current, asker_id), player)


def decline(player: User, event: Event, asker_id: int | None = None) -> None:
    with _open(event) as current:
        _turn_down(current, _asker(player, current, asker_id), player)


def sit_out(player: User, event: Event) -> None:
    """Until another match has been played. A partner waits too."""
    with _open(event) as current:
        limer = _here(player, current)
        if current.status != Status.PLAYING:
            raise Refused(_("This lime has not started yet."))
        if limer.doing == Doing.PLAYING:
            current.limers.filter(pk=limer.pk).update(after_match=Doing.RESTING)
        else:
            queue.move(limer, Doing.RESTING)


def play_on(player: User, event: Event) -> None:
    """Think better of sitting out or of leaving after this match."""
    with _open(event) as current:
        _play_on(_here(player, current))


def leave(player: User, event: Event, after_match: bool = False) -> None:
    """A match that has been dealt is always played first."""
    with _held(event) as current:
        _send_home(current, _here(player, current), after_match)


def remove(organiser: User, event: Event, player: User, reason: str = "") -> None:
    with _held(event) as current:
        require_organiser(organiser, current)
        limer = current.limers.filter(user=player).exclude(doing__in=queue.GONE).first()
        if limer is None or limer.after_match == Doing.LEFT:
            raise Refused(_("%(name)s is not in the queue.") % {"name": isolated(player)})
        _send_home(current, limer, after_match=False)
        acts.record(current, organiser, acts.Kind.UNQUEUED, reason, user=player.pk)
        sentence = gettext_noop("%(name)s has taken you out of the queue in %(event)s.")
        tell(current, [player.pk], sentence, organiser)


def end(organiser: User, event: Event) -> None:
    with _held(event) as current:
        require_organiser(organiser, current)
        if current.status != Status.PLAYING:
            raise Refused(_("This lime has not started yet."))
        _require_open(current)
        weekly.repeat(current)  # First, so that next week's is as long as this was meant to be.
        current.ends_at = timezone.now()
        acts.record(current, organiser, acts.Kind.ENDED)


def stop_repeating(organiser: User, event: Event) -> None:
    with _held(event) as current:
        require_organiser(organiser, current)
        if weekly.after(current):
            raise Refused(_("Next week’s lime is already set up. Cancel it on its own page."))
        if not current.is_weekly:
            raise Refused(_("This lime does not repeat."))
        current.is_weekly = False
        acts.record(current, organiser, acts.Kind.LAST_WEEK)


@contextmanager
def _held(event: Event) -> Iterator[Event]:
    with changing(event) as current:
        if current.format != Format.LIME:
            raise Refused(_("That can be done only at a lime."))
        rulings.require_not_over(current)
        yield current
        queue.tidy(current)


@contextmanager
def _open(event: Event) -> Iterator[Event]:
    with _held(event) as current:
        _require_open(current)
        yield current


def _require_open(event: Event) -> None:
    if event.status == Status.PLAYING and runner.is_closed(event):
        raise Refused(_("This lime is ending, so no more matches will start."))


def _here(player: User, event: Event) -> Limer:
    limer = event.limers.filter(user=player).exclude(doing__in=queue.GONE).first()
    if limer is None:
        raise Refused(_("You are not in the queue."))
    return limer


def _arrive(player: User, event: Event, doing: Doing = Doing.QUEUING) -> Limer:
    """Someone who is already here stays as they are."""
    here = event.limers.exclude(doing__in=queue.GONE)
    if limer := here.filter(user=player).first():
        return limer
    if here.count() >= MOST_AT_ONCE:
        why = _("This lime is full. It takes %(most)s people at a time.")
        raise Refused(why % {"most": MOST_AT_ONCE})
    at_the_back = {"doing": doing, "since": timezone.now()}
    return event.limers.update_or_create(user=player, defaults=at_the_back)[0]


def _play_on(limer: Limer) -> None:
    if limer.doing in (Doing.RESTING, Doing.ASKING):
        queue.move(limer, Doing.QUEUING)
    elif limer.after_match:
        queue.move(limer, limer.doing, keeps_place=True)
    else:
        raise Refused(_("You are already entered."))


def _ask(player: User, event: Event, partner: User) -> None:
    name = {"name": isolated(partner)}
    entries.require_may_ask(player, event, partner)
    if asker := event.limers.filter(user=partner, asked=player).first():
        _pair(event, asker, player)
        return
    limer = _arrive(player, event, Doing.ASKING)
    if limer.partner and limer.partner.user_id == partner.pk:
        raise Refused(_("%(name)s is already your partner.") % name)
    if limer.asked_id == partner.pk:
        raise Refused(_("You have already asked %(name)s.") % name)
    throttle.spend("invite", player.pk)
    event.limers.filter(pk=limer.pk).update(asked=partner)
    if limer.entry_id is None:
        queue.enter_as(event, [limer])
    sentence = gettext_noop("%(name)s asks you to be their partner in %(event)s.")
    tell(event, [partner.pk], sentence, player)


def _asker(player: User, event: Event, asker_id: int | None) -> Limer:
    asking = event.limers.filter(asked=player, user__is_active=True)
    found = list(asking if asker_id is None else asking.filter(pk=asker_id))
    if len(found) > 1:
        raise Unreadable(_("You have more than one invitation. Choose which to answer."))
    if not found:
        raise Refused(_("That invitation is no longer open."))
    return found[0]


def _pair(event: Event, asker: Limer, player: User) -> None:
    """Either may be at a table with someone else, and the pair then waits for that match."""
    pair = asker, _arrive(player, event, Doing.ASKING)
    for limer in pair:
        _leave_partner(event, limer)
    for limer, other in (pair, pair[::-1]):
        event.limers.filter(pk=limer.pk).update(partner=other, asked=None)
        if limer.doing in (Doing.ASKING, Doing.RESTING):
            queue.move(limer, Doing.QUEUING)
    for limer in pair:
        for too_late in event.limers.filter(asked=limer.user_id):
            _turn_down(event, too_late, limer.user)
    if all(limer.doing != Doing.PLAYING for limer in pair):
        queue.enter_as(event, pair)
    sentence = gettext_noop("%(name)s will play with you in %(event)s.")
    tell(event, [asker.user_id], sentence, player)


def _turn_down(event: Event, asker: Limer, asked: User) -> None:
    event.limers.filter(pk=asker.pk).update(asked=None)
    sentence = gettext_noop("%(name)s cannot play with you in %(event)s.")
    tell(event, [asker.user_id], sentence, asked)


def _go_alone(event: Event, limer: Limer) -> None:
    """Give up on an invitation or, if there is none, on a partner."""
    if limer.asked_id:
        event.limers.filter(pk=limer.pk).update(asked=None)
        return
    _leave_partner(event, limer)
    if limer.doing == Doing.RESTING:
        queue.move(limer, Doing.QUEUING)
    if limer.doing == Doing.QUEUING:
        queue.enter_as(event, [limer])


def _leave_partner(event: Event, limer: Limer) -> None:
    if partner := event.limers.filter(partner=limer).first():
        queue.part(limer)
        if partner.doing in (Doing.QUEUING, Doing.RESTING):
            queue.enter_as(event, [partner])
        sentence = gettext_noop("%(name)s is no longer your partner in %(event)s.")
        tell(event, [partner.user_id], sentence, limer.user)


def _send_home(event: Event, limer: Limer, after_match: bool) -> None:
    if limer.doing != Doing.PLAYING:
        _leave_partner(event, limer)
        queue.move(limer, Doing.LEFT)
        return
    event.limers.filter(pk=limer.pk).update(after_match=Doing.LEFT)
    if not after_match and not is_dealt_in(limer):
        # The others need not wait out the grace: a side that has withdrawn loses at once.
        event.entries.filter(pk=limer.entry_id or 0).update(withdrawn_at=timezone.now())


def is_dealt_in(limer: Limer) -> bool:
    under_way = MatchGame.objects.filter(match__in_event__tie__event=limer.event_id)
    return under_way.filter(match__in_event__tie__how="", match__seats__user=limer.user_id).exists()
