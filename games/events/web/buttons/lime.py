"""The `do` buttons of a lime. They take the place of any others of the same name."""

from accounts import friends
from games import inputs
from games.events.actions import lime
from games.events.web.buttons.entering import person
from games.events.web.buttons.organising import Button


def _asker(sent: inputs.Sent) -> int | None:
    return inputs.optional_number(sent, "asker", 2**31 - 1)


LIME_BUTTONS: dict[str, Button] = {
    "enter": lambda user, event, sent: lime.enter(user, event, person(sent, "partner")),
    "accept": lambda user, event, sent: lime.accept(user, event, _asker(sent)),
    "decline": lambda user, event, sent: lime.decline(user, event, _asker(sent)),
    "sit_out": lambda user, event, sent: lime.sit_out(user, event),
    "play_on": lambda user, event, sent: lime.play_on(user, event),
    "last_match": lambda user, event, sent: lime.leave(user, event, after_match=True),
    "withdraw": lambda user, event, sent: lime.leave(user, event),
    "unqueue": lambda user, event, sent: lime.remove(
        user, event, friends.find_account(str(inputs.field(sent, "player")).strip())
    ),
    "end": lambda user, event, sent: lime.end(user, event),
    "last_week": lambda user, event, sent: lime.stop_repeating(user, event),
}
