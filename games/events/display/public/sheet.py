"""The whole of an event's results, for one page that can be printed."""

from itertools import groupby

from django.utils.safestring import SafeString

from games import board_templates
from games.engine.competitions.results import How
from games.events.display import meetings, words
from games.events.display.public import honours
from games.events.display.remembering import per_revision
from games.events.models import Event, Format, Stage


@per_revision
def drawn(event: Event) -> SafeString:
    every = meetings.read(event)
    last = max((each.round for each in every if each.stage == Stage.KNOCKOUT), default=0)

    def heading(meeting: meetings.Meeting) -> str:
        if meeting.stage == Stage.LIME:
            return ""
        name = words.round_name(meeting.round, last if meeting.stage == Stage.KNOCKOUT else 0)
        in_a_group = meeting.stage == Stage.GROUP and event.groups > 1
        return f"{words.group_name(event, meeting.group)} · {name}" if in_a_group else name

    decided = [each for each in every if each.how and any(each.sides)]
    decided.sort(key=lambda each: (each.stage != Stage.GROUP, each.group))
    rounds = [
        (name, [(each, _note(each)) for each in these]) for name, these in groupby(decided, heading)
    ]
    standings = [] if event.format == Format.LIME else honours.standings(event)
    context = {"standings": standings, "rounds": rounds}
    return board_templates.draw("events/display/sheet.jinja", context)


def _note(meeting: meetings.Meeting) -> str:
    is_plain = meeting.how == How.PLAYED and meeting.bullseyes[0] != meeting.bullseyes[1]
    return "" if is_plain else words.progress(meeting)
