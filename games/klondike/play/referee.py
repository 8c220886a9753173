"""How a game of Klondike is stored."""

from django.utils import timezone

from games import store
from games.engine.cards import Cards, read_cards
from games.engine.fields import Json
from games.engine.klondike import snapshot
from games.engine.klondike.game import Klondike
from games.engine.klondike.moves import parse_move
from games.engine.klondike.record import Record
from games.engine.klondike.rules import Rules
from games.klondike.deals.opening import Opening
from games.klondike.play import lanes
from games.klondike.play.ranking import IDLE_LIMIT, has_won
from games.models import RULES_VERSIONS, Category, Game, Kind
from games.referee import Entry, Outcome, Referee

GIVE_UP = "give up"


class KlondikeReferee(Referee[Klondike]):
    kind = Kind.KLONDIKE
    rules_version = RULES_VERSIONS[kind]

    def start(self, game: Game) -> Klondike:
        return opening_of(game).state(rules_of(game))

    def load(self, game: Game) -> Klondike:
        return snapshot.load(rules_of(game), game.snapshot)

    def dump(self, state: Klondike) -> Json:
        return snapshot.dump(state)

    def apply(self, state: Klondike, entry: Entry) -> Klondike:
        return state.give_up() if entry.text == GIVE_UP else state.play(parse_move(entry.text))

    def outcomes(self, game: Game, state: Klondike) -> dict[int, Outcome]:
        if not state.is_over:
            return {}
        details = {"vegas": state.vegas, "cards_home": state.position.cards_home}
        return {0: Outcome(state.is_won, state.standard, state.moves, details)}

    def leaves_results(self, game: Game) -> bool:
        """Several games may play on from one lost game. Only the first win among them counts."""
        plays_on = "made" in game.opening and not game.counts_for_nothing
        if plays_on and has_won(game.seats.get().user_id, pack_of(game)):
            store.mark_won_before(game)
        return super().leaves_results(game)

    def pause(self, game: Game, state: Klondike) -> float | None:
        """A daily attempt is lost when its day ends, and any other ranked game if left idle."""
        if state.is_over:
            return None
        if lane := lanes.lane_of(game):
            return lanes.pause(game, lane, state)
        if game.category == Category.DAILY and game.day_ends_at:
            return (game.day_ends_at - timezone.now()).total_seconds()
        return None if game.unranked else IDLE_LIMIT.total_seconds()

    def announce(self, game: Game, state: Klondike) -> None:
        if lane := lanes.lane_of(game):
            lanes.announce(lane, state)


REFEREE = KlondikeReferee()


def rules_of(game: Game) -> Rules:
    game.require_known_rules()
    return Rules(**game.rules)


def pack_of(game: Game) -> Cards:
    return read_cards(game.opening["pack"])


def opening_of(game: Game) -> Opening:
    game.require_known_rules()
    return Opening.read(game.opening)


def ran_out_of_time(game: Game) -> bool:
    return game.log.filter(number=game.version, seat=None, text=GIVE_UP).exists()


def record_of(game: Game) -> Json:
    opening = opening_of(game)
    moves = opening.from_the_deal(
        entry.text for entry in store.log_of(game) if entry.text != GIVE_UP
    )
    return Record(rules_of(game), opening.pack, moves).to_json()
