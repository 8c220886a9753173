"""Keeps each rated result's `Rating`. All but `rate_game` need `store.RESULTS` held alone."""

from collections import deque
from collections.abc import Iterable, Sequence
from operator import attrgetter

from games.leaderboard.models import Rating, StalePlayer, StaleRating
from games.leaderboard.rating.pools import KINDS, pool_of
from games.leaderboard.rating.skill import MEMORY, Player, Skill, rate
from games.models import Result

Pasts = dict[int, deque[Skill]]
"""The latest games of each entrant, in one pool."""

GAMES_AT_A_TIME = 500

_newest_first = Rating.objects.order_by("-pk").values_list(*Skill._fields)
_figures = attrgetter("pool", "entrant", *Skill._fields)


def is_rated(result: Result) -> bool:
    return result.kind in KINDS and result.ranked


def rate_game(results: Sequence[Result]) -> None:
    """Rate the game that has just ended, while its players are held."""
    Rating.objects.bulk_create(_rate(results, _pasts_before(results)))


def rate_all() -> None:
    last: int | None = 0
    while last is not None:
        last = doubt_after(last)
        _correct_all()


def rate_again(changed: Sequence[Result]) -> set[int]:
    """Correct the ratings after a game was voided or restored, and say whose have changed."""
    doubt(result.pk for result in changed)
    return _correct_all()


def doubt(result_ids: Iterable[int]) -> None:
    """Have these results' games rated again, by `correct_next`."""
    stale = (StaleRating(result_id=pk) for pk in result_ids)
    StaleRating.objects.bulk_create(stale, ignore_conflicts=True)


def doubt_after(result_id: int) -> int | None:
    """Doubt the ratings of the next few results. Gives the last one's id, if there were any."""
    later = Result.objects.filter(pk__gt=result_id).order_by("pk")
    rows = list(later.values_list("pk", "kind", "ranked", "rating")[:GAMES_AT_A_TIME])
    doubt(pk for pk, kind, ranked, rating in rows if rating or (ranked and kind in KINDS))
    return rows[-1][0] if rows else None


def correct_next() -> set[int] | None:
    """Rate the earliest doubted game again, and say whose ratings changed. None if there is none.

    A change casts doubt on that player's next games, and so spreads until it dies out. A game
    that ends meanwhile is rated on what is stored, and is doubted like any other if that changes.
    """
    stale = StaleRating.objects.order_by("pk").first()
    if stale is None:
        return None
    game = Result.objects.filter(pk=stale.pk).values("game")
    results = list(Result.objects.filter(game__in=game).select_related("rating"))
    StaleRating.objects.filter(pk__in=[stale.pk, *(each.pk for each in results)]).delete()
    counted = [each for each in results if is_rated(each) and not each.voided]
    old = {each.pk: each.rating for each in results if hasattr(each, "rating")}
    new = {each.pk: each for each in _rate(counted, _pasts_before(counted))} if counted else {}
    kept = {pk for pk in old.keys() & new.keys() if _figures(old[pk]) == _figures(new[pk])}
    changed = {pk: rating for pk, rating in (old | new).items() if pk not in kept}
    entrants = {rating.entrant for rating in changed.values()}
    if changed:
        StalePlayer.mark(entrants)
        Rating.objects.filter(pk__in=changed).delete()
        Rating.objects.bulk_create(new[pk] for pk in changed if pk in new)
        doubt(later for pk in changed for later in _resting_on(old.get(pk), new.get(pk)))
    return entrants


def _correct_all() -> set[int]:
    changed: set[int] = set()
    while (entrants := correct_next()) is not None:
        changed |= entrants
    return changed


def _resting_on(old: Rating | None, new: Rating | None) -> Iterable[int]:
    """A skill is read only by its player's next game, but a meeting is remembered for longer."""
    rating = new or old
    assert rating
    same_meeting = old and new and (old.met, old.ended_at) == (new.met, new.ended_at)
    later = Rating.objects.filter(entrant=rating.entrant, pool=rating.pool, pk__gt=rating.pk)
    return later.order_by("pk").values_list("pk", flat=True)[: 1 if same_meeting else MEMORY]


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
        whose = {"pool": pool_of(result), "entrant": _entrant(result)}
        ratings.append(Rating(result_id=result.pk, **whose, **skill._asdict()))
    return ratings


def _pasts_before(results: Sequence[Result]) -> Pasts:
    return {_entrant(result): _stored_past(_entrant(result), result) for result in results}


def _stored_past(entrant: int, before: Result) -> deque[Skill]:
    theirs = _newest_first.filter(entrant=entrant, pool=pool_of(before))
    latest = list(theirs.filter(result__id__lt=before.pk)[:MEMORY])
    return deque(map(Skill._make, reversed(latest)), maxlen=MEMORY)


def _entrant(result: Result) -> int:
    assert result.entrant, "The store gives every result one."
    return result.entrant
