"""Keeps each rated result's `Rating`. Call these while holding `store.RESULTS`."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from games.leaderboard.models import Rating
from games.leaderboard.skill import MEMORY, Player, Skill, rate
from games.models import Kind, Result

Pasts = dict[int, deque[Skill]]
"""The latest games of each entrant."""

_BATCH = 5000


def is_rated(result: Result) -> bool:
    return result.kind == Kind.ALL_FOURS and result.ranked


def rate_game(results: Sequence[Result]) -> None:
    """Rate the game that has just ended."""
    Rating.objects.bulk_create(_rate(results, _pasts_before(results, {})))


def rate_all() -> None:
    Rating.objects.all().delete()
    pasts: Pasts = defaultdict(lambda: deque(maxlen=MEMORY))
    unsaved: list[Rating] = []
    for results in _games_from(0):
        unsaved += _rate(results, pasts)
        if len(unsaved) >= _BATCH:
            Rating.objects.bulk_create(unsaved)
            unsaved = []
    Rating.objects.bulk_create(unsaved)


def rate_again(changed: Sequence[Result]) -> set[int]:
    """Correct the ratings after a game was voided or restored, and say whose have changed.

    The change spreads to whoever met those players later, and from them to others.
    """
    Rating.objects.filter(result__in=changed).delete()
    affected = _pasts_before(changed, {})
    for results in _games_from(min(result.pk for result in changed)):
        if not any(result.entrant in affected for result in results):
            continue
        pasts = _pasts_before(results, affected)
        stored = Rating.objects.filter(result__in=results).in_bulk()
        for rating in _rate(results, pasts):
            if rating.pk not in stored or _skill_in(rating) != _skill_in(stored[rating.pk]):
                rating.save()
                affected[rating.entrant] = pasts[rating.entrant]
    return set(affected)


def _rate(results: Sequence[Result], pasts: Pasts) -> list[Rating]:
    """Gives unsaved ratings, and adds the game to its players' pasts."""
    results = sorted(results, key=attrgetter("seat"))
    table = [
        Player(_entrant(each), pasts[_entrant(each)], each.won, each.details["spared"])
        for each in results
    ]
    ratings = []
    for result, skill in zip(results, rate(table, results[0].ended_at), strict=True):
        pasts[_entrant(result)].append(skill)
        ratings.append(Rating(result_id=result.pk, entrant=_entrant(result), **skill._asdict()))
    return ratings


def _pasts_before(results: Sequence[Result], known: Pasts) -> Pasts:
    return {
        entrant: known[entrant] if entrant in known else _stored_past(entrant, result.pk)
        for result in results
        for entrant in [_entrant(result)]
    }


def _stored_past(entrant: int, before: int) -> deque[Skill]:
    earlier = Rating.objects.filter(entrant=entrant, pk__lt=before).order_by("-pk")
    rows = list(earlier.values_list(*Skill._fields)[:MEMORY])
    return deque(map(Skill._make, reversed(rows)), maxlen=MEMORY)


def _games_from(first_result: int) -> Iterator[list[Result]]:
    rated = Result.objects.filter(kind=Kind.ALL_FOURS, ranked=True, pk__gte=first_result)
    rated = rated.only("game", "seat", "entrant", "won", "details", "ended_at")
    in_order = rated.filter(voided=False).order_by("pk").iterator()
    return (list(results) for _game, results in groupby(in_order, attrgetter("game_id")))


def _skill_in(rating: Rating) -> Skill:
    return Skill._make(getattr(rating, name) for name in Skill._fields)


def _entrant(result: Result) -> int:
    """A seat whose account was deleted in mid-game is a stranger, who is never seen again."""
    return result.entrant or -result.pk
