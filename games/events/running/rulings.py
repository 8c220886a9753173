"""What an organiser can do to an event that is under way.

Call each while `changing` the event. `actions` adds who may, the reason and the record.
"""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refused
from games.allfours.models import MatchGame, Ruling
from games.allfours.table import reserved
from games.engine.competitions.results import How, Result, walkover
from games.events.models import Entrant, Entry, Event, Outcome, Stage, Status, Tie, TieTable
from games.events.running.formats import draw, knockout, round_robin
from games.events.running.matches import attending, tables, ties
from games.events.running.results import fill_in, needed_to_win, sides_of, with_sides


def cancel(current: Event) -> None:
    """Results so far stay on show, games under way count for nothing, and nobody is placed."""
    require_not_over(current)
    draw.end(current, Outcome.CANCELLED)


def withdraw(current: Event, entry: Entry) -> None:
    """It loses its remaining ties by walkover, as does a tie that it is playing."""
    require_not_over(current)
    if not current.entries.filter(pk=entry.pk, withdrawn_at=None).update(
        withdrawn_at=timezone.now()
    ):
        raise Refused(_("That entry has already withdrawn."))


def award(current: Event, tie: Tie, entry: Entry) -> None:
    """With a walkover's score."""
    require_not_over(current)
    tie = find_tie(current, tie.pk)
    if tie.how:
        raise Refused(_("That match already has a result. You can correct it."))
    if not (tie.home and tie.away):
        raise Refused(_("A match can be awarded once both its sides are known."))
    if entry not in (tie.home, tie.away):
        raise Refused(_("That entry is not in this match."))
    result = walkover(sides_of(tie), (entry == tie.home, entry == tie.away), needed_to_win(current))
    ties.decide_without_play(tie, replace(result, how=How.AWARDED))


def extend_grace(current: Event, tie: Tie, seconds: int) -> None:
    """At each of its tables that is waiting for its players."""
    require_not_over(current)
    now, has_extended = timezone.now(), False
    places = attending.open_places(current).filter(tie=tie, tie__how="").select_related("match")
    waiting = {table.pk: table for table in tables.hold(places) if table.game_id is None}
    for place in places:
        if place.match and (table := waiting.get(place.match.table_id)):
            place.grace_ends_at = max(place.grace_ends_at or now, now) + timedelta(seconds=seconds)
            place.save()
            reserved.set_ready_by(table, place.grace_ends_at)
            has_extended = True
    if not has_extended:
        raise Refused(_("That match is not waiting for anyone."))


def substitute(current: Event, entrant: Entrant, player: User) -> None:
    """Give an entrant's place to someone who is in no entry, and their chair if they have one."""
    require_not_over(current)
    entrant = current.entrants.get(pk=entrant.pk)
    old_id, entrant.user = entrant.user_id, player
    entrant.save()
    ahead = entrant.entry.entrants.filter(has_accepted=True, position__lt=entrant.position).count()
    places = attending.open_places(current).filter(number=ahead // current.side_size)
    for side, name in enumerate(("tie__home", "tie__away")):
        for place in places.filter(**{name: entrant.entry_id}):
            if match := place.match:
                # One who was barred before the table opened never had a seat.
                had_a_seat = match.seats.filter(user=old_id).exists()
                reserved.substitute(match.table, old_id if had_a_seat else None, player, side)


def correct(current: Event, tie: Tie, result: Result) -> None:
    """Ties that followed from the old result are undone. A finished event is placed again."""
    tie = find_tie(current, tie.pk)
    _require_correctable(current, tie, result)
    if tie.stage == Stage.KNOCKOUT:
        later = knockout.dependants(current, tie)
    else:
        later = list(with_sides(knockout.ties_of(current)))
    places = list(TieTable.objects.filter(tie__in=later).select_related("match"))
    own = list(tie.tables.select_related("match"))
    tables.hold([*own, *places])
    if MatchGame.objects.filter(match__in_event__in=places).exists():
        raise Refused(_("It is too late: a match that depends on this result has been dealt."))

    winner_before = tie.winner_id
    fill_in(tie, result)
    tie.save()
    _mark_corrected(own)
    if tie.stage == Stage.KNOCKOUT and tie.winner_id != winner_before:
        _close(places)
        _undo(tie, later)
        knockout.follow(current, tie)
    elif tie.stage == Stage.GROUP and later:
        qualifiers = [entry.number for entry in round_robin.qualifiers(current)]
        if qualifiers != knockout.seeds_in(later):
            _close(places)
            knockout.ties_of(current).delete()
    if current.status == Status.OVER:
        current.status, current.outcome, current.ended_at = Status.PLAYING, "", None
        current.entries.update(place=None)


def _require_correctable(event: Event, tie: Tie, result: Result) -> None:
    if event.outcome == Outcome.CANCELLED:
        raise Refused(_("This event was cancelled."))
    if not tie.how:
        raise Refused(_("That match has no result yet."))
    if not (tie.home and tie.away):
        raise Refused(_("A bye cannot be corrected."))
    if result.sides != sides_of(tie):
        raise Refused(_("That match is now between other entries. Look again."))
    if result.is_draw and (tie.stage != Stage.GROUP or not event.is_for_teams):
        raise Refused(_("That match needs a winner."))


def _mark_corrected(places: list[TieTable]) -> None:
    reserved.mark_corrected([place.match.table_id for place in places if place.match])


def _close(places: list[TieTable]) -> None:
    _mark_corrected([place for place in places if place.is_done])  # Walkovers that are undone.
    for place in places:
        tables.close(place, None, Ruling.STOPPED)
        place.delete()


def _undo(corrected: Tie, later: list[Tie]) -> None:
    """Each keeps only the side that came from the other half of its bracket."""
    for feeder, tie in zip([corrected, *later], later, strict=False):
        setattr(tie, ("home", "away")[feeder.number % 2], None)
        tie.home_bullseyes = tie.away_bullseyes = tie.home_hang_jacks = tie.away_hang_jacks = 0
        tie.called_at = tie.decided_at = tie.winner = None
        tie.how = ""
        tie.save()


def find_tie(event: Event, tie_id: int) -> Tie:
    found = with_sides(event.ties.filter(pk=tie_id)).first()
    if found is None:
        raise Refused(_("That match is no longer in the draw."))
    return found


def require_not_over(event: Event) -> None:
    if event.status == Status.OVER:
        raise Refused(_("This event is over."))
