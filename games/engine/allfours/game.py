"""The three ways a game moves on: a player's move, a deal, or a step that needs nobody.

>>> from games.engine.allfours.rules import Rules
>>> from games.engine.cards import PACK
>>> game = deal(AllFours(Rules(), dealer=3), PACK)
>>> game.kicks, game.turn
((QH,), 0)
>>> legal_moves(play(game, 0, Call.STAND))
[AS, 2S, 3S, KS, AH, 2H]
"""

from games.engine.allfours import counting, dealing, tricks
from games.engine.allfours.dealing import deal
from games.engine.allfours.moves import Call, Move, Refusal
from games.engine.allfours.state import AllFours, Phase
from games.engine.cards import Card
from games.engine.illegal import IllegalMove

__all__ = ["STEPS", "carry_on", "deal", "legal_moves", "play"]

STEPS = {
    Phase.RUN: dealing.run_the_pack,
    Phase.GATHER: tricks.gather,
    Phase.COUNT: counting.count_next,
}
"""The steps that involve no choice. Each is separate so that a table can pause to show it."""


def legal_moves(game: AllFours) -> list[Move]:
    """What the seat whose turn it is may do."""
    if game.turn is None:
        return []
    if game.phase is Phase.BEG:
        return [Call.STAND, Call.BEG]
    if game.phase is Phase.ANSWER:
        return [Call.RUN] if dealing.why_not_give(game) else [Call.GIVE, Call.RUN]
    return [card for card in game.hands[game.turn] if not tricks.why_not_play(game, card)]


def play(game: AllFours, seat: int, move: Move) -> AllFours:
    """The game after this seat's move, or `IllegalMove`."""
    if game.is_over:
        raise IllegalMove(Refusal.OVER)
    if game.turn is None or seat != game.turn:
        raise IllegalMove(Refusal.NOT_YOUR_TURN)
    match game.phase, move:
        case Phase.BEG, Call.STAND:
            return dealing.stand(game)
        case Phase.BEG, Call.BEG:
            return dealing.beg(game)
        case Phase.BEG, _:
            raise IllegalMove(Refusal.STAND_OR_BEG)
        case Phase.ANSWER, Call.GIVE:
            if reason := dealing.why_not_give(game):
                raise IllegalMove(reason)
            return dealing.give_one(game)
        case Phase.ANSWER, Call.RUN:
            return dealing.run_the_pack(game)
        case Phase.ANSWER, _:
            raise IllegalMove(Refusal.GIVE_OR_RUN)
    if not isinstance(move, Card):
        raise IllegalMove(Refusal.PLAY_A_CARD)
    return tricks.play_card(game, move)


def carry_on(game: AllFours) -> AllFours:
    """Take the one step in `STEPS` that the game is waiting for."""
    return STEPS[game.phase](game)
