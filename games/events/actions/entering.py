"""A player's own entry: alone or with a partner, checking in, and withdrawing.

An invitation binds only its sender: whoever is asked may still enter alone or with another.
"""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import throttle
from accounts.languages import isolated
from accounts.models import User
from accounts.refusals import Refused, Unreadable
from games.events.actions import entries, teams
from games.events.actions.permissions import require_may_play
from games.events.models import Entrant, Entry, Event, Status
from games.events.running import rulings
from games.events.running.formats.field import check_in_opens_at, is_checking_in
from games.events.running.locking import changing
from games.events.running.telling import tell


def enter(player: User, event: Event, partner: User | None = None) -> None:
    """Someone who is still alone may do it again, to ask another partner or none."""
    with changing(event) as current:
        entries.require_taking_entries(current)
        require_may_play(player, current)
        if current.is_for_teams:
            raise Refused(_("This event is for teams. A captain enters the team."))
        entry = entries.entry_of(current, player)
        if entry and _is_complete(current, entry):
            raise Refused(_("You are already entered."))
        if partner:
            _enter_with(player, current, entry, partner)
        elif entry is None:
            entries.require_room(current)
            entries.add_entry(current, [player])
        elif not entry.entrants.filter(has_accepted=False).delete()[0]:
            raise Refused(_("You are already entered."))


def accept(player: User, event: Event, entry_id: int | None = None) -> None:
    """`entry_id` says whose invitation, for someone who has several."""
    with changing(event) as current:
        entries.require_taking_entries(current)
        invitation = _invitation(player, current, entry_id)
        if current.is_for_teams:
            teams.join(player, current, invitation.entry_id)
        else:
            _take_up(player, current, invitation)


def decline(player: User, event: Event, entry_id: int | None = None) -> None:
    with changing(event) as current:
        entries.require_taking_entries(current)
        invitation = _invitation(player, current, entry_id)
        invitation.delete()
        sentence = gettext_noop("%(name)s cannot play with you in %(event)s.")
        tell(current, entries.player_ids(invitation.entry)[:1], sentence, player)


def check_in(player: User, event: Event) -> None:
    """One player checks in the whole entry."""
    with changing(event) as current:
        entries.require_taking_entries(current)
        entry = _own_entry(player, current)
        if check_in_opens_at(current) is None:
            raise Refused(_("This event has no check-in."))
        if entry.is_checked_in:
            raise Refused(_("You are already checked in."))
        if not is_checking_in(current):
            raise Refused(_("Check-in opens half an hour before the start."))
        entry.is_checked_in = True
        entry.save(update_fields=["is_checked_in"])


def withdraw(player: User, event: Event) -> None:
    """Before the draw only this player leaves. After it, the whole entry does."""
    with changing(event) as current:
        entry = entry_to_withdraw(player, current)
        others = [each for each in entries.player_ids(entry) if each != player.pk]
        if current.status == Status.PLAYING:
            rulings.withdraw(current, entry)
            sentence = gettext_noop("%(name)s has withdrawn your entry from %(event)s.")
        else:
            _leave(player, entry)
            sentence = gettext_noop("%(name)s has withdrawn from %(event)s. You are still entered.")
        tell(current, others, sentence, player)


def entry_to_withdraw(player: User, event: Event) -> Entry:
    rulings.require_not_over(event)
    entry = _own_entry(player, event)
    if entry.withdrawn_at:
        raise Refused(_("You have already withdrawn."))
    is_team_in_play = event.status == Status.PLAYING and event.is_for_teams
    if is_team_in_play and entries.player_ids(entry)[0] != player.pk:
        raise Refused(_("Only the captain can withdraw a team. Ask for a substitute."))
    return entry


def _enter_with(player: User, event: Event, entry: Entry | None, partner: User) -> None:
    name = {"name": isolated(partner)}
    entries.require_may_ask(player, event, partner)
    theirs = entries.entry_of(event, partner)
    if theirs and _is_complete(event, theirs):
        raise Refused(_("%(name)s is already in another entry.") % name)
    if theirs and (asked := entries.invitations_to(event, player).filter(entry=theirs).first()):
        _take_up(player, event, asked)
        return
    if entry and entry.entrants.filter(user=partner).exists():
        raise Refused(_("You have already asked %(name)s.") % name)
    entries.require_room(event, people=(entry is None) + (theirs is None))
    throttle.spend("invite", player.pk)
    entry = entry or entries.add_entry(event, [player])
    entry.entrants.filter(has_accepted=False).delete()
    entry.entrants.create(event=event, user=partner, position=1, has_accepted=False)
    sentence = gettext_noop("%(name)s asks you to be their partner in %(event)s.")
    tell(event, [partner.pk], sentence, player)


def _take_up(player: User, event: Event, invitation: Entrant) -> None:
    require_may_play(player, event)
    entry, own = invitation.entry, entries.entry_of(event, player)
    if own and _is_complete(event, own):
        raise Refused(_("You are already in another entry. Withdraw from that one first."))
    if own:
        entry.is_checked_in |= own.is_checked_in
        own.delete()
    else:
        entries.require_room(event, teams=0)
    inviter = entries.player_ids(entry)[:1]
    invitation.has_accepted = True
    invitation.save(update_fields=["has_accepted"])
    entry.is_checked_in |= is_checking_in(event)
    entry.save(update_fields=["is_checked_in"])
    entries.drop_invitations_to(event, [player.pk, *inviter])
    tell(event, inviter, gettext_noop("%(name)s will play with you in %(event)s."), player)


def _invitation(player: User, event: Event, entry_id: int | None) -> Entrant:
    waiting = entries.invitations_to(event, player)
    found = list(waiting if entry_id is None else waiting.filter(entry=entry_id))
    if len(found) > 1:
        raise Unreadable(_("You have more than one invitation. Choose which to answer."))
    if found:
        return found[0]
    own = entries.entry_of(event, player)
    if own and entry_id in (None, own.pk):
        raise Refused(_("You are already entered."))
    raise Refused(_("That invitation is no longer open."))


def _leave(player: User, entry: Entry) -> None:
    entry.entrants.filter(user=player).delete()
    staying = list(entry.entrants.order_by("-has_accepted", "position"))
    if not entry.club_id and not any(each.has_accepted for each in staying):
        entry.delete()
        return
    for position, entrant in enumerate(staying):
        entrant.position = position
    Entrant.objects.bulk_update(staying, ["position"])


def _own_entry(player: User, event: Event) -> Entry:
    entry = entries.entry_of(event, player)
    if entry is None:
        raise Refused(_("You are not entered in this event."))
    return entry


def _is_complete(event: Event, entry: Entry) -> bool:
    return len(entries.player_ids(entry)) >= event.entry_size
