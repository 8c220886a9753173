"""A club's events and challenges, for the club's page, which may not import them."""

from collections.abc import Iterable
from datetime import timedelta

from django import template
from django.core.paginator import Paginator
from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from games.allfours.display.narration import describe_rules
from games.board_templates import Context
from games.clubs.models import Club
from games.engine.allfours.rules import Rules
from games.engine.competitions.results import How
from games.events.models import Answer, ClubChallenge, Entry, Event, Status, Tie

register = template.Library()

MOST_COMING = 20
MOST_NEWS = 2
PAST_ON_A_PAGE = 5
REFUSAL_SHOWN_FOR = timedelta(days=3)


@register.inclusion_tag("clubs/events.html", takes_context=True)
def club_events(context: template.RequestContext, club: Club) -> Context:
    request = context.request
    events = _events_of(club).select_related("challenge")
    soonest = ("-status", F("starts_at").asc(nulls_first=True), "pk")
    winners = Entry.objects.filter(place=1).prefetch_related("entrants__user")
    drawn = Tie.objects.filter(event=OuterRef("pk"), winner=None, how=How.PLAYED)
    past = events.filter(status=Status.OVER).order_by("-ended_at", "-pk")
    past = past.annotate(is_level=Exists(drawn))
    past = past.prefetch_related(Prefetch("entries", winners, "winners"))
    is_organiser = club.is_run_by(request.user.pk)
    return {
        "request": request,
        "club": club,
        "is_organiser": is_organiser,
        "coming": events.exclude(status=Status.OVER).order_by(*soonest)[:MOST_COMING],
        "past": Paginator(past, PAST_ON_A_PAGE).get_page(request.GET.get("past")),
        "challenges": _challenges(club) if is_organiser else [],
        "now": timezone.now(),
    }


@register.inclusion_tag("clubs/event_news.html")
def club_event_news(club: Club, is_organiser: bool) -> Context:
    """What cannot wait, for the top of the page: on a phone the events are a screen below."""
    waiting = _between_open_clubs().filter(away=club, answer="", lapses_at__gt=timezone.now())
    under_way = _events_of(club).filter(status=Status.PLAYING).order_by("-started_at")
    return {
        "challenges": waiting.select_related("home")[:MOST_NEWS] if is_organiser else [],
        "under_way": under_way[:MOST_NEWS],
    }


def _events_of(club: Club) -> QuerySet[Event]:
    away = ClubChallenge.objects.filter(away=club, event__isnull=False).values("event")
    return Event.objects.filter(Q(club=club) | Q(pk__in=away))


def _between_open_clubs() -> QuerySet[ClubChallenge]:
    return ClubChallenge.objects.filter(home__closed_at=None, away__closed_at=None)


def _challenges(club: Club) -> list[tuple[ClubChallenge, Iterable[str]]]:
    """Those that wait for an answer, and for a few days the club's own that came to nothing."""
    now = timezone.now()
    waiting = Q(away=club, answer="", lapses_at__gt=now)
    own = Q(home=club, answer__in=("", Answer.DECLINED), lapses_at__gt=now - REFUSAL_SHOWN_FOR)
    found = _between_open_clubs().filter(waiting | own).select_related("home", "away")
    return [
        (offer, describe_rules(Rules(**offer.table_choices["rules"])))
        for offer in found.order_by("answer", "-pk")[:MOST_COMING]
    ]
