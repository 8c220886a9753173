"""One club challenges another. Once accepted, the fixture is a round robin of their two teams."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import notices, throttle
from accounts.hooks import Notice
from accounts.languages import isolated, site_language
from accounts.models import User
from accounts.refusals import Refused, Unreadable
from games.clubs.membership.telling import members_online, organisers_of
from games.clubs.models import NAME_LENGTH, Club
from games.clubs.play.tables import house_choices, require_organiser
from games.events.actions import entries
from games.events.models import Answer, ClubChallenge, Event, Format
from games.events.running.locking import look_soon
from games.transactions import one_at_a_time

LAPSES_AFTER = timedelta(days=7)
TURN_SECONDS = 30
"""Where the house rules have no clock: one player must not hold up two clubs."""


@dataclass(frozen=True)
class Terms:
    """Either `games` at each table, or a race to `target` bullseyes."""

    tables: int
    starts_at: datetime
    games: int | None = None
    target: int | None = None


def challenge(by: User, home: Club, away: Club, terms: Terms) -> ClubChallenge:
    """It is played by the challengers' house rules. The same one sent twice is made once."""
    now = timezone.now()
    require_organiser(by, home)
    if home == away:
        raise Unreadable(_("A club cannot challenge itself."))
    _require_open(away)
    if terms.starts_at <= now:
        raise Unreadable(_("That time is in the past."))
    with _between(home.pk, away.pk):
        waiting = unanswered().filter(Q(home=home, away=away) | Q(home=away, away=home))
        if repeat := waiting.filter(home=home, **asdict(terms)).first():
            return repeat
        if waiting.exists():
            raise Refused(
                _("A challenge between these two clubs is already waiting for an answer.")
            )
        throttle.spend("club_challenge", home.pk)
        house = house_choices(home)
        rules, clock = replace(house.rules, players=4), house.clock or TURN_SECONDS
        made = ClubChallenge.objects.create(
            home=home,
            away=away,
            table_choices=replace(house, rules=rules, clock=clock, best_of=1).as_fields(),
            lapses_at=min(terms.starts_at, now + LAPSES_AFTER),
            **asdict(terms),
        )
        _tell(made, away, gettext_noop("%(home)s challenges %(away)s to a fixture."))
    return made


def accept(by: User, offer: ClubChallenge) -> Event:
    require_organiser(by, offer.away)
    _require_open(offer.home)
    with _answering(offer, Answer.ACCEPTED) as current:
        current.event = event = _make_the_event(current)
        sentence = gettext_noop("%(home)s will play %(away)s. Take a place in your club’s team.")
        for club in (current.home, current.away):
            _tell(current, club, sentence)
    return event


def decline(by: User, offer: ClubChallenge) -> None:
    require_organiser(by, offer.away)
    with _answering(offer, Answer.DECLINED) as current:
        _tell(current, current.home, gettext_noop("%(away)s has declined your club’s challenge."))


def withdraw(by: User, offer: ClubChallenge) -> None:
    require_organiser(by, offer.home)
    with _answering(offer, Answer.WITHDRAWN) as current:
        _tell(current, current.away, gettext_noop("%(home)s has withdrawn its challenge."))


def unanswered() -> QuerySet[ClubChallenge]:
    """A challenge lapses by its date alone, so no clock need visit it."""
    return ClubChallenge.objects.filter(answer="", lapses_at__gt=timezone.now())


@contextmanager
def _answering(offer: ClubChallenge, answer: Answer) -> Iterator[ClubChallenge]:
    with _between(offer.home_id, offer.away_id):
        current = ClubChallenge.objects.get(pk=offer.pk)
        if current.answer:
            why: dict[str, str] = {
                Answer.ACCEPTED: _("This challenge has already been accepted."),
                Answer.DECLINED: _("This challenge has already been declined."),
                Answer.WITHDRAWN: _("This challenge has been withdrawn."),
            }
            raise Refused(why[current.answer])
        if current.lapses_at <= timezone.now():
            raise Refused(_("This challenge has lapsed, since it was not answered in time."))
        current.answer = answer
        yield current
        current.save()


def _between(*club_ids: int) -> AbstractContextManager[None]:
    return one_at_a_time(f"challenges between {sorted(club_ids)}")


def _make_the_event(offer: ClubChallenge) -> Event:
    clubs = offer.home, offer.away
    home, away = (Truncator(club.name).chars(NAME_LENGTH // 2 - 2) for club in clubs)
    with site_language():
        name = _("%(home)s v %(away)s") % {"home": home, "away": away}
    event = Event.objects.create(
        name=name[:NAME_LENGTH],
        club=offer.home,
        format=Format.ROUND_ROBIN,
        table_choices=offer.table_choices,
        team_tables=offer.tables,
        team_games=offer.games,
        team_target=offer.target,
        starts_at=offer.starts_at,
    )
    for club in clubs:
        entries.add_entry(event, [], name=club.name, club=club)
    look_soon(event.pk)
    return event


def _require_open(club: Club) -> None:
    if club.closed_at:
        raise Refused(_("%(club)s has closed.") % {"club": isolated(club)})


def _tell(offer: ClubChallenge, club: Club, sentence: str) -> None:
    """Its organisers or, once there is a fixture to play in, all its members."""
    url = offer.event.get_absolute_url() if offer.event else f"{club.get_absolute_url()}#events"

    def write() -> Notice:
        text = _(sentence) % {"home": isolated(offer.home), "away": isolated(offer.away)}
        return Notice(text=text, label=_("Open"), url=url)

    for user_id in {*organisers_of(club), *(members_online(club) if offer.event else ())}:
        notices.send(user_id, write)
