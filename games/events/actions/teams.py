"""Making up a team before the draw. Its first player is its captain, and its pairs are in order.

A player comes in by invitation, by the team's link, or by asking. In a fixture between clubs the
two teams are there from the start, and a club's members simply take a place in its own.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import friends, sanctions, throttle
from accounts.languages import isolated
from accounts.models import User
from accounts.refusals import NotAllowed, Refused, Unreadable
from games.events.actions import entries
from games.events.actions.permissions import is_organiser, require_may_join, require_may_play
from games.events.models import Entrant, Entry, Event, PlaceRequest
from games.events.running.formats.field import is_checking_in
from games.events.running.locking import changing
from games.events.running.telling import tell
from games.ids import new_id


def enter(captain: User, event: Event, name: str) -> Entry:
    with changing(event) as current:
        _require_teams(current)
        entries.require_open_field(current)
        require_may_play(captain, current)
        sanctions.require_voice(captain)
        _require_no_team(captain, current)
        entries.require_room(current)
        team = entries.add_entry(current, [], name=entries.team_name(current, name))
        _add(current, team, captain)
    return team


def invite(by: User, event: Event, team_id: int, player: User) -> None:
    """Someone who has asked for a place is given it."""
    name = {"name": isolated(player)}
    with _picking(by, event, team_id) as (current, team):
        entries.require_not_entered(current, player)
        _require_a_place(current, team, player)
        if player == by or team.requests.filter(user=player).exists():
            _add(current, team, player)
            sentence = gettext_noop("%(name)s has given you a place in a team in %(event)s.")
            tell(current, {player.pk} - {by.pk}, sentence, by)
            return
        if team.entrants.filter(user=player).exists():
            raise Refused(_("You have already asked %(name)s.") % name)
        if friends.is_blocked_between(by, [player.pk]):
            raise Refused(_("You cannot invite %(name)s.") % name)
        throttle.spend("invite", by.pk)
        team.entrants.create(
            event=current, user=player, position=current.entry_size, has_accepted=False
        )
        sentence = gettext_noop("%(name)s invites you to a team in %(event)s.")
        tell(current, [player.pk], sentence, by)


def join(player: User, event: Event, team_id: int, key: str = "") -> None:
    """Take a place if it is on offer, or else ask the captain for one."""
    with _with_team(event, team_id) as (current, team):
        _require_no_team(player, current)
        _require_a_place(current, team, player)
        captain = entries.player_ids(team)[:1]
        if is_welcome(player, team, key):
            _add(current, team, player)
            sentence = gettext_noop("%(name)s has joined your team in %(event)s.")
        elif key:
            raise NotAllowed(_("That link no longer works. Ask the captain for the new one."))
        elif friends.is_blocked_between(player, captain):
            raise NotAllowed(_("You cannot ask this team for a place."))
        elif team.requests.filter(user=player).exists():
            raise Refused(_("You have already asked this team."))
        else:
            throttle.spend("invite", player.pk)
            team.requests.create(user=player)
            sentence = gettext_noop("%(name)s asks for a place in your team in %(event)s.")
        tell(current, captain, sentence, player)


def is_welcome(player: User, team: Entry, key: str) -> bool:
    if team.club:
        return team.club.role_of(player.pk) is not None
    return fits(team, key) or team.entrants.filter(user=player).exists()


def fits(team: Entry, key: str) -> bool:
    return bool(key) and constant_time_compare(key, team.invitation_key)


def stay_out(player: User, event: Event, team_id: int) -> None:
    """Decline an invitation, or take back a request."""
    with _with_team(event, team_id) as (current, team):
        if team.entrants.filter(user=player, has_accepted=False).delete()[0]:
            sentence = gettext_noop("%(name)s cannot play with you in %(event)s.")
            tell(current, entries.player_ids(team)[:1], sentence, player)
        elif not team.requests.filter(user=player).delete()[0]:
            raise Refused(_("You have no invitation or request open with this team."))


def drop(by: User, event: Event, team_id: int, user_id: int) -> None:
    """Take out a player, an invitation or a request."""
    with _picking(by, event, team_id) as (current, team):
        if not team.club and entries.player_ids(team)[:1] == [user_id]:
            raise Refused(_("Choose another captain first, or withdraw from the event."))
        gone = team.entrants.filter(user=user_id).delete()[0]
        if not gone + team.requests.filter(user=user_id).delete()[0]:
            raise Refused(_("That player is no longer in this team."))
        if gone:
            team.invitation_key = new_id()  # Or they could walk straight back in.
            team.save(update_fields=["invitation_key"])
        sentence = gettext_noop("%(name)s has no place for you in their team in %(event)s.")
        tell(current, {user_id} - {by.pk}, sentence, by)


def make_captain(by: User, event: Event, team_id: int, user_id: int) -> None:
    """They change places with the old captain."""
    with _picking(by, event, team_id) as (current, team):
        players = line_up(team)
        place = next((n for n, each in enumerate(players) if each.user_id == user_id), None)
        if place is None:
            raise Refused(_("That player is no longer in this team."))
        players[0], players[place] = players[place], players[0]
        _put_in_order(players)
        sentence = gettext_noop("%(name)s has made you a team’s captain in %(event)s.")
        tell(current, {user_id} - {by.pk}, sentence, by)


def set_pairs(by: User, event: Event, team_id: int, pairs: Mapping[int, int]) -> None:
    """`pairs` gives each player's id a pair, from 1. The captain is in the first."""
    with _picking(by, event, team_id) as (current, team):
        players = line_up(team)
        if len(players) < current.entry_size:
            raise Refused(_("The pairs can be set once the team is complete."))
        pair_of: dict[int | None, int] = dict([*pairs.items(), (players[0].user_id, 1)])
        if pair_of.keys() != {each.user_id for each in players}:
            raise Refused(_("The team has changed. Look at it again, and then set the pairs."))
        for pair in range(1, current.team_tables + 1):
            if (count := list(pair_of.values()).count(pair)) != current.side_size:
                why = _("Pair %(pair)s would have %(count)s of its %(size)s places filled.")
                raise Unreadable(why % {"pair": pair, "count": count, "size": current.side_size})
        _put_in_order(sorted(players, key=lambda each: pair_of[each.user_id]))


def line_up(team: Entry) -> list[Entrant]:
    accepted = team.entrants.filter(has_accepted=True, user__isnull=False)
    return list(accepted.select_related("user"))


def may_pick(user: User | None, event: Event, team: Entry) -> bool:
    """The captain, and an organiser. One club's organisers do not pick the other's team."""
    if user is None:
        return False
    if entries.player_ids(team)[:1] == [user.pk]:
        return True
    return team.club.is_run_by(user.pk) if team.club else is_organiser(user, event)


@contextmanager
def _with_team(event: Event, team_id: int) -> Iterator[tuple[Event, Entry]]:
    with changing(event) as current:
        _require_teams(current)
        team = current.entries.filter(pk=team_id, withdrawn_at=None).first()
        if team is None:
            raise Refused(_("That team is no longer in this event."))
        yield current, team


@contextmanager
def _picking(by: User, event: Event, team_id: int) -> Iterator[tuple[Event, Entry]]:
    with _with_team(event, team_id) as (current, team):
        if not may_pick(by, current, team):
            raise NotAllowed(_("Only this team’s captain or organisers can do that."))
        yield current, team


def _add(event: Event, team: Entry, player: User) -> None:
    team.entrants.filter(user=player).delete()
    players = line_up(team)
    players.append(team.entrants.create(event=event, user=player, position=len(players)))
    _put_in_order(players)
    entries.drop_invitations_to(event, [player.pk])
    PlaceRequest.objects.filter(entry__event=event, user=player).delete()
    team.is_checked_in |= is_checking_in(event)
    team.save(update_fields=["is_checked_in"])
    if len(players) == event.entry_size:
        _turn_the_rest_away(event, team, player)


def _turn_the_rest_away(event: Event, team: Entry, last: User) -> None:
    for waiting in (team.entrants.filter(has_accepted=False), team.requests.all()):
        sentence = gettext_noop("A team in %(event)s is now full, and has no place for you.")
        tell(event, waiting.exclude(user=None).values_list("user", flat=True), sentence, last)
        waiting.delete()


def _put_in_order(players: Sequence[Entrant]) -> None:
    for position, entrant in enumerate(players):
        entrant.position = position
    Entrant.objects.bulk_update(players, ["position"])


def _require_teams(event: Event) -> None:
    if not event.is_for_teams:
        raise Refused(_("This event is not for teams."))
    entries.require_taking_entries(event)


def _require_no_team(player: User, event: Event) -> None:
    if team := entries.entry_of(event, player):
        raise Refused(_("You are already in %(team)s.") % {"team": isolated(team)})


def _require_a_place(event: Event, team: Entry, player: User) -> None:
    require_may_join(player, event, team)
    if len(entries.player_ids(team)) >= event.entry_size:
        raise Refused(_("%(team)s has all its players.") % {"team": isolated(team)})
