"""A sample player's game of Klondike."""

from collections.abc import Iterator
from random import Random

from accounts.models import User
from games import store
from games.ai.klondike.grading import Grade, grade_deal
from games.engine.cards import Cards, write_cards
from games.engine.klondike.aids import best_moves
from games.engine.klondike.game import Klondike
from games.engine.klondike.moves import Action, Move, Pile, Transfer
from games.engine.klondike.rules import PRESETS, Rules
from games.engine.klondike.sight import Sight, sight_of
from games.klondike.contests import daily
from games.klondike.models import Daily
from games.klondike.play import dealing
from games.klondike.play.referee import GIVE_UP, REFEREE
from games.models import Game
from games.referee import Entry
from games.shuffle import shuffled_pack

SECONDS_TO_GRADE = 0.05


def play_a_deal(player: User, preset: str, is_winnable: bool, carelessness: float) -> Game:
    rules = PRESETS[preset]
    game = (
        dealing.deal(player, rules, *_graded(rules)) if is_winnable else dealing.deal(player, rules)
    )
    return _play(game, carelessness)


def play_the_daily(player: User, preset: str, carelessness: float) -> Game:
    """If today's deal is not yet drawn, it becomes one that this bot can win."""
    today = {"day": daily.today(), "preset": preset}
    while not Daily.objects.filter(**today).exists():
        pack, grade = _graded(PRESETS[preset])
        if grade is Grade.MEDIUM and _is_won_with_care(PRESETS[preset], pack):
            Daily.objects.get_or_create(**today, defaults={"pack": write_cards(pack)})
    return _play(daily.play(player, daily.today(), preset), carelessness)


def _graded(rules: Rules) -> tuple[Cards, Grade]:
    while not (grade := grade_deal(rules, pack := shuffled_pack(), SECONDS_TO_GRADE)):
        pass
    return pack, grade


def _is_won_with_care(rules: Rules, pack: Cards) -> bool:
    return Entry(0, GIVE_UP) not in _entries(Klondike.deal(rules, pack), carelessness=0)


def _play(game: Game, carelessness: float) -> Game:
    first, *others = _entries(REFEREE.load(game), carelessness)
    rest = [others]
    store.play(REFEREE, game, game.version, first, lambda state: rest.pop() if rest else [])
    return game


def _entries(state: Klondike, carelessness: float) -> Iterator[Entry]:
    """Play until the game is won, or a pass through the stock offers nothing."""
    chance, pass_was_idle = Random(), False
    while not state.is_over:
        sight = sight_of(state)
        wanted = _useful_moves(sight)
        turns = [move for move in (Action.DRAW, Action.RECYCLE) if move in sight.legal]
        if not wanted and (not turns or (pass_was_idle and turns == [Action.RECYCLE])):
            yield Entry(0, GIVE_UP)
            return
        overlooks = turns and chance.random() < carelessness
        move: Move = wanted[0] if wanted and not overlooks else turns[0]
        pass_was_idle = not wanted and (pass_was_idle or move is Action.RECYCLE)
        state = state.play(move)
        yield Entry(0, str(move))


def _useful_moves(sight: Sight) -> list[Transfer]:
    """Dig where most cards are face down, then send cards home, then play the waste."""
    buried = {column.up[0]: column.down for column in sight.columns if column.up}
    in_columns = {card for column in sight.columns for card in column.up}
    useful = (
        move
        for move in best_moves(sight)
        if move.to is Pile.FOUNDATION or move.card in buried or move.card not in in_columns
    )
    return sorted(useful, key=lambda m: (-buried.get(m.card, 0), m.to is not Pile.FOUNDATION))
