"""Keeps each rated result's `Rating`. Call these while holding `store.RESULTS`."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from operator import attrgetter, itemgetter

from games.leaderboard.models import Rating
from games.leaderboard.rating.pools import KINDS, pool_of
from games.leaderboard.rating.skill import MEMORY, Player, Skill, rate
from games.models import Result

Pasts = dict[int, deque[Skill]]
"""The latest games of each entrant, in one pool."""

GAMES_AT_A_TIME = 500

_newest_first = Rating.objects.order_by("-pk").values_list(*Skill._fields)


def is_rated(result: Result) -> bool:
    return result.kind in KINDS and result.ranked


def rate_game(results: Sequence[Result]) -> None:
    """Rate the game that has just ended."""
    Rating.objects.bulk_create(_rate(results, _pasts_before(results, {})))


def rate_all() -> None:
    Rating.objects.all().delete()
    pools: dict[str, Pasts] = defaultdict(lambda: defaultdict(lambda: deque(maxlen=MEMORY)))
    for batch in _games_from(0):
        games = _results_of(batch.keys())
        rated = (_rate(games[game], pools[pool_of(games[game][0])]) for game in batch)
        Rating.objects.bulk_create(each for ratings in rated for each in ratings)


def rate_again(changed: Sequence[Result]) -> set[int]:
    """Correct the ratings after a game was voided or restored, and say whose have changed.

    The change spreads to whoever met those players later, and from them to others. Games that
    it does not reach are never loaded.
    """
    Rating.objects.filter(result__in=changed).delete()
    pool, affected = pool_of(changed[0]), _pasts_before(changed, {})
    for batch in _games_from(min(result.pk for result in changed)):
        games = _results_of([game for game, table in batch.items() if affected.keys() & table])
        corrected = []
        for game, table in batch.items():
            if affected.keys() & table:
                results = games[game] or _results_of([game])[game]
                corrected += _correct(results, affected) if pool_of(results[0]) == pool else []
        Rating.objects.filter(pk__in=[rating.pk for rating in corrected]).delete()
        Rating.objects.bulk_create(corrected)
    return set(affected)


def _correct(results: Sequence[Result], affected: Pasts) -> list[Rating]:
    """Gives the ratings that differ from those stored, and adds their players to `affected`."""
    pasts = _pasts_before(results, affected)
    stored = {each.pk: _skill_in(each.rating) for each in results if hasattr(each, "rating")}
    corrected = [new for new in _rate(results, pasts) if _skill_in(new) != stored.get(new.pk)]
    affected |= {rating.entrant: pasts[rating.entrant] for rating in corrected}
    return corrected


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


def _pasts_before(results: Sequence[Result], known: Pasts) -> Pasts:
    return {
        entrant: known[entrant] if entrant in known else _stored_past(entrant, result)
        for result in results
        for entrant in [_entrant(result)]
    }


def _stored_past(entrant: int, before: Result) -> deque[Skill]:
    theirs = _newest_first.filter(entrant=entrant, pool=pool_of(before))
    latest = list(theirs.filter(result__id__lt=before.pk)[:MEMORY])
    return deque(map(Skill._make, reversed(latest)), maxlen=MEMORY)


def _games_from(first_result: int) -> Iterator[dict[int, set[int | None]]]:
    """Rated games in order, a batch at a time: each one's id and its entrants."""
    rated = Result.objects.filter(kind__in=KINDS, ranked=True, pk__gte=first_result)
    rows = rated.filter(voided=False).order_by("pk").values_list("game", "entrant").iterator()
    games = ((game, {row[1] for row in seats}) for game, seats in groupby(rows, itemgetter(0)))
    while batch := dict(islice(games, GAMES_AT_A_TIME)):
        yield batch


def _results_of(game_ids: Iterable[int]) -> dict[int, list[Result]]:
    games: dict[int, list[Result]] = defaultdict(list)
    for result in Result.objects.filter(game__in=game_ids).select_related("rating"):
        games[result.game_id].append(result)
    return games


def _skill_in(rating: Rating) -> Skill:
    return Skill._make(getattr(rating, name) for name in Skill._fields)


def _entrant(result: Result) -> int:
    assert result.entrant, "The store gives every result one."
    return result.entrant
