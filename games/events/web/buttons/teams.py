"""The `do` buttons that make up a team."""

from collections.abc import Callable

from django.urls import reverse

from accounts import friends
from accounts.models import User
from games import inputs
from games.events.actions import teams
from games.events.models import Event

PAIR_OF = "pair_of_"


def _id(sent: inputs.Sent, name: str = "entry") -> int:
    return inputs.number(sent, name, 2**31 - 1)


def _enter(user: User, event: Event, sent: inputs.Sent) -> str:
    team = teams.enter(user, event, str(sent.get("team", "")))
    return reverse("events:team", args=[event.public_id, team.number])


def _invite(user: User, event: Event, sent: inputs.Sent) -> None:
    teams.invite(user, event, _id(sent), friends.find_account(str(inputs.field(sent, "player"))))


def _join(user: User, event: Event, sent: inputs.Sent) -> str:
    teams.join(user, event, _id(sent), str(sent.get("key", "")))
    return event.get_absolute_url()


def _set_pairs(user: User, event: Event, sent: inputs.Sent) -> None:
    pairs = {
        _id({"player": name.removeprefix(PAIR_OF)}, "player"): _id(sent, name)
        for name in sent
        if name.startswith(PAIR_OF)
    }
    teams.set_pairs(user, event, _id(sent), pairs)


TEAM_BUTTONS: dict[str, Callable[[User, Event, inputs.Sent], str | None]] = {
    "enter_team": _enter,
    "team_invite": _invite,
    "team_join": _join,
    "team_stay_out": lambda user, event, sent: teams.stay_out(user, event, _id(sent)),
    "team_drop": lambda user, event, sent: teams.drop(user, event, _id(sent), _id(sent, "who")),
    "team_captain": lambda user, event, sent: teams.make_captain(
        user, event, _id(sent), _id(sent, "who")
    ),
    "team_pairs": _set_pairs,
}
