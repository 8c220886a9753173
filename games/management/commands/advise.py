from argparse import ArgumentParser
from typing import Any

from games.ai.allfours.bots import Level, choose
from games.ai.klondike.coach.advice import best_move
from games.engine.allfours.record import Record
from games.engine.allfours.sight import sight_of
from games.engine.fields import Json
from games.engine.klondike.recall import recall_of
from games.engine.malformed import Malformed
from games.engine.records import parse_record
from games.management.records import RecordCommand


class Command(RecordCommand):
    help = "Say what to play at each record's last position: a bot's move, or the Klondike coach's."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--level",
            type=str.lower,
            choices=[level.value for level in Level],
            default=Level.EXPERT.value,
            help="which All Fours bot to ask (default: expert)",
        )
        parser.add_argument(
            "--seed",
            type=int,
            metavar="N",
            help="a whole number that settles the guesses of the expert or the coach",
        )

    def answer(self, record: Json, options: dict[str, Any]) -> Json:
        parsed = parse_record(record)
        if not isinstance(parsed, Record):
            advice = best_move(recall_of(parsed.replay()), options["seed"] or 0)
            return {"move": str(advice.move) if advice else None}
        game = parsed.replay()
        if game.is_over:
            raise Malformed("This game is over, so there is no move to advise.")
        if game.turn is None:
            raise Malformed("A deal is due, but the record has no pack left.")
        move = choose(sight_of(game, game.turn), Level(options["level"]), options["seed"])
        return {"move": str(move)}
