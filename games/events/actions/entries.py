"""The steps that players' and organisers' changes to entries share. Call them inside `changing`."""

from collections.abc import Iterable, Sequence

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import friends
from accounts.languages import isolated
from accounts.models import User
from accounts.models.user import search_key
from accounts.refusals import Refused, Unreadable
from games.clubs.models import NAME_LENGTH
from games.engine.competitions.knockout import MOST_IN_A_KNOCKOUT
from games.engine.competitions.round_robin import MOST_IN_A_GROUP
from games.events.actions.permissions import require_may_play
from games.events.models import Entrant, Entry, Event, Format, Status
from games.events.running.formats.field import is_checking_in
from games.events.running.rulings import require_not_over
from games.events.running.telling import tell
from games.ids import new_id
from games.typed_text import one_line

MOST_IN_A_ROUND_ROBIN = 256


def entry_of(event: Event, user: User) -> Entry | None:
    """An invitation that has had no answer puts nobody in an entry."""
    found = event.entrants.filter(user=user, has_accepted=True).select_related("entry").first()
    return found.entry if found else None


def invitations_to(event: Event, user: User) -> QuerySet[Entrant]:
    return event.entrants.filter(user=user, has_accepted=False).select_related("entry")


def player_ids(entry: Entry) -> list[int]:
    accepted = entry.entrants.filter(has_accepted=True).values_list("user", flat=True)
    return [user_id for user_id in accepted if user_id]


def everyone_but(user: User, event: Event) -> set[int]:
    """All who have entered or been asked to, or who have come to a lime."""
    people = {*event.entrants.values_list("user"), *event.limers.values_list("user")}
    return {user_id for (user_id,) in people if user_id not in (None, user.pk)}


def most_entries(event: Event) -> int:
    if event.format == Format.ROUND_ROBIN:
        return min(MOST_IN_A_GROUP * event.groups, MOST_IN_A_ROUND_ROBIN)
    return MOST_IN_A_KNOCKOUT


def require_room(event: Event, people: int = 1, teams: int = 1) -> None:
    """Pairs are counted by their people, so two who came alone take one place."""
    most = most_entries(event)
    if event.is_for_teams:
        is_over = event.entries.count() + teams > most
    else:
        is_over = event.entrants.filter(has_accepted=True).count() + people > most * event.side_size
    if is_over and (people or teams):
        raise Refused(_("This event is full. The limit on entries is %(most)s.") % {"most": most})
    if is_over:
        why = _("Too many have entered for that. The limit on entries would be %(most)s.")
        raise Refused(why % {"most": most})


def require_taking_entries(event: Event) -> None:
    require_not_over(event)
    if event.status != Status.ENTERING:
        raise Refused(_("This event has started, so entries are closed."))


def team_name(event: Event, typed: str) -> str:
    if not event.is_for_teams:
        return ""
    name = one_line(typed)
    if not 0 < len(name) <= NAME_LENGTH:
        why = _("A team needs a name, and its length is limited to %(most)s.")
        raise Unreadable(why % {"most": NAME_LENGTH})
    if search_key(name) in map(search_key, event.entries.values_list("name", flat=True)):
        raise Refused(_("Another team has that name."))
    return name


def require_open_field(event: Event) -> None:
    if event.is_for_teams and event.entries.exclude(club=None).exists():
        raise Refused(_("This is a fixture between two clubs, so it keeps its two teams."))


def require_not_entered(event: Event, user: User) -> None:
    if entry_of(event, user):
        raise Refused(_("%(name)s is already entered in this event.") % {"name": isolated(user)})


def require_may_ask(player: User, event: Event, partner: User) -> None:
    if event.side_size == 1:
        raise Unreadable(_("This event is for single players, so enter without a partner."))
    if partner.pk == player.pk:
        raise Unreadable(_("You cannot be your own partner. Leave it empty to be given one."))
    if friends.is_blocked_between(player, [partner.pk]):
        raise Refused(
            _("You cannot ask %(name)s to be your partner.") % {"name": isolated(partner)}
        )
    require_may_play(partner, event)


def add_entry(event: Event, players: Sequence[User], **fields: object) -> Entry:
    number = (event.entries.aggregate(last=Max("number"))["last"] or 0) + 1
    if event.is_for_teams:
        fields["invitation_key"] = new_id()
    entry = event.entries.create(number=number, is_checked_in=is_checking_in(event), **fields)
    Entrant.objects.bulk_create(
        Entrant(event=event, entry=entry, user=player, position=position)
        for position, player in enumerate(players)
    )
    return entry


def drop_invitations_to(event: Event, user_ids: Iterable[int]) -> None:
    """These have a partner now, so whoever else asked them is told to look elsewhere."""
    unanswered = event.entrants.filter(user__in=user_ids, has_accepted=False)
    for invitation in unanswered.select_related("entry", "user"):
        sentence = gettext_noop("%(name)s has entered %(event)s with someone else.")
        tell(event, player_ids(invitation.entry), sentence, invitation.user)
    unanswered.delete()
