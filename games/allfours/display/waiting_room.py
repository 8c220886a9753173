"""The board of a table that has not started."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.allfours.display import narration
from games.allfours.display.fragments import sides_for
from games.allfours.display.table_facts import about
from games.allfours.models import Queue, Table
from games.allfours.table import news, seating
from games.allfours.table.matches import why_unranked
from games.allfours.table.options import LEVEL_NAMES
from games.board_templates import Context
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import team_of


def waiting_board(table: Table, viewer: User | None) -> Context:
    chairs = {chair.number: chair for chair in table.chairs.all()}
    mine = table.place_of(viewer.pk if viewer else None)
    rules = Rules(**table.rules)
    seats, free = rules.seats, len(rules.seats) - len(chairs)
    partners = {a: b for a in seats for b in seats if a != b and team_of(a) == team_of(b)}
    names = {number: narration.name_at(chair) for number, chair in chairs.items()}
    places = [
        {
            "number": number,
            "side": side,
            "chair": (chair := chairs.get(number)) and chair.pk,
            "name": names.get(number),
            "bot": chair and LEVEL_NAMES.get(chair.bot),
            "is_mine": number == mine,
            "is_my_partner": mine is not None and partners.get(number) == mine,
            "is_host": chair and chair.user_id == table.host_id,
            "is_kept": table.queue == Queue.PAIR and number != partners.get(0),
            "partner": number in partners and names.get(partners[number]),
        }
        for number, side in zip(seats, sides_for(seats), strict=True)
    ]
    is_queued = table.queue == Queue.OPEN and mine is not None
    return about(table, rules) | {
        "template": "allfours/display/waiting.html",
        "places": places,
        "prompt": _prompt(table, free),
        "told": news.told_to(viewer, table),
        "free": free,
        "seat": mine,
        "is_host": viewer is not None and viewer.pk == table.host_id,
        "is_queued": is_queued,
        "bots_in": round(1000 * seating.seconds_until_bots(table)) if is_queued else 0,
        "levels": tuple(LEVEL_NAMES.items()),
        "has_account": viewer is not None and not viewer.is_guest,
        "is_rated": not why_unranked(table, any(chair.bot for chair in chairs.values())),
        "is_waiting": True,
    }


def _prompt(table: Table, free: int) -> str:
    if table.queue == Queue.PAIR:
        return _("Waiting for a partner")
    if not free and table.by_hand:
        return _("Waiting for the host to start")
    if not free:
        return _("Waiting for everyone to be here")
    waiting = ngettext(
        "Waiting for %(free)s more player", "Waiting for %(free)s more players", free
    )
    return waiting % {"free": free}
