"""A finished game, step by step, with every hand open."""

from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.refusals import NotAllowed
from games import store
from games.allfours.display import narration
from games.allfours.display.board import narrator_for, sorted_hand
from games.allfours.display.fragments import count_of
from games.allfours.play.referee import REFEREE
from games.allfours.play.state import NEXT, Deal, deal_in
from games.allfours.table.options import LEVEL_NAMES
from games.board_templates import Context
from games.engine.allfours.dealing import kick_points
from games.engine.allfours.seats import team_of
from games.engine.allfours.state import AllFours, Phase
from games.engine.allfours.trick import Trick
from games.models import Game
from games.referee import Entry


class Frame(NamedTuple):
    entry: Entry
    play: AllFours
    """The game after the entry."""
    told: int
    """How many of its story's events belong to earlier frames."""
    deal: Deal


def frames_of(game: Game) -> list[Frame]:
    """One for each deal, move, kick and gathered trick, and one for each whole count."""
    if not game.is_over:
        raise NotAllowed(_("A replay shows every card, so it opens when the game is over."))
    return list(_frames(game, game.public_id, game.version))


@lru_cache(maxsize=32)
def _frames(game: Game, *identity: object) -> list[Frame]:
    """Remembered, since a replay asks at every step. A row's number alone may be used again."""
    frames: list[Frame] = []
    sitting = REFEREE.start(game)
    for entry in store.log_of(game):
        before, sitting = sitting.play, sitting.after(entry)
        if dealt := deal_in(entry):
            frames.append(Frame(entry, sitting.play, 0, dealt))
        elif entry == NEXT and before.phase is Phase.COUNT:
            frames[-1] = frames[-1]._replace(play=sitting.play)
        elif sitting.play is not before:
            frames.append(Frame(entry, sitting.play, len(before.story), frames[-1].deal))
    return frames


def picture(game: Game, frames: list[Frame], at: int, seat: int | None) -> Context:
    frame, narrator = frames[at], narrator_for(game, seat)
    play, south = frame.play, seat or 0
    seats, ours = play.rules.seats, team_of(south)
    count = count_of(play.story, narrator)
    news = play.story[frame.told :]
    caption = [narrator.tell(event) for event in news if event.what not in narration.POINT_NAMES]
    is_lead = not news and play.turn is not None
    return {
        "at": at,
        "last": len(frames) - 1,
        "hand_number": play.deals,
        "rules": play.rules,
        "trumps": play.trumps,
        "teams": [(narrator.team(team), play.score[team]) for team in (ours, 1 - ours)],
        "kicks": [(card, kick_points(play.rules, card)) for card in play.kicks],
        "rows": [_row(game, play, each, narrator) for each in seats[south:] + seats[:south]],
        "count": count,
        "caption": " ".join(caption) or ("" if is_lead else _("The hand is counted.")),
        "next_to_move": narrator.names[play.turn] if is_lead and play.turn is not None else "",
    }


def contents(frames: list[Frame]) -> list[Context]:
    """Each deal, with the frames in which it begins and in which its tricks are complete."""
    deals: list[Context] = []
    for at, frame in enumerate(frames):
        if deal_in(frame.entry):
            deals.append({"at": at, "deal": frame.deal, "tricks": []})
        elif frame.play.phase is Phase.GATHER:
            deals[-1]["tricks"].append(at)
    return deals


def _row(game: Game, play: AllFours, seat: int, narrator: narration.Narrator) -> Context:
    trick = play.trick or Trick(0)
    trumps = play.trumps or play.kicks[0].suit
    return {
        "name": narration.name_at(game.seating[seat]),
        "bot": LEVEL_NAMES.get(game.seating[seat].bot),
        "is_ours": team_of(seat) == team_of(narrator.seat or 0),
        "is_dealer": seat == play.dealer,
        "has_turn": seat == play.turn,
        "hand": [(card, card.suit is trumps) for card in sorted_hand(play.hands[seat], trumps)],
        "card": dict(trick.plays()).get(seat),
        "led": seat == trick.leader,
        "is_winning": bool(trick.cards) and seat == trick.winner(trumps),
    }
