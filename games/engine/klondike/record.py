"""A game of Klondike written down: the rules, the deal and the moves."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass

from games.engine import fields
from games.engine.cards import Cards, check_pack
from games.engine.fields import Json
from games.engine.klondike.game import Klondike
from games.engine.klondike.moves import parse_move
from games.engine.klondike.position import lay_out
from games.engine.klondike.rules import Rules, parse_rules
from games.engine.malformed import Malformed
from games.engine.words import gettext_noop


@dataclass(frozen=True, slots=True)
class Record:
    rules: Rules
    pack: Cards
    """In the order that `lay_out` takes."""
    moves: tuple[object, ...] = ()

    @classmethod
    def parse(cls, data: Mapping[str, object]) -> "Record":
        rules = parse_rules(data.get("rules"))
        tableau = fields.as_list(fields.required(data, "tableau"), "tableau")
        columns = [fields.as_cards(column, "tableau") for column in tableau]
        stock = fields.as_cards(fields.required(data, "stock"), "stock")
        pack = (*(card for column in columns for card in column), *stock)
        check_pack(pack)
        sizes = [len(column) for column in columns]
        if sizes != [1, 2, 3, 4, 5, 6, 7]:
            raise Malformed(
                gettext_noop("The columns must hold 1 to 7 cards in turn, not %(sizes)s."),
                sizes=sizes[:10],
            )
        return cls(rules, pack, fields.moves_of(data))

    def to_json(self) -> Json:
        position = lay_out(self.pack)
        return {
            "game": "klondike",
            "rules": self.rules.preset or asdict(self.rules),
            "tableau": [[str(card) for card in down + up] for down, up in position.columns],
            "stock": [str(card) for card in position.stock],
            "moves": [str(move) for move in self.moves],
        }

    def games(self) -> Iterator[Klondike]:
        """The game as dealt, and after each move."""
        start = Klondike.deal(self.rules, self.pack)
        return fields.play_through(start, self.moves, lambda g, move: g.play(parse_move(move)))

    def replay(self) -> Klondike:
        return deque(self.games(), maxlen=1).pop()

    def report(self) -> Json:
        game = self.replay()
        return {
            "status": "won" if game.is_won else "playing",
            "foundation": game.position.cards_home,
            "standard": game.standard,
            "vegas": game.vegas,
            "legal": [str(move) for move in game.legal_moves()],
        }
