"""`game_ended`, from before `games.endings`."""

from collections.abc import Callable, Sequence

from games.endings import Ending, How, of_games
from games.models import Result

game_ended: list[Callable[[Sequence[Result]], None]] = []


def _pass_on(ending: Ending) -> None:
    if ending.how is How.PLAYED and (results := list(Result.objects.filter(game=ending.pk))):
        for callback in game_ended:
            callback(results)


of_games.listeners["game_ended"] = _pass_on
