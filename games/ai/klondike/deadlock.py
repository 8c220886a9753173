"""Proves states lost, by losing an easier game that has no choices in it.

In the easier game a card may be both home and in a column, and laying a card on a spot does not
use the spot up. No move can then do harm, so making every move is the best play. Whatever real
play can do this can do too, and as early in the stock: if this is stuck, so is real play.
"""

from games.ai.klondike.bits import (
    EMPTY_COLUMN,
    FIRST_TWINS,
    KINGS,
    NEXT_IN_SUIT,
    RANK_WIDTH,
    SPOT_ON,
    SPOT_UNDER,
)
from games.ai.klondike.foundations import foundations
from games.ai.klondike.model import Model, State


def is_deadlocked(model: Model, state: State) -> bool:
    heads, built, spots, wanted, _, talon, drawn, recycles_left = state
    beneath, draw = model.beneath, model.draw
    face_up = heads | built
    # Only in the last pass does the waste bury a card for good.
    waste = [] if recycles_left else list(talon[:drawn])
    drawn = len(talon) if recycles_left else drawn
    offered = sum(talon) if recycles_left else 0
    unplaced = offered | foundations(wanted, True).home if model.take_back else offered
    gone = 0
    # `offered` cards are within reach, `unplaced` ones may yet be laid on a column, and `gone`
    # ones have been played somewhere, so that they no longer cover the waste.

    while heads or waste or drawn < len(talon):
        if waste and not waste[-1] & offered:
            offered |= waste[-1]
            unplaced |= waste[-1]
        # This is `uncovered` and `fitting` written out: the solver spends most of its time here.
        bare = ((spots | spots >> 1) & FIRST_TWINS) * 3
        fits = bare >> RANK_WIDTH | KINGS if spots >= EMPTY_COLUMN else bare >> RANK_WIDTH
        going_home = wanted & (face_up & bare | offered)
        placed = unplaced & fits
        leaving = heads & (fits | going_home)
        gone |= going_home | placed

        if waste and waste[-1] & gone:
            waste.pop()
        elif not (going_home or placed or leaving):
            if drawn >= len(talon):
                return True
            if waste:  # The draw buries its top card.
                offered ^= waste[-1]
                unplaced ^= waste[-1]
            waste += talon[drawn : drawn + draw]
            drawn += draw
            continue

        unplaced ^= placed
        heads ^= leaving
        while going_home:
            card = going_home & -going_home
            going_home ^= card
            wanted ^= card | NEXT_IN_SUIT[card]
            if card & built:
                spots += SPOT_UNDER[card]
        while placed:
            card = placed & -placed
            placed ^= card
            spots += SPOT_ON[card]
        while leaving:
            card = leaving & -leaving
            leaving ^= card
            if turned := beneath[card]:
                face_up |= turned
                spots += SPOT_ON[turned]
                if turned & model.settled_kings:
                    built |= turned
                else:
                    heads |= turned
            else:
                spots += EMPTY_COLUMN
    return False
