"""Every achievement, and how one result brings it nearer.

After adding or changing one, add a migration that calls `ask_for_a_recount`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.engine.klondike.rules import PRESETS
from games.leaderboard.catalogue.facts import Fact
from games.leaderboard.rating import skill
from games.models import Category, Kind

Step = Callable[[int, Fact], int]
"""From a count and the next result to the new count."""


class Achievement(NamedTuple):
    key: str
    """It is stored, so it must not change."""
    kind: Kind
    picture: str
    """A symbol in `static/leaderboard/medals.svg`."""
    name: Any
    task: Any
    step: Step
    goal: int = 1


def total(gain: Callable[[Fact], int]) -> Step:
    return lambda count, fact: count + gain(fact)


def wins(where: Callable[[Fact], Any] = lambda fact: True) -> Step:
    return total(lambda fact: fact.won and bool(where(fact)))


def feats(where: Callable[[Fact], Any]) -> Step:
    """Wins that take skill, so neither help nor rules of one's own may have made them easy."""
    return wins(lambda fact: fact.preset and not fact.assisted and where(fact))


def wins_in_a_row(count: int, fact: Fact) -> int:
    if fact.details.get("spared"):
        return count
    return count + 1 if fact.won else 0


def _jacks_hanged(fact: Fact) -> int:
    return 0 if fact.details["abandoned"] else int(fact.details["hang_jacks"])


def _is_a_daily(fact: Fact) -> bool:
    """One that is played late is a known deal."""
    return fact.category == Category.DAILY


def _is_highly_rated(fact: Fact) -> bool:
    return (fact.rated_games or 0) >= skill.PROVISIONAL_BELOW and round(fact.mu or 0) >= 1600


def _klondike(key: str, picture: str, name: Any, task: Any, *counted: Any) -> Achievement:
    return Achievement(f"klondike-{key}", Kind.KLONDIKE, picture, name, task, *counted)


def _all_fours(key: str, picture: str, name: Any, task: Any, *counted: Any) -> Achievement:
    return Achievement(f"allfours-{key}", Kind.ALL_FOURS, picture, name, task, *counted)


ACHIEVEMENTS = (
    _klondike("win", "star", _("First win"), _("Win a game of Klondike."), wins()),
    _klondike("10-wins", "cup", _("Ten wins"), _("Win 10 games of Klondike."), wins(), 10),
    _klondike("100-wins", "crown", _("Century"), _("Win 100 games of Klondike."), wins(), 100),
    _klondike("3-in-a-row", "steps", _("Hat trick"), _("Win 3 games in a row."), wins_in_a_row, 3),
    _klondike("10-in-a-row", "flame", _("On fire"), _("Win 10 games in a row."), wins_in_a_row, 10),
    _klondike(
        "quick",
        "bolt",
        _("Quick hands"),
        _("Win in under 3 minutes, without help."),
        feats(lambda fact: fact.seconds < 180),
    ),
    _klondike(
        "short",
        "arrow",
        _("Short cut"),
        _("Win in 110 moves or fewer, without help."),
        feats(lambda fact: fact.moves is not None and fact.moves <= 110),
    ),
    _klondike(
        "hard",
        "peak",
        _("The hard way"),
        _("Win a hard deal, without help."),
        feats(lambda fact: fact.category == Category.HARD),
    ),
    _klondike(
        "draw-3",
        "cards",
        _("Three at a time"),
        _("Win a Draw 3 game, without help."),
        feats(lambda fact: PRESETS[fact.preset].draw == 3),
    ),
    _klondike(
        "one-pass",
        "card",
        _("Once through"),
        _("Win a game with only one pass, without help."),
        feats(lambda fact: PRESETS[fact.preset].passes == 1),
    ),
    _klondike(
        "daily", "sun", _("Deal of the day"), _("Win a daily deal on its day."), wins(_is_a_daily)
    ),
    _klondike(
        "30-dailies",
        "calendar",
        _("Daily habit"),
        _("Win 30 daily deals on their day."),
        wins(_is_a_daily),
        30,
    ),
    _all_fours("win", "target", _("First bullseye"), _("Win a game of All Fours."), wins()),
    _all_fours("25-wins", "cup", _("Old hand"), _("Win 25 games of All Fours."), wins(), 25),
    _all_fours(
        "5-in-a-row", "flame", _("Hot streak"), _("Win 5 games in a row."), wins_in_a_row, 5
    ),
    _all_fours(
        "hang-jack",
        "jack",
        _("Hang Jack!"),
        _("Capture the other side’s jack of trumps."),
        total(_jacks_hanged),
    ),
    _all_fours(
        "25-jacks", "cards", _("Jack hunter"), _("Hang 25 jacks."), total(_jacks_hanged), 25
    ),
    _all_fours(
        "runaway",
        "bolt",
        _("Runaway"),
        _("Win by 10 points or more, without help."),
        feats(lambda fact: fact.score - fact.details["against"] >= 10),
    ),
    _all_fours(
        "close",
        "flag",
        _("Close call"),
        _("Win when the other side has 13 points."),
        wins(lambda fact: fact.preset and fact.details["against"] == 13),
    ),
    _all_fours(
        "experts",
        "peak",
        _("Giant killer"),
        _("Beat the expert bots, without help."),
        wins(lambda fact: fact.details["against_experts"]),
    ),
    _all_fours(
        "ranked", "star", _("On the board"), _("Win a ranked game."), wins(lambda fact: fact.ranked)
    ),
    _all_fours(
        "rating",
        "crown",
        _("Top table"),
        _("Have a rating of 1600 after 20 or more ranked games."),
        total(_is_highly_rated),
    ),
)
