from typing import Any

from django.http import HttpRequest

from accounts import friends
from accounts.current_player import current_player
from accounts.preferences import PreferencesForm, preferences_of


def preferences(request: HttpRequest) -> dict[str, Any]:
    """Gives every page `player`, `preferences` and, if it asks, `preferences_form` and
    `friend_requests`.
    """
    player = current_player(request)
    chosen = preferences_of(player)
    return {
        "player": player,
        "preferences": chosen,
        "preferences_form": lambda: PreferencesForm(initial=chosen),
        "friend_requests": lambda: friends.asking(player) if player and not player.is_guest else (),
    }
