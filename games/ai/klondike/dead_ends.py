"""Notices that a player has no move left, from the cards that they have been shown."""

from games.ai.klondike import bits
from games.ai.klondike.foundations import FULL
from games.ai.klondike.model import Model, State, card_of
from games.engine.klondike.game import Klondike
from games.engine.klondike.moves import Action, Pile, Transfer

# These bound the work. Past either nothing is proved, so nothing is announced.
MAX_STATES = 150
MAX_STEPS_RECALLED = 250


def no_moves_left(game: Klondike) -> bool:
    """No play can turn a card up, use a card of the stock or waste, or get a new card home."""
    position = game.position
    if game.is_over or (position.stock and not position.recycles):
        return False
    model = Model(game.rules, position)
    reach = model.within_reach(model.start)
    return _is_fruitless(game, model, reach) and _was_shown(game, model.start, reach)


def _is_fruitless(game: Klondike, model: Model, reach: int) -> bool:
    """Try every series of idle steps. It stops short of turning a card up, so it sees none."""
    states, seen = [model.start], {(model.start.heads, model.start.wanted)}
    for state in states:
        for step in bits.each(model.steps(state, reach)):
            card = card_of(step)
            turns_up = card & state.heads and model.depth[card]
            if turns_up or card & reach or (step == card and _is_new_home(game, card)):
                return False
            after = model.play(state, step)
            if after.wanted == FULL or len(states) > MAX_STATES:
                return False
            if (after.heads, after.wanted) not in seen:
                seen.add((after.heads, after.wanted))
                states.append(after)
    return True


def _is_new_home(game: Klondike, card: int) -> bool:
    """Putting back a card that was taken back gains nothing in itself."""
    rank, suit = face = bits.CARD[card]
    return rank > game.position.height(suit) and Transfer(face, Pile.FOUNDATION) not in game.done


def _was_shown(game: Klondike, state: State, cards: int) -> bool:
    """Whether the player has seen these cards of the talon, all of which have been drawn."""
    if game.rules.waste_shown == game.rules.draw:
        return True
    # Only the top of each packet was shown, so wind the talon back to see which those were.
    talon, drawn, trail = list(state.talon), state.drawn, game.done
    for _ in range(MAX_STEPS_RECALLED):
        if drawn:
            cards &= ~talon[drawn - 1]
        if not (cards and trail):
            break
        trail, step, _ = trail.pop()
        if step.move is Action.DRAW:
            drawn -= step.size
        elif step.move is Action.RECYCLE:
            drawn = len(talon)
        elif isinstance(step.move, Transfer) and step.source is Pile.WASTE:
            talon.insert(drawn, bits.BIT[step.move.card])
            drawn += 1
    return not cards
