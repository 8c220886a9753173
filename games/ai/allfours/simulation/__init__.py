"""All Fours played thousands of hands at a time, one to each row of some NumPy arrays.

The engine is the referee; this is the expert's imagination, and tests hold the two together.
Here seats count from the dealer's right, so seat 3 deals and team 1 is the dealer's. A score is
kept as `needs`: the points that each team still lacks.
"""

ELDEST, DEALER = 0, 3
