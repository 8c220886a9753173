"""All Fours played thousands of hands at a time, one to each row of some NumPy arrays.

The engine is the referee; this is the expert's imagination, and tests hold the two together.
Here seats count from the dealer's right, so the last seat deals and team 1 is the dealer's. A
score is kept as `needs`: the points that each team still lacks.
"""

ELDEST, DEALER = 0, 3
"""The two who call. Counted round a table of any size, these are their seats."""
