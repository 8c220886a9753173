"""The board of a table that has not started."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.languages import isolated
from accounts.models import User
from games.allfours.display import narration, reserved_room
from games.allfours.display.fragments import face_at, sides_for
from games.allfours.display.table_facts import about
from games.allfours.models import Chair, Queue, Table
from games.allfours.table import admission, last_change, seating
from games.allfours.table.matches import why_unranked
from games.allfours.table.options import LEVEL_NAMES
from games.board_templates import Context
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import team_of


def waiting_board(table: Table, viewer: User | None) -> Context:
    chairs, viewer_id = list(table.chairs.all()), viewer.pk if viewer else None
    mine, free = table.place_of(viewer_id), len(table.seats) - len(chairs)
    is_queued = table.queue == Queue.OPEN and mine is not None
    awaited = [chair for chair in chairs if chair.user_id in table.away or not chair.is_ready]
    must_agree = any(chair.number == mine and not chair.is_ready for chair in chairs)
    has_account = viewer is not None and not viewer.is_guest
    host = next((c for c in chairs if c.user_id and c.user_id == table.host_id), None)
    barred = admission.why_not(table, viewer_id) if mine is None else ""
    prompt = barred or _prompt(table, mine, free, awaited)
    # Someone who is not logged in may yet turn out to be welcome.
    shut = {"is_offered": False} if barred and has_account else {}
    return about(table, Rules(**table.rules)) | {
        **(reserved_room.while_waiting(table, mine) if table.reserved else {}),
        "template": "allfours/display/waiting.html",
        "places": [place | shut for place in places_at(table, viewer_id)],
        "prompt": _("Ready to play?") if must_agree else prompt,
        "door": admission.door_to(table) if barred else None,
        "told": last_change.told_to(viewer, table),
        "about_host": _about_host(table, host) if host and mine is not None else "",
        "inviter": narration.name_at(host) if host and mine is None and free and not barred else "",
        "free": free,
        "seat": mine,
        "is_host": viewer_id is not None and viewer_id == table.host_id,
        "is_reserved": table.reserved,
        "must_agree": must_agree,
        "can_start": not (free or awaited),
        "invites": mine is not None and free > 0 and not table.reserved,
        "is_queued": is_queued,
        "bots_in": round(1000 * seating.seconds_until_bots(table)) if is_queued else 0,
        "levels": tuple(LEVEL_NAMES.items()),
        "has_account": has_account,
        "is_rated": not why_unranked(table, any(chair.bot for chair in chairs)),
        # Without scripts a waiting page reloads, which would wipe a name that is being typed.
        "is_waiting": has_account,
    }


def places_at(table: Table, viewer_id: int | None) -> list[Context]:
    """Each seat, and what this viewer may do about it."""
    chairs, seats = list(table.chairs.all()), table.seats
    taken, mine = {chair.number: chair for chair in chairs}, table.place_of(viewer_id)
    partners = {a: b for a in seats for b in seats if a != b and team_of(a) == team_of(b)}
    names = {number: narration.name_at(chair) for number, chair in taken.items()}
    return [
        {
            "number": number,
            "side": side,
            "team": team_of(number),
            "chair": (chair := taken.get(number)) and chair.pk,
            "name": names.get(number),
            "face": chair and face_at(chair),
            "bot": chair and LEVEL_NAMES.get(chair.bot),
            "is_mine": number == mine,
            "is_my_partner": mine is not None and partners.get(number) == mine,
            "is_host": chair and chair.user_id and chair.user_id == table.host_id,
            "is_ready": chair and chair.is_ready,
            "is_away": chair and chair.user_id in table.away,
            "is_offered": not (
                chair or table.reserved or seating.why_kept(table, chairs, viewer_id, number)
            ),
            "has_partner_seat": number in partners,
            "partner": number in partners and names.get(partners[number]),
        }
        for number, side in zip(seats, sides_for(seats), strict=True)
    ]


def _prompt(table: Table, mine: int | None, free: int, awaited: Sequence[Chair]) -> str:
    names = narration.list_of_names(map(narration.name_at, awaited))
    if mine is None and free and not table.reserved:
        return _("Pick a seat")
    if table.queue == Queue.PAIR and len(table.sitters()) == 1:
        return _("Waiting for a partner")
    if awaited and (not free or table.queue == Queue.PAIR):
        return _("Waiting for %(names)s") % {"names": names}
    if free and table.reserved:
        return _("A player is missing")
    if free:
        waiting = ngettext(
            "Waiting for %(free)s more player", "Waiting for %(free)s more players", free
        )
        return waiting % {"free": free}
    if not table.by_hand:
        return _("Everyone is here")
    is_host = mine is not None and mine == table.place_of(table.host_id)
    return _("Everyone is here") if is_host else _("Waiting for the host to start")


def _about_host(table: Table, host: Chair) -> str:
    if table.queue or host.user_id not in table.away:
        return ""
    warning = _("%(name)s is away. After a minute, someone here becomes the host.")
    return warning % {"name": isolated(narration.name_at(host))}
