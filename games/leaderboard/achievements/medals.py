"""The achievements as one player has them, won or not."""

from datetime import date
from typing import NamedTuple

from games.leaderboard.achievements.feats import ACHIEVEMENTS, Achievement
from games.leaderboard.models import Progress


class Medal(NamedTuple):
    achievement: Achievement
    so_far: int = 0
    result: int | None = None
    """The id of the result that earned it."""
    day: date | None = None


def medals_of(user_id: int | None) -> list[Medal]:
    progress = Progress.objects.filter(pk=user_id or 0).first() or Progress()
    return [_medal(each, progress) for each in ACHIEVEMENTS]


def earned(user_id: int) -> list[Medal]:
    """Newest first."""
    won = (medal for medal in medals_of(user_id) if medal.result)
    return sorted(won, key=lambda medal: -(medal.result or 0))


def earned_by(user_id: int | None, result_id: int) -> list[Medal]:
    return [medal for medal in medals_of(user_id) if medal.result == result_id]


def _medal(achievement: Achievement, progress: Progress) -> Medal:
    if achievement.key not in progress.earned:
        return Medal(achievement, progress.counts.get(achievement.key, 0))
    result, day = progress.earned[achievement.key]
    return Medal(achievement, achievement.goal, result, date.fromisoformat(day))
