"""What a position and a move were worth, on what the player knew. This too loads Numba late."""

from collections.abc import Sequence
from typing import NamedTuple

from games.ai.klondike.bits import BIT
from games.ai.klondike.coach.advice import Advice, best_move
from games.ai.klondike.coach.knowledge import Knowledge
from games.ai.klondike.model import TO_COLUMN, State, Step
from games.engine.klondike.moves import Move, Pile, Transfer
from games.engine.klondike.recall import Recall

TO_ESTIMATE = range(96)
TO_CONFIRM = range(600, 984)
"""Guesses that played no part in choosing the better move, so that they don't flatter it."""
STEPS_A_GUESS = 2500
STEPS_WITH_ALL_KNOWN = 80_000
MISTAKE = 0.1
"""The least loss of chance that counts as one. It is several times the guesses' error."""
MOST_OF_IT, LEAST_MISTAKE = 0.75, 0.03
"""Throwing away most of a small chance is one too, or a poor deal would excuse any blunder."""

# A search that sees each guess whole wins more than a player can. These bring its share down to
# the coach's own, by how many cards are face down and how many will be drawn unseen.
DOUBT_FOR_A_COLUMN_CARD = 0.005
DOUBT_FOR_A_STOCK_CARD = 0.01
POWER_FOR_A_CARD = 0.03


class Judgement(NamedTuple):
    chance: float
    """Of winning, before the move, if the coach were to play on."""
    cost: float = 0.0
    """How much of that the move gave away, whatever card it then showed. 0 unless a mistake."""
    better: Advice | None = None
    """For a mistake."""


def chance_of_winning(known: Recall) -> float:
    if known.sight.is_won:
        return 1.0
    knowledge = _players_knowledge(known)
    return _chance(knowledge, knowledge.model.start, 0, TO_ESTIMATE)


def judge(known: Recall, move: Move) -> Judgement:
    """The player has the benefit of any doubt: what follows their move is played with hindsight."""
    from games.ai.klondike.coach.choosing import sure_win

    knowledge = _players_knowledge(known)
    chance = _chance(knowledge, knowledge.model.start, 0, TO_ESTIMATE)
    played = _after(knowledge, [move])
    if chance - _chance(knowledge, *played, TO_ESTIMATE) < _least_mistake(chance) / 2:
        return Judgement(chance)
    better = best_move(known)
    if better is None or better.move == move:
        return Judgement(chance)
    if knowledge.is_complete and not sure_win(knowledge):
        return Judgement(chance)  # It may have been lost already, with a longer proof.
    best = _chance(knowledge, *_after(knowledge, better.plan), TO_CONFIRM)
    cost = best - _chance(knowledge, *played, TO_CONFIRM)
    return Judgement(chance, cost, better) if cost >= _least_mistake(best) else Judgement(chance)


def share_won(knowledge: Knowledge, state: State, step: Step, guesses: range) -> float:
    from games.ai.klondike.coach.guessing import Trial

    if knowledge.is_complete:
        trial = Trial.of(knowledge, state, step, 0, STEPS_WITH_ALL_KNOWN)
        return float(not trial.is_lost_in_first_guess())
    return Trial.of(knowledge, state, step, 0, STEPS_A_GUESS).wins(guesses) / len(guesses)


def _players_knowledge(known: Recall) -> Knowledge:
    """The coach takes a card back only once, but a player may do so again."""
    return Knowledge(known._replace(taken_back=frozenset()))


def _least_mistake(chance: float) -> float:
    return min(MISTAKE, max(LEAST_MISTAKE, MOST_OF_IT * chance))


def _chance(knowledge: Knowledge, state: State, step: Step, guesses: range) -> float:
    down, blind = knowledge.risks
    doubt = (1 - DOUBT_FOR_A_COLUMN_CARD) ** down * (1 - DOUBT_FOR_A_STOCK_CARD) ** blind
    share = share_won(knowledge, state, step, guesses)
    return float(doubt * share ** (1 + POWER_FOR_A_CARD * (down + blind)))


def _after(knowledge: Knowledge, moves: Sequence[Move]) -> tuple[State, Step]:
    """The model's state, and a last step that is still to be made, since it may turn a card up."""
    model, step = knowledge.model, 0
    state = model.start._replace(drawn=len(knowledge.position.waste))
    for move in moves:
        state, step = model.play(state, step) if step else state, 0
        if not isinstance(move, Transfer):
            state = model.turn_stock(state)
        elif move.to is Pile.FOUNDATION:
            step = BIT[move.card]
        elif not BIT[move.card] & state.built:  # A hop from twin to twin is no step.
            step = BIT[move.card] << TO_COLUMN
    return state, step
