"""Clearing a table off the list of unfinished games. A game that has begun keeps its result."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import NotAllowed, Refused
from games.allfours.models import Table
from games.allfours.play import actions
from games.allfours.play.outcomes import faces_experts
from games.allfours.play.referee import REFEREE
from games.allfours.table import closing, seating
from games.unfinished import MustAsk


def can_dismiss(table: Table, seat: int) -> bool:
    """Not a reserved seat, one between the games of a match, or one that a bot holds already."""
    if table.practice:
        return True
    if table.game is None:
        return not table.reserved
    return not table.game.is_over and seat not in REFEREE.load(table.game).attendance.gone


def dismiss(player: User | None, table: Table, agreed: str = "") -> str:
    """Gives what to tell the player."""
    if player is None or not player.is_active:
        raise NotAllowed(_("Only this table’s players can do that."))
    seat, game = table.place_of(player.pk), table.game
    if seat is None or table.closed_at:
        return _("You have no seat at that table now.")
    if not can_dismiss(table, seat):
        raise Refused(_("Others are counting on that seat. Open the table to see how it stands."))
    # An answer given about a waiting table must not cost a game that has begun since.
    key = (game or table).public_id
    if (cost := _cost(player, table, seat)) and agreed != key:
        raise MustAsk(cost, key)
    if game and not table.practice:
        actions.leave(player, table)
        return _("You have left the table. A bot holds your seat until the game ends.")
    if game is None and table.host_id != player.pk:
        seating.free_chair(player, table, seat)
        return _("You have left the table.")
    was_playing = game is not None and not game.is_over
    closing.close_as_host(player, table)
    if was_playing:
        return _("Game dismissed. It is kept in “Your games”, as a loss.")
    return _("The table is closed.")


def _cost(player: User, table: Table, seat: int) -> str:
    game = table.game
    if game is None:
        has_company = any(chair.user_id not in (None, player.pk) for chair in table.sitters())
        if has_company and table.host_id == player.pk:
            return _("This closes your table. Everyone loses their seat.")
    elif not table.practice:
        if game.unranked:
            return _("People are playing this game. A bot will take your seat, and you will lose.")
        return _("This game is ranked. A bot will take your seat, and you will get a ranked loss.")
    elif not game.is_over and not player.is_guest and faces_experts(game, seat):
        return _("This game is against experts. It will count as a loss on their leaderboard.")
    return ""
