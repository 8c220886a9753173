"""Where one reader stands at a lime, and what they can do: for `events/lime.html`."""

import re

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts import friends
from accounts.models import Tie, User
from games.board_templates import Context
from games.events.actions.lime import is_dealt_in
from games.events.actions.permissions import is_organiser, may_play
from games.events.display import roster
from games.events.display.personal.own_entry import MOST_SUGGESTED
from games.events.display.public import draw, lime
from games.events.models import Doing, Event, Format, Status
from games.events.running.formats.lime import queue, runner, weekly


def read(event: Event, reader: User | None) -> Context | None:
    if event.format != Format.LIME:
        return None
    evening, user_id = lime.evening(event), reader.pk if reader else 0
    is_closed = event.status == Status.OVER or (
        event.status == Status.PLAYING and runner.is_closed(event)
    )
    me = event.limers.filter(user=user_id).select_related("partner__user", "asked").first()
    side = roster.read(event).get(me.entry_id or 0) if me else None
    context: Context = {
        "tables": draw.marked("".join(evening.tables), side.number if side else None),
        "queue": _marked(evening.queue, user_id),
        "tally": _marked(evening.tally, user_id),
        "results": SafeString("".join(evening.results)),
        "is_closed": is_closed,
        "next": weekly.latest_after(event) if is_closed else None,
        "me": me,
        "is_here": me is not None and me.doing not in queue.GONE,
        "place": evening.places.get(user_id),
        "wanted": max(0, 2 * event.side_size - evening.waiting),
    }
    if reader and not is_closed:
        context["may_play"] = may_play(reader, event)
        context["is_dealt"] = me is not None and me.doing == Doing.PLAYING and is_dealt_in(me)
        context |= _partners(event, reader) if event.side_size == 2 else {}
        if is_organiser(reader, event):
            here = event.limers.exclude(doing__in=queue.GONE).order_by("user__name_key")
            context["organising"] = {"people": list(here.values_list("user__username", flat=True))}
    return context


def _partners(event: Event, reader: User) -> Context:
    blocked = friends.tied_to(reader, Tie.Kind.BLOCKED)
    asking = event.limers.filter(asked=reader).exclude(user__in=blocked)
    known = friends.tied_to(reader, Tie.Kind.FRIEND).filter(is_active=True)
    here = event.limers.exclude(doing__in=queue.GONE).exclude(user=reader)
    names = {*here.values_list("user__username", flat=True)[:MOST_SUGGESTED]}
    names |= {*known.values_list("username", flat=True)[:MOST_SUGGESTED]}
    return {
        "invitations": list(asking.values_list("pk", "user__username")),
        "suggestions": sorted(names),
    }


def _marked(items: list[str], user_id: int) -> SafeString:
    """Names are escaped, so only our own markup can hold what is replaced."""
    you = format_html('<span class="you">{}</span>', _("You"))
    theirs = re.compile(rf'data-people="(\d+ )?{user_id}( \d+)?">')
    return SafeString(theirs.sub(lambda found: f"data-mine {found[0]}{you}", "".join(items)))
