"""The steps that undo and redo walk along."""

from dataclasses import dataclass

from games.engine.klondike.moves import Move, Pile, parse_move
from games.engine.klondike.play import Step


@dataclass(frozen=True, slots=True)
class Trail:
    """A stack of steps, each with the Standard score from before it.

    It is one string, read only at its end, so that loading a long game to make one
    more move costs no more than loading a short one.
    """

    text: str = ""

    def __bool__(self) -> bool:
        return bool(self.text)

    def __contains__(self, move: Move) -> bool:
        return f" {move}," in self.text

    def push(self, step: Step, score: int) -> "Trail":
        move, source, size, turned_up = step
        return Trail(f"{self.text} {move},{source},{size},{turned_up:d},{score}")

    def pop(self) -> tuple["Trail", Step, int]:
        rest, _, last = self.text.rpartition(" ")
        move, source, size, turned_up, score = last.split(",")
        step = Step(parse_move(move), Pile(source), int(size), turned_up == "1")
        return Trail(rest), step, int(score)

    def last(self, count: int) -> list[Step]:
        """The latest steps, oldest first."""
        notes = self.text.rsplit(" ", count)[1:]
        return [Trail(note).pop()[1] for note in notes]
