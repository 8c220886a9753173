"""The server once chose when to collect garbage. Now Python does."""

import gc

GROWTH = 1.5


def take_charge() -> None:
    gc.freeze()


def collect_if_grown() -> None:
    gc.collect()
