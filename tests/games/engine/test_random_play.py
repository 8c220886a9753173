"""One harness plays both games at random, under every mix of options.

A `Subject` tells it how to drive a game. Each set of rules seeds its own chances, so a failure
names its rules and happens again.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest

from games.ai.allfours import beginner
from games.engine.allfours import game as allfours
from games.engine.allfours import record as allfours_record
from games.engine.allfours import rules as allfours_rules
from games.engine.allfours import sight as allfours_sight
from games.engine.allfours import snapshot as allfours_snapshot
from games.engine.allfours.moves import Call
from games.engine.allfours.seats import SEATS
from games.engine.allfours.state import AllFours, Phase
from games.engine.cards import PACK, Card, Cards
from games.engine.illegal import IllegalMove
from games.engine.klondike import aids
from games.engine.klondike import record as klondike_record
from games.engine.klondike import rules as klondike_rules
from games.engine.klondike import sight as klondike_sight
from games.engine.klondike import snapshot as klondike_snapshot
from games.engine.klondike.game import Klondike
from games.engine.klondike.moves import COLUMNS, Action, Pile, Transfer
from games.engine.klondike.position import Column
from games.engine.records import parse_record
from tests.games.engine.positions import klondike_cards, with_one_suit_kicked


def shuffled(cards, chance: Random) -> Cards:
    return tuple(chance.sample(cards, len(cards)))


def swapper(hidden, chance: Random):
    """A function that puts other hidden cards in the places of a pile's hidden cards."""
    swaps = dict(zip(hidden, shuffled(hidden, chance), strict=True))
    return lambda pile: tuple(swaps.get(card, card) for card in pile)


def every_mix(module) -> list:
    mixes = product(*module.CHOICES.values())
    return [module.Rules(**dict(zip(module.CHOICES, mix, strict=True))) for mix in mixes]


class KlondikeSubject:
    snapshot = klondike_snapshot
    rules = every_mix(klondike_rules)
    viewers = (0,)
    every_move = (
        Action.DRAW,
        Action.RECYCLE,
        *(Transfer(card, pile) for card in PACK for pile in (Pile.FOUNDATION, *COLUMNS)),
    )
    probes = 12
    """In how many positions of a game every move is tried."""

    def play_at_random(self, rules, chance):
        pack, moves = shuffled(PACK, chance), []
        states = [Klondike.deal(rules, pack)]
        while len(moves) < 300 and not (game := states[-1]).is_over:
            choices = game.legal_moves()
            # Leaning towards the stock and the foundations reaches the later parts of a game.
            choices += [m for m in choices if isinstance(m, Action) or m.to is Pile.FOUNDATION] * 4
            choices += [Action.UNDO] * bool(game.done) + [Action.REDO] * bool(game.undone)
            moves.append(chance.choice(choices))
            states.append(game.play(moves[-1]))
        return states, klondike_record.Record(rules, pack, tuple(moves))

    def cards(self, game) -> list[Card]:
        return klondike_cards(game.position)

    def listed(self, game, viewer):
        return game.legal_moves()

    def play(self, game, viewer, move):
        return game.play(move)

    def known_to(self, game, viewer):
        sight = klondike_sight.sight_of(game)
        return sight, aids.best_moves(sight), aids.safe_move(game)

    def swap_hidden(self, game, viewer, chance):
        position = game.position
        down = [card for column in position.columns for card in column.down]
        fanned = 3 if game.rules.draw == 3 and game.rules.preset != "classic-3" else 1
        swap = swapper([*down, *position.stock, *position.waste[:-fanned]], chance)
        columns = tuple(Column(swap(down), up) for down, up in position.columns)
        stock, waste = swap(position.stock), swap(position.waste)
        return replace(game, position=replace(position, columns=columns, stock=stock, waste=waste))


class AllFoursSubject:
    snapshot = allfours_snapshot
    rules = every_mix(allfours_rules)
    viewers = (*SEATS, None)
    every_move = (*Call, *PACK)
    probes = 2

    def play_at_random(self, rules, chance):
        # The presets are played from love-all, and the other mixes from near the end.
        lowest = 0 if rules.preset else rules.target - 2
        score = (lowest, lowest + chance.randrange(2))
        states, packs, moves = [AllFours(rules, chance.choice(rules.seats), score)], [], []
        while len(packs) < 50 and not (game := states[-1]).is_over:
            if game.phase is Phase.DEAL:
                packs.append(self.shuffle(chance))
                states.append(allfours.deal(game, packs[-1]))
            elif game.turn is None:
                states.append(allfours.carry_on(game))
            else:
                moves.append(self.choose(allfours.legal_moves(game), chance))
                states.append(allfours.play(game, game.turn, moves[-1]))
        record = allfours_record.Record(rules, states[0].dealer, tuple(packs), tuple(moves), score)
        return states[1:], record

    def shuffle(self, chance):
        return shuffled(PACK, chance)

    def choose(self, moves, chance):
        return chance.choice(moves)

    def cards(self, game) -> list[Card]:
        tricks = [*game.tricks, game.trick] if game.trick else game.tricks
        piles = [*game.hands, game.stock, game.kicks, *(trick.cards for trick in tricks)]
        return [card for pile in piles for card in pile]

    def listed(self, game, viewer):
        return allfours_sight.sight_of(game, viewer).legal

    def play(self, game, viewer, move):
        return allfours.play(game, viewer, move)

    def known_to(self, game, viewer):
        sight = allfours_sight.sight_of(game, viewer)
        return sight, beginner.choose(sight) if sight.legal else None

    def swap_hidden(self, game, viewer, chance):
        seats = game.rules.seats
        lookers = seats if game.trumps else (game.dealer, (game.dealer + 1) % len(seats))
        unseen = [game.hands[seat] for seat in seats if seat != viewer or seat not in lookers]
        swap = swapper([*game.stock, *(card for hand in unseen for card in hand)], chance)
        return replace(game, hands=tuple(map(swap, game.hands)), stock=swap(game.stock))


class AllFoursForTwoSubject(AllFoursSubject):
    """Left to chance the pack would seldom run far, so it is stacked and the players beg."""

    rules = tuple(
        replace(rules, players=2)
        for number, rules in enumerate(AllFoursSubject.rules)
        if rules.preset or number % 3 == 0
    )
    viewers = (0, 1, None)

    def shuffle(self, chance):
        return with_one_suit_kicked(shuffled(PACK, chance), chance.choice((1, 1, 2, 3, 4, 5, 6, 9)))

    def choose(self, moves, chance):
        return chance.choice(moves + [move for move in moves if move in (Call.BEG, Call.RUN)] * 2)


Subject = KlondikeSubject | AllFoursSubject
KLONDIKE, ALL_FOURS, FOR_TWO = KlondikeSubject(), AllFoursSubject(), AllFoursForTwoSubject()
both_games = pytest.mark.parametrize(
    "subject", [KLONDIKE, ALL_FOURS, FOR_TWO], ids=["klondike", "allfours", "allfours-two"]
)
either_table = pytest.mark.parametrize("subject", [ALL_FOURS, FOR_TWO], ids=["four", "two"])


@cache
def playthroughs(subject: Subject) -> list:
    """For each set of rules: every state of one game, and its record."""
    return [subject.play_at_random(rules, Random(repr(rules))) for rules in subject.rules]


def every_state(subject: Subject, step: int = 1) -> Iterator:
    for states, _ in playthroughs(subject):
        yield from states[::step]


def probed_states(subject: Subject) -> Iterator:
    """A few states of each game, and any in which All Fours waits for a call."""
    chance = Random(0)
    for states, _ in playthroughs(subject):
        yield from chance.choices(states, k=subject.probes)
        yield from [s for s in states if getattr(s, "phase", None) is Phase.ANSWER][:1]


def refusals(subject: Subject, game, viewer) -> dict:
    """Try every move that can be written. The words for each one refused."""
    words = {}
    for move in subject.every_move:
        try:
            subject.play(game, viewer, move)
        except IllegalMove as error:
            words[move] = str(error)
    return words


@both_games
def test_all_52_cards_are_always_there(subject):
    for game in every_state(subject):
        cards = subject.cards(game)
        assert (len(cards), set(cards)) == (52, set(PACK)), game


@both_games
def test_exactly_the_listed_moves_are_accepted(subject):
    for game, viewer in product(probed_states(subject), subject.viewers):
        accepted = set(subject.every_move) - set(refusals(subject, game, viewer))
        assert sorted(map(str, subject.listed(game, viewer))) == sorted(map(str, accepted)), game


@both_games
def test_replaying_the_written_record_gives_the_same_state(subject):
    for states, record in playthroughs(subject):
        assert parse_record(json.loads(json.dumps(record.to_json()))).replay() == states[-1]


@both_games
def test_a_snapshot_survives_json(subject):
    for game in every_state(subject, step=3):
        stored = json.dumps(subject.snapshot.dump(game))
        assert subject.snapshot.load(game.rules, json.loads(stored)) == game


@both_games
def test_swapping_hidden_cards_changes_no_sight_and_no_computers_choice(subject):
    chance = Random(0)
    for game, viewer in product(every_state(subject, step=7), subject.viewers):
        twin = subject.swap_hidden(game, viewer, chance)
        assert subject.known_to(twin, viewer) == subject.known_to(game, viewer), game


@both_games
def test_swapping_hidden_cards_changes_no_refusals_words(subject):
    chance = Random(0)
    for game, viewer in product(probed_states(subject), subject.viewers):
        twin = subject.swap_hidden(game, viewer, chance)
        assert refusals(subject, twin, viewer) == refusals(subject, game, viewer), game


@either_table
def test_every_game_of_all_fours_ends_with_one_team_at_the_target(subject):
    for states, _ in playthroughs(subject):
        last = states[-1]
        assert last.is_over, last
        assert last.score[1 - last.winner] < last.rules.target <= last.score[last.winner], last


@either_table
def test_the_bot_always_chooses_a_legal_move(subject):
    for game in every_state(subject, step=3):
        if game.turn is not None:
            sight = allfours_sight.sight_of(game, game.turn)
            assert beginner.choose(sight) in sight.legal, game


def test_any_klondike_move_followed_by_undo_restores_the_position_and_scores():
    def standing(game):
        return game.position, game.standard, game.vegas, game.done

    for game in every_state(KLONDIKE, step=2):
        for move in game.legal_moves():
            moved = game.play(move)
            if not moved.is_won:
                undone = moved.play(Action.UNDO)
                assert standing(undone) == standing(game), (game, move)
                assert standing(undone.play(Action.REDO)) == standing(moved), (game, move)


def test_the_random_games_reach_every_kind_of_position():
    """Or the tests above could pass on games in which nothing happens."""
    steps = [step for game in every_state(KLONDIKE) for step in game.done.last(1)]
    assert {step.source for step in steps} == set(Pile)
    assert any(step.move is Action.RECYCLE for step in steps)
    assert any(step.source in COLUMNS and step.size > 1 for step in steps)
    assert {game.phase for game in every_state(ALL_FOURS)} == set(Phase)
    assert {game.phase for game in every_state(FOR_TWO)} == set(Phase)
    counted = [game for game in every_state(FOR_TWO) if game.phase is Phase.COUNT]
    assert {len(game.tricks) for game in counted} == {6, 9, 12, 15, 18, 21}
