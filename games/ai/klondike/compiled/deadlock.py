"""Proves states lost, by losing an easier game that has no choices in it."""

from games.ai.klondike.bits import EMPTY_COLUMN, KINGS
from games.ai.klondike.compiled.bits import (
    SUITS,
    fitting,
    lowest,
    pairs,
    spot_on,
    spot_under,
    with_next,
)
from games.ai.klondike.compiled.compiling import compiled
from games.ai.klondike.compiled.model import (
    DRAW,
    IN_TALON,
    PLACE_OF,
    TAKE_BACK,
    TALON,
    State,
    Words,
)


@compiled
def is_deadlocked(layout: Words, state: State) -> bool:
    heads, built, spots, wanted = state.heads, state.built, state.spots, state.wanted
    face_up = heads | built
    # The stock is bits of the key. The waste is too, but backwards, so that its top is lowest.
    stock, waste, offered, gone = state.key & IN_TALON, 0, 0, 0
    if state.recycles_left:
        while stock:
            offered |= 1 << layout[TALON + lowest(stock)]
            stock &= stock - 1
    else:
        stock, waste = _draw(stock, waste, state.drawn)
    unplaced = offered | _home(wanted) if layout[TAKE_BACK] else offered

    while heads or waste or stock:
        top = 1 << layout[PLACE_OF - 1 - lowest(waste)] if waste else 0
        if not top & offered:
            offered |= top
            unplaced |= top
        fits = fitting(spots)
        going_home = wanted & (face_up & pairs(spots) | offered)
        placed = unplaced & fits
        leaving = heads & (fits | going_home)
        gone |= going_home | placed

        if top & gone:
            waste &= waste - 1
        elif not (going_home or placed or leaving):
            if not stock:
                return True
            offered ^= top
            unplaced ^= top
            stock, waste = _draw(stock, waste, layout[DRAW])
            continue

        unplaced ^= placed
        heads ^= leaving
        while going_home:
            card = lowest(going_home)
            going_home &= going_home - 1
            wanted ^= with_next(card)
            if 1 << card & built:
                spots += spot_under(card)
        while placed:
            spots += spot_on(lowest(placed))
            placed &= placed - 1
        while leaving:
            place = layout[PLACE_OF + lowest(leaving)]
            leaving &= leaving - 1
            if place & 7:
                turned = layout[place - 1]
                face_up |= 1 << turned
                spots += spot_on(turned)
                if place & 7 == 1 and 1 << turned & KINGS:
                    built |= 1 << turned
                else:
                    heads |= 1 << turned
            else:
                spots += EMPTY_COLUMN
    return False


@compiled
def _draw(stock: int, waste: int, cards: int) -> tuple[int, int]:
    while cards and stock:
        waste |= 1 << 23 - lowest(stock)
        stock &= stock - 1
        cards -= 1
    return stock, waste


@compiled
def _home(wanted: int) -> int:
    home = 0
    for suit in SUITS:
        home |= suit & (wanted & suit) - 1
    return home
