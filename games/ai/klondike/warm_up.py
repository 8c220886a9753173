"""Compiles the solver and the coach, or loads what was compiled before."""

from games.ai.klondike.coach.advice import best_move
from games.ai.klondike.fast_solver import compiled_search
from games.engine.cards import PACK
from games.engine.klondike.game import Klondike
from games.engine.klondike.recall import recall_of
from games.engine.klondike.rules import Rules


def warm_up() -> None:
    compiled_search()
    best_move(recall_of(Klondike.deal(Rules(), PACK[::-1])))
