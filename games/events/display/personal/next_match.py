"""What comes next for one player: for `events/next_match.html`, and for a table's result."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.languages import isolated
from accounts.models import User
from games.allfours.table.summons import Summons
from games.engine.competitions.results import How
from games.events.display import roster
from games.events.display.public import lime
from games.events.models import Doing, Entry, Event, Format, Limer, Outcome, Stage, Status, Tie
from games.events.running.matches.whereabouts import match_of
from games.events.running.results import hang_jacks_in


class Outlook(NamedTuple):
    heading: str = ""
    detail: str = ""
    at: datetime | None = None
    summons: Summons | None = None


def read(event: Event, reader: User | None) -> Outlook | None:
    """For the event's page, whose other parts tell of a queue, a withdrawal or a cancellation."""
    if reader is None or event.status == Status.ENTERING or event.outcome == Outcome.CANCELLED:
        return None
    if call := _call(event, reader):
        return call
    if event.format == Format.LIME:
        return None
    theirs = event.entries.filter(entrants__user=reader, entrants__has_accepted=True)
    entry = theirs.filter(is_drawn=True, withdrawn_at=None).first()
    if entry is None:
        return None
    return (_at_the_end if event.status == Status.OVER else _between_matches)(event, entry)


def after_a_match(event: Event, reader: User | None) -> Outlook | None:
    """For the table at which they have just played."""
    outlook = read(event, reader)
    if outlook or reader is None or event.format != Format.LIME:
        return outlook
    if event.status == Status.OVER:
        return Outlook(_("The lime is over"))
    limer = event.limers.filter(user=reader).first()
    return _at_a_lime(event, limer) if limer else None


def _at_a_lime(event: Event, limer: Limer) -> Outlook:
    if limer.doing == Doing.PLAYING:
        return Outlook(_("Counting the result…"))
    if limer.doing == Doing.RESTING:
        return Outlook(_("You are sitting one out"))
    if limer.doing in (Doing.LEFT, Doing.MISSED):
        return Outlook(_("You have left the queue"), _("Your tally is kept."))
    if event.ends_at and event.ends_at <= timezone.now():
        return Outlook(_("Time is up. The last matches are being played."))
    if limer.doing == Doing.STAYING:
        return Outlook(_("You won, so you stay on"), _("Waiting for opponents."))
    if place := lime.evening(event).places.get(limer.user_id):
        heading = _("You are number %(place)s in the queue") % {"place": place}
        return Outlook(heading, _("You will be called."))
    return Outlook(_("Waiting for a partner"), _("You will be called."))


def _call(event: Event, reader: User) -> Outlook | None:
    place = match_of(reader.pk, event)
    if place is None or place.match is None:
        return None
    table, tie = place.match.table, place.tie
    chair = table.chairs.filter(user=reader).first()
    if chair is None:
        return None
    # The table stands until the clock records the walkover.
    own = roster.read(event).get((tie.away_id if chair.number % 2 else tie.home_id) or 0)
    if own and own.has_withdrawn and event.format != Format.LIME:
        return None
    summons = Summons(table.public_id, event.name, table.game_id is not None, chair.is_ready)
    opponent = _name(event, tie.home_id if chair.number % 2 else tie.away_id)
    detail = _("Against %(opponent)s")
    if event.is_for_teams and tie.tables.filter(number=place.number, is_done=True).exists():
        detail = _("You are level with %(opponent)s, so this game decides.")
    return Outlook(detail=detail % {"opponent": opponent}, summons=summons)


def _team_score(tie: Tie, entry: Entry) -> str:
    """A player's own table may have won where their team has lost."""

    def both(home: int, away: int) -> dict[str, int]:
        ours, theirs = (home, away) if tie.home_id == entry.pk else (away, home)
        return {"ours": ours, "theirs": theirs}

    score = _("Bullseyes: %(ours)s to %(theirs)s.") % both(tie.home_bullseyes, tie.away_bullseyes)
    if tie.winner_id is None or tie.home_bullseyes != tie.away_bullseyes:
        return score
    jacks = _("Hang jacks: %(ours)s to %(theirs)s.") % both(*hang_jacks_in(tie))
    return f"{score} {jacks}"


def _after_a_fixture(tie: Tie, entry: Entry) -> Outlook:
    score = _team_score(tie, entry)
    if tie.winner_id is None:
        return Outlook(_("A draw"), score)
    return Outlook(_("Your club won") if tie.winner_id == entry.pk else _("Your club lost"), score)


def _at_the_end(event: Event, entry: Entry) -> Outlook | None:
    if entry.club_id and (tie := event.ties.filter(how=How.PLAYED).first()):
        return _after_a_fixture(tie, entry)
    if entry.place == 1:
        return _as_winners(event)
    if entry.place:
        place = _("You finished in place %(place)s.") % {"place": entry.place}
        return Outlook(_("Thanks for playing"), place)
    return None


def _as_winners(event: Event) -> Outlook:
    return Outlook(_("You have won %(event)s!") % {"event": isolated(event.name)})


def _between_matches(event: Event, entry: Entry) -> Outlook:
    ties = list(event.ties.filter(Q(home=entry) | Q(away=entry)))
    tie = next((each for each in ties if not each.how), None)
    if tie is None:
        return _with_none_left(event, entry, ties)
    opponent_id = tie.away_id if tie.home_id == entry.pk else tie.home_id
    before = next((t for t in ties if (t.stage, t.round) == (tie.stage, tie.round - 1)), None)
    has_bye = before is not None and before.how == How.BYE
    at = tie.not_before if tie.not_before and tie.not_before > timezone.now() else None
    if opponent_id is None:
        heading = _("You have a bye") if has_bye else _("You are through")
        return Outlook(heading, _awaited(event, tie, int(tie.home_id == entry.pk)), at)

    named = {"opponent": _name(event, opponent_id)}
    if tie.called_at and event.is_for_teams:
        return Outlook(_("Your team is playing %(opponent)s") % named, _team_score(tie, entry))
    if tie.called_at:
        return Outlook(_("Counting the result…"))
    heading = _("Next you play %(opponent)s") % named
    if at:
        return Outlook(heading, at=at)
    if event.is_paused:
        return Outlook(heading, _("The organiser has paused play."))
    return Outlook(heading, _("You will be called as soon as they are free."))


def _awaited(event: Event, tie: Tie, side: int) -> str:
    slot = {"round": tie.round - 1, "number": 2 * tie.number + side}
    feeder = event.ties.filter(stage=Stage.KNOCKOUT, **slot).first()
    if feeder is None or feeder.home_id is None or feeder.away_id is None:
        return _("Your next opponents are still to be decided. You will be called.")
    sides = {"home": _name(event, feeder.home_id), "away": _name(event, feeder.away_id)}
    return _("Waiting for the winner of %(home)s against %(away)s.") % sides


def _with_none_left(event: Event, entry: Entry, ties: list[Tie]) -> Outlook:
    knockouts = [tie for tie in ties if tie.stage == Stage.KNOCKOUT]
    if knockouts and knockouts[-1].winner_id == entry.pk:
        return _as_winners(event)
    if knockouts and event.is_for_teams and knockouts[-1].how == How.PLAYED:
        return Outlook(_("Your team is out"), _team_score(knockouts[-1], entry))
    if knockouts or event.ties.filter(stage=Stage.KNOCKOUT).exists():
        return Outlook(_("You are out"), _("You can watch the other matches."))
    heading = _("You have played all your matches")
    if event.go_through:
        heading = _("You have played all your group’s matches")
    return Outlook(heading, _("Waiting for the others to finish."))


def _name(event: Event, entry_id: int | None) -> str:
    side = roster.read(event).get(entry_id or 0)
    return isolated(side.label) if side else _("Someone")
