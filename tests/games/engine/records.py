"""A small, valid record of each game, for tests to vary."""

from games.engine.allfours import record as allfours
from games.engine.allfours import rules as allfours_rules
from games.engine.cards import PACK
from games.engine.klondike import record as klondike
from games.engine.klondike import rules as klondike_rules

KLONDIKE = klondike.Record(klondike_rules.Rules(), PACK, ("AS>F", "draw")).to_json()
ALL_FOURS = allfours.Record(allfours_rules.Rules(), 3, (PACK,), ("stand", "AS", "4S")).to_json()
FOR_TWO = allfours.Record(allfours_rules.Rules(players=2), 1, (PACK,), ("stand", "AS")).to_json()
