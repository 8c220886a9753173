"""A player's invitations as rows, which templates are no longer given."""

from accounts.models import User
from games.allfours.models import Invitation
from games.allfours.table import invitations


def allfours_invitations(player: User | None) -> list[Invitation]:
    if player is None or player.is_guest:
        return []
    return list(invitations.waiting_for(player).order_by("-pk"))
