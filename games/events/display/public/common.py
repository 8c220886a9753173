"""What is said of an event on each of its pages, whoever reads them."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.allfours.display.narration import list_of_names
from games.board_templates import Context
from games.events.display import roster, words
from games.events.display.public import acts, calendar, honours
from games.events.display.remembering import per_revision
from games.events.models import Event

MOST_ACTS_SHOWN = 200


def facts(event: Event) -> Context:
    return {
        "event": event,
        "summary": words.summary(event),
        "state": words.state(event),
        "organised_by": _organisers(event),
        "has_dates": calendar.has_dates(event),
        "honours": honours.of(event),
    }


@per_revision
def _organisers(event: Event) -> str:
    return list_of_names(event.organisers.order_by("pk").values_list("username", flat=True))


@per_revision
def act_list(event: Event) -> SafeString:
    lines = acts.lines(list(event.acts.all()[:MOST_ACTS_SHOWN]), roster.read(event))
    return render_to_string("events/display/acts.html", {"lines": lines})
