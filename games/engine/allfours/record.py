"""A game of All Fours written down: the rules, the packs and the players' moves."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass

from games.engine import fields
from games.engine.allfours.game import STEPS, carry_on, deal, legal_moves, play
from games.engine.allfours.moves import Refusal, parse_move
from games.engine.allfours.rules import Rules, parse_rules
from games.engine.allfours.state import AllFours, Phase
from games.engine.cards import Cards, check_pack
from games.engine.fields import Json
from games.engine.illegal import IllegalMove
from games.engine.malformed import Malformed
from games.engine.words import gettext_noop


@dataclass(frozen=True, slots=True)
class Record:
    rules: Rules
    dealer: int
    packs: tuple[Cards, ...] = ()
    moves: tuple[object, ...] = ()
    score: tuple[int, int] = (0, 0)

    @classmethod
    def parse(cls, data: Mapping[str, object]) -> "Record":
        rules = parse_rules(data.get("rules"))
        dealer = fields.as_number(fields.required(data, "dealer"), "dealer", rules.seats[-1])
        listed = fields.as_list(fields.required(data, "packs"), "packs")
        packs = tuple(_pack(pack, number) for number, pack in enumerate(listed, 1))
        return cls(rules, dealer, packs, fields.moves_of(data), _score(data.get("score"), rules))

    def to_json(self) -> Json:
        return {
            "game": "allfours",
            "rules": _written(self.rules),
            "dealer": self.dealer,
            "score": list(self.score),
            "packs": [[str(card) for card in pack] for pack in self.packs],
            "moves": [str(move) for move in self.moves],
        }

    def games(self) -> Iterator[AllFours]:
        """The game at its first choice, and at the next choice after each move."""
        start = self._run_on(AllFours(self.rules, self.dealer, self.score))
        return fields.play_through(start, self.moves, self._play)

    def replay(self) -> AllFours:
        return deque(self.games(), maxlen=1).pop()

    def report(self) -> Json:
        game = self.replay()
        return {
            "status": "over" if game.is_over else "playing",
            "score": list(game.score),
            "winner": game.winner,
            "turn": game.turn,
            "legal": [str(move) for move in legal_moves(game)],
        }

    def _play(self, game: AllFours, text: object) -> AllFours:
        move = parse_move(text)
        if game.turn is None:
            raise IllegalMove(Refusal.OVER if game.is_over else Refusal.NO_PACK)
        return self._run_on(play(game, game.turn, move))

    def _run_on(self, game: AllFours) -> AllFours:
        while True:
            if game.phase in STEPS:
                game = carry_on(game)
            elif game.phase is Phase.DEAL and game.deals < len(self.packs):
                game = deal(game, self.packs[game.deals])
            else:
                return game


def _written(rules: Rules) -> str | Json:
    """A preset's name means four players, and so do options that give no number."""
    options = asdict(rules)
    if rules.players != 4:
        return options
    del options["players"]
    return rules.preset or options


def _pack(value: object, number: int) -> Cards:
    try:
        pack = fields.as_cards(value, "packs")
        check_pack(pack)
    except Malformed as error:
        raise Malformed(gettext_noop("Pack %(n)s: %(why)s"), n=number, why=error) from error
    return pack


def _score(value: object, rules: Rules) -> tuple[int, int]:
    listed = [0, 0] if value is None else fields.as_list(value, "score")
    if len(listed) != 2:
        raise Malformed(gettext_noop('"score" needs two numbers, one for each team.'))
    first, second = (fields.as_number(points, "score", rules.target - 1) for points in listed)
    return first, second
