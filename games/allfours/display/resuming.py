"""A player's open tables, as the list of unfinished games shows each."""

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.languages import isolated
from accounts.models import User
from games.allfours.display import narration
from games.allfours.models import Table
from games.allfours.play.referee import REFEREE
from games.allfours.table.dismissing import can_dismiss
from games.allfours.table.occasion import Occasion
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import team_of
from games.models import Kind, with_seating
from games.unfinished import Unfinished


def summaries(player: User, tables: QuerySet[Table]) -> list[Unfinished]:
    found = tables.select_related("game").prefetch_related(with_seating("game__"), "chairs__user")
    return [summary(table, player) for table in found]


def summary(table: Table, player: User | None) -> Unfinished:
    seat = table.place_of(player.pk if player else None) or 0
    facts, cards, warning = [_company(table, seat)], "back back", ""
    if game := table.game:
        sitting, ours = REFEREE.load(game), team_of(seat)
        play = sitting.play
        score = {"ours": play.score[ours], "theirs": play.score[1 - ours]}
        if play.rules.has_partners:
            facts.append(_("We %(ours)s, Dem %(theirs)s") % score)
        else:
            facts.append(_("You %(ours)s, opponent %(theirs)s") % score)
        cards = f"back {play.kicks[-1]}" if play.kicks else cards
        if seat in sitting.attendance.gone:
            warning = _("A bot is holding your seat")
        elif play.turn == seat and not table.practice:
            warning = _("Your turn")
    elif table.reserved:
        is_ready = any(chair.number == seat and chair.is_ready for chair in table.chairs.all())
        warning = _("Your match is about to start") if is_ready else _("Your match is ready")
    elif free := len(table.seats) - len(table.sitters()):
        facts.append(ngettext("%(free)s free seat", "%(free)s free seats", free) % {"free": free})
    if title := Occasion.of(table).title:
        facts.insert(0, isolated(title))
    dismiss_url = reverse("allfours:dismiss", args=[table.public_id])
    return Unfinished(
        url=table.get_absolute_url(),
        dismiss_url=dismiss_url if can_dismiss(table, seat) else "",
        kind=Kind.ALL_FOURS,
        rules=narration.name_of(Rules(**table.rules)),
        facts=facts,
        played_at=max(table.changed_at, game.moved_at) if game else table.changed_at,
        cards=cards,
        warning=warning,
    )


def _company(table: Table, seat: int) -> str:
    people = [each for each in table.sitters() if each.number != seat and not each.bot]
    if len(table.seats) == 2 and (people or table.game):
        name = isolated(narration.name_at(people[0])) if people else _("a bot")
        return _("Against %(opponent)s") % {"opponent": name}
    if not people:
        return _("With bots") if table.game else _("Waiting for players")
    return _("With %(names)s") % {"names": narration.list_of_names(map(narration.name_at, people))}
