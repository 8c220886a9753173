"""The three options, and the presets made of them."""

from dataclasses import dataclass

from games.engine.options import Choices, parse_options, preset_name


@dataclass(frozen=True, slots=True)
class Rules:
    draw: int = 1
    passes: int | None = 1
    """How many times the player may go through the stock; None is no limit."""
    take_back: bool = False
    """Whether a foundation's top card may return to a column."""

    @property
    def preset(self) -> str:
        return preset_name(self, PRESETS)

    @property
    def waste_shown(self) -> int:
        """The book shows only the top card; other draw-3 games fan three."""
        return 1 if self == PRESETS["classic-3"] else self.draw


PRESETS = {
    "classic-1": Rules(draw=1, passes=1, take_back=False),
    "classic-3": Rules(draw=3, passes=3, take_back=False),
    "relaxed-1": Rules(draw=1, passes=None, take_back=True),
    "relaxed-3": Rules(draw=3, passes=None, take_back=True),
}
CHOICES: Choices = {"draw": (1, 3), "passes": (1, 3, None), "take_back": (False, True)}


def parse_rules(value: object) -> Rules:
    return parse_options(value, PRESETS, CHOICES)
