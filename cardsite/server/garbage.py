"""Decides when garbage is collected, since everyone waits while it is.

Nearly all of it dies young, so young objects are looked through often, a few at a time. Looking
through all of them takes half a second on a full server, and Python would do it every minute or
two for nothing. Here it waits until memory has grown.
"""

import gc
import sys

GROWTH = 1.5
_YOUNG = 1000
_NEVER = 2**31 - 1

_blocks_in_use = 0


def take_charge() -> None:
    """What exists by now lives for ever, and is left out of every collection."""
    global _blocks_in_use
    gc.freeze()
    gc.set_threshold(_YOUNG, 0, _NEVER)
    _blocks_in_use = sys.getallocatedblocks()


def collect_if_grown() -> None:
    global _blocks_in_use
    if sys.getallocatedblocks() > GROWTH * _blocks_in_use:
        gc.collect()
        _blocks_in_use = sys.getallocatedblocks()
