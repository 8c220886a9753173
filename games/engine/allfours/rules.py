"""The house rules, and the presets made of them."""

from dataclasses import dataclass, replace
from typing import Literal

from games.engine.allfours.seats import SEATS
from games.engine.options import Choices, parse_options, preset_name


@dataclass(frozen=True, slots=True)
class Rules:
    kick: Literal["trinidad", "tobago"] = "trinidad"
    """In Tobago a kicked two scores in place of the six."""
    game_points: int = 1
    game_tie: Literal["nobody", "non-dealer"] = "nobody"
    undertrump: bool = True
    gift: Literal["always", "guarded"] = "always"
    """Guarded: no giving one without a trump, or when it would hand over the game."""
    trump_and_follow: bool = False
    last_card: Literal["redeal", "kick"] = "redeal"
    target: int = 14
    players: int = 4
    """Four, or two. It is no house rule: every preset is played by either number."""

    @property
    def seats(self) -> tuple[int, ...]:
        """In the order of play. Even seats are one team, and odd seats the other."""
        return SEATS[: self.players]

    @property
    def has_partners(self) -> bool:
        return self.players > 2

    @property
    def preset(self) -> str:
        return preset_name(self, _PRESETS_FOR[self.players])


PRESETS = {
    "classic": Rules(),
    "club": Rules(
        game_points=2, game_tie="non-dealer", undertrump=False, gift="guarded", last_card="kick"
    ),
}
CHOICES: Choices = {
    "kick": ("trinidad", "tobago"),
    "game_points": (1, 2),
    "game_tie": ("nobody", "non-dealer"),
    "undertrump": (True, False),
    "gift": ("always", "guarded"),
    "trump_and_follow": (False, True),
    "last_card": ("redeal", "kick"),
    "target": (14, 7),
}
"""The house rules."""
PLAYERS = (4, 2)
OPTIONS: Choices = {**CHOICES, "players": PLAYERS}

_PRESETS_FOR = {
    players: {name: replace(rules, players=players) for name, rules in PRESETS.items()}
    for players in PLAYERS
}


def parse_rules(value: object) -> Rules:
    return parse_options(value, PRESETS, OPTIONS)
