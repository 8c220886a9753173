"""What each `do` button of an event does. One that gives an address leads to it."""

from collections.abc import Callable

from accounts import friends
from accounts.models import User
from games import inputs
from games.events.actions import entering, organising
from games.events.models import Event
from games.events.web.buttons.organising import TOOLS, Button
from games.events.web.buttons.teams import TEAM_BUTTONS


def person(sent: inputs.Sent, name: str) -> User | None:
    typed = str(sent.get(name, "")).strip()
    return friends.find_account(typed) if typed else None


def _inviter(sent: inputs.Sent) -> int | None:
    return inputs.optional_number(sent, "entry", 2**31 - 1)


BUTTONS: dict[str, Button] = {
    "enter": lambda user, event, sent: entering.enter(user, event, person(sent, "partner")),
    "accept": lambda user, event, sent: entering.accept(user, event, _inviter(sent)),
    "decline": lambda user, event, sent: entering.decline(user, event, _inviter(sent)),
    "check_in": lambda user, event, sent: entering.check_in(user, event),
    "withdraw": lambda user, event, sent: entering.withdraw(user, event),
    "start": lambda user, event, sent: organising.start(user, event),
    **TEAM_BUTTONS,
    **TOOLS,
}

QUESTIONS: dict[str, Callable[[User, Event], object]] = {
    "withdraw": entering.entry_to_withdraw,
    "cancel": organising.require_may_cancel,
}
"""Buttons that ask first, on a page in `events/questions/`, and what refuses them before that."""
