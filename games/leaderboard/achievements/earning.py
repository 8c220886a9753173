"""Keeps each player's `Progress` equal to what their results say. Hold those players."""

from collections.abc import Collection, Iterable, Sequence

from games.leaderboard.achievements.feats import ACHIEVEMENTS
from games.leaderboard.catalogue.facts import Fact
from games.leaderboard.models import Progress


def count_game(facts: Sequence[Fact]) -> None:
    players = [fact.user_id for fact in facts]
    replace(players, advanced(Progress.objects.in_bulk(players), facts))


def recount(user_ids: Collection[int], facts: Iterable[Fact]) -> None:
    """`facts` are all that these players have, oldest first."""
    replace(user_ids, advanced({}, facts))


def advanced(players: dict[int, Progress], facts: Iterable[Fact]) -> Iterable[Progress]:
    for fact in facts:
        if fact.is_a_new_deal:
            if fact.user_id not in players:
                players[fact.user_id] = Progress(user_id=fact.user_id)
            _advance(players[fact.user_id], fact)
    return players.values()


def _advance(progress: Progress, fact: Fact) -> None:
    for each in ACHIEVEMENTS:
        if each.kind == fact.kind and each.key not in progress.earned:
            count = each.step(progress.counts.pop(each.key, 0), fact)
            if count >= each.goal:
                progress.earned[each.key] = [fact.id, str(fact.ended_at.date())]
            elif count:
                progress.counts[each.key] = count


def replace(user_ids: Collection[int], rows: Iterable[Progress]) -> None:
    Progress.objects.filter(user__in=user_ids).delete()
    Progress.objects.bulk_create(rows)
