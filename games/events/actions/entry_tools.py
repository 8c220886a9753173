"""An organiser's tools for entries: adding, removing, seeding, checking in and substituting."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from accounts import friends
from accounts.languages import isolated
from accounts.models import User
from accounts.refusals import NotAllowed, Refused, Unreadable
from games import marks
from games.events.actions import acts, entries
from games.events.actions.acts import Kind
from games.events.actions.organising import as_organiser
from games.events.actions.permissions import require_may_join
from games.events.models import Entry, Event, Format, Seeding, Status
from games.events.running import rulings
from games.events.running.formats.field import check_in_opens_at
from games.events.running.telling import tell


def mark_of(event: Event, entry: Entry) -> int:
    """With the event's status, since removing an entry costs more after the draw."""
    return marks.of(event.status, entry.seed, entries.player_ids(entry))


def add(
    organiser: User, event: Event, players: Sequence[User], team: str = "", reason: str = ""
) -> None:
    """An entry may be short: one player is paired at the draw, and a captain fills a team."""
    with as_organiser(organiser, event) as current:
        _require_entries(current)
        entries.require_taking_entries(current)
        entries.require_open_field(current)
        _require_a_line_up(current, players)
        for player in players:
            _require_free(organiser, current, player)
        entries.require_room(current, people=len(players))
        entry = entries.add_entry(current, players, name=entries.team_name(current, team))
        if len(players) == current.entry_size:
            entries.drop_invitations_to(current, entries.player_ids(entry))
        _tell_of_entering(organiser, current, players)
        acts.record(current, organiser, Kind.ADDED, reason, entry)


def fill(organiser: User, event: Event, entry_id: int, player: User, reason: str = "") -> None:
    """Put someone into an entry that is short, such as a partner who cannot reach a phone."""
    with _with_entry(organiser, event, entry_id) as (current, entry):
        _require_own_club(organiser, entry)
        entries.require_taking_entries(current)
        if len(entries.player_ids(entry)) >= current.entry_size:
            raise Refused(_("That entry has all its players."))
        _require_free(organiser, current, player, entry)
        entries.require_room(current, teams=0)
        acts.record(current, organiser, Kind.FILLED, reason, entry, user=player.pk)
        unanswered = entry.entrants.filter(has_accepted=False)
        (unanswered.filter(user=player) if current.is_for_teams else unanswered).delete()
        position = entry.entrants.aggregate(last=Max("position", default=-1))["last"] + 1
        entry.entrants.create(event=current, user=player, position=position)
        entries.drop_invitations_to(current, entries.player_ids(entry))
        _tell_of_entering(organiser, current, [player])


def remove(
    organiser: User, event: Event, entry_id: int, reason: str = "", seen: int | None = None
) -> None:
    """After the draw it is withdrawn, and so loses its remaining matches by walkover."""
    with _with_entry(organiser, event, entry_id) as (current, entry):
        if current.status == Status.ENTERING:
            entries.require_open_field(current)
        _require_own_club(organiser, entry)
        marks.require_unchanged(seen, mark_of(current, entry))
        acts.record(current, organiser, Kind.REMOVED, reason, entry)
        sentence = gettext_noop("%(name)s has removed your entry from %(event)s.")
        tell(current, entries.player_ids(entry), sentence, organiser)
        if current.status == Status.ENTERING:
            entry.delete()
        else:
            rulings.withdraw(current, entry)


def seed(
    organiser: User,
    event: Event,
    entry_id: int,
    number: int | None,
    reason: str = "",
    seen: int | None = None,
) -> None:
    """Giving a seed makes the seeding by hand. Entries without one follow, by lot."""
    with _with_entry(organiser, event, entry_id) as (current, entry):
        if current.status != Status.ENTERING:
            raise Refused(_("The draw has been made, so the seeds cannot change."))
        if number == entry.seed and (number is None or current.seeding == Seeding.HAND):
            raise Refused(_("That is how it is seeded already."))
        marks.require_unchanged(seen, mark_of(current, entry))
        if number and current.entries.filter(seed=number).exclude(pk=entry.pk).exists():
            raise Refused(_("Another entry is seed %(seed)s.") % {"seed": number})
        entry.seed = number
        entry.save(update_fields=["seed"])
        if number:
            current.seeding = Seeding.HAND
        kind = Kind.SEEDED if number else Kind.UNSEEDED
        acts.record(current, organiser, kind, reason, entry, seed=number)


def check_in(organiser: User, event: Event, entry_id: int, reason: str = "") -> None:
    """An organiser need not wait for check-in to open."""
    with _with_entry(organiser, event, entry_id) as (current, entry):
        entries.require_taking_entries(current)
        if check_in_opens_at(current) is None:
            raise Refused(_("This event has no check-in."))
        if entry.is_checked_in:
            raise Refused(_("That entry is already checked in."))
        entry.is_checked_in = True
        entry.save(update_fields=["is_checked_in"])
        acts.record(current, organiser, Kind.CHECKED_IN, reason, entry)


def substitute(
    organiser: User, event: Event, entry_id: int, out_id: int | None, player: User, reason: str = ""
) -> None:
    """From the entry's next game. `out_id` is a user's, or None for a deleted account."""
    with _with_entry(organiser, event, entry_id) as (current, entry):
        _require_own_club(organiser, entry)
        out = entry.entrants.filter(user=out_id, has_accepted=True).first()
        if out is None:
            raise Refused(_("That player is no longer in this entry."))
        if current.status == Status.PLAYING:
            if not entry.is_drawn:
                raise Refused(_("That entry was left out of the draw."))
            # Whoever missed the draw is in no entry that plays, and is the likeliest stand-in.
            current.entrants.filter(user=player, entry__is_drawn=False).delete()
        _require_free(organiser, current, player, entry)
        acts.record(current, organiser, Kind.SUBSTITUTED, reason, entry, user=player.pk, out=out_id)
        entry.entrants.filter(user=player).delete()
        rulings.substitute(current, out, player)
        entries.drop_invitations_to(current, [player.pk])
        _tell_of_entering(organiser, current, [player])
        sentence = gettext_noop("%(name)s has taken your place in %(event)s.")
        tell(current, [out_id] if out_id else [], sentence, player)


@contextmanager
def _with_entry(organiser: User, event: Event, entry_id: int) -> Iterator[tuple[Event, Entry]]:
    with as_organiser(organiser, event) as current:
        _require_entries(current)
        entry = current.entries.filter(pk=entry_id, withdrawn_at=None).first()
        if entry is None:
            raise Refused(_("That entry is no longer in this event."))
        yield current, entry


def _require_own_club(organiser: User, entry: Entry) -> None:
    """Both clubs run a fixture, but neither picks or withdraws the other's team."""
    if entry.club and not entry.club.is_run_by(organiser.pk):
        why = _("Only the organisers of %(club)s can change its team.")
        raise NotAllowed(why % {"club": isolated(entry.club)})


def _require_entries(event: Event) -> None:
    if event.format == Format.LIME:
        raise Refused(_("A lime has a queue, and no entries."))


def _require_a_line_up(event: Event, players: Sequence[User]) -> None:
    if not players:
        raise Unreadable(_("Type a player’s username."))
    if len(set(players)) < len(players):
        raise Unreadable(_("The same player is named twice."))
    if len(players) > event.entry_size:
        why = ngettext(
            "An entry has %(most)s player.", "An entry has %(most)s players.", event.entry_size
        )
        raise Unreadable(why % {"most": event.entry_size})


def _require_free(organiser: User, event: Event, player: User, entry: Entry | None = None) -> None:
    require_may_join(player, event, entry)
    entries.require_not_entered(event, player)
    if friends.is_blocked_between(organiser, [player.pk]):
        raise Refused(_("You cannot enter %(name)s.") % {"name": isolated(player)})


def _tell_of_entering(organiser: User, event: Event, players: Sequence[User]) -> None:
    others = [player.pk for player in players if player != organiser]
    tell(event, others, gettext_noop("%(name)s has entered you in %(event)s."), organiser)
