"""What organisers have done, in words."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.languages import isolated
from accounts.models import User
from games.allfours.display.narration import list_of_names
from games.events.actions.acts import Kind
from games.events.display.roster import Roster
from games.events.models import Act

SENTENCES = {
    Kind.EDITED: gettext_noop("%(by)s changed the event’s settings."),
    Kind.RETIMED: gettext_noop("%(by)s changed the start time."),
    Kind.STARTED: gettext_noop("%(by)s started the event."),
    Kind.PAUSED: gettext_noop("%(by)s paused the event."),
    Kind.RESUMED: gettext_noop("%(by)s resumed the event."),
    Kind.CANCELLED: gettext_noop("%(by)s cancelled the event."),
    Kind.NAMED: gettext_noop("%(by)s made %(user)s an organiser."),
    Kind.UNNAMED: gettext_noop("%(by)s took %(user)s off the organisers."),
    Kind.ADDED: gettext_noop("%(by)s entered %(entry)s."),
    Kind.FILLED: gettext_noop("%(by)s put %(user)s in with %(entry)s."),
    Kind.REMOVED: gettext_noop("%(by)s removed %(entry)s."),
    Kind.SEEDED: gettext_noop("%(by)s made %(entry)s seed %(seed)s."),
    Kind.UNSEEDED: gettext_noop("%(by)s took away the seed of %(entry)s."),
    Kind.CHECKED_IN: gettext_noop("%(by)s checked in %(entry)s."),
    Kind.SUBSTITUTED: gettext_noop("%(by)s put in %(user)s for %(out)s."),
    Kind.EXTENDED: gettext_noop("%(by)s gave more time for %(home)s v %(away)s."),
    Kind.AWARDED: gettext_noop("%(by)s awarded %(home)s v %(away)s to %(entry)s."),
    Kind.CORRECTED: gettext_noop("%(by)s corrected %(home)s v %(away)s to %(score)s."),
    Kind.UNQUEUED: gettext_noop("%(by)s took %(user)s out of the queue."),
    Kind.ENDED: gettext_noop("%(by)s ended the lime."),
    Kind.LAST_WEEK: gettext_noop("%(by)s stopped the lime from repeating."),
}


class Line(NamedTuple):
    text: str
    reason: str
    at: datetime


def lines(acts: Sequence[Act], sides: Roster) -> list[Line]:
    """Such as `lines(event.acts.all()[:20], roster.read(event))`."""
    people = {each for act in acts for each in _people_in(act)}
    names = dict(User.objects.filter(pk__in=people).values_list("pk", "username"))
    return [Line(_words(act, names, sides), act.reason, act.made_at) for act in acts]


def _people_in(act: Act) -> list[int]:
    details = act.details
    named = [act.by_id, details.get("user"), details.get("out"), *details.get("players", ())]
    return [each for each in named if each]


def _words(act: Act, names: Mapping[int, str], sides: Roster) -> str:
    def person(user_id: int | None) -> str:
        return isolated(names.get(user_id or 0) or _("Someone"))

    def side(entry_id: int | None) -> str:
        return isolated(sides[entry_id].label) if entry_id in sides else _("Someone")

    details = act.details
    if act.kind == Kind.UNNAMED and details.get("user") == act.by_id:
        return _("%(by)s stepped down as an organiser.") % {"by": person(act.by_id)}
    players = [person(each) for each in details.get("players") or [None]]
    return _(SENTENCES[Kind(act.kind)]) % {
        "by": person(act.by_id),
        "user": person(details.get("user")),
        "out": person(details.get("out")),
        "entry": isolated(details["team"]) if details.get("team") else list_of_names(players),
        "home": side(details.get("home")),
        "away": side(details.get("away")),
        "seed": details.get("seed"),
        "score": "–".join(map(str, details.get("bullseyes", ()))),
    }
