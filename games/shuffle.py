"""Where chance comes from: the operating system's secure randomness, never a seed."""

import secrets

from games.engine.cards import PACK, Cards

chance = secrets.SystemRandom()


def shuffled_pack() -> Cards:
    return tuple(chance.sample(PACK, len(PACK)))
