"""A knockout of any size runs to its end, whoever fails to appear or withdraws."""

from collections import Counter
from random import Random

import pytest

from games.engine.competitions import knockout
from games.engine.competitions.knockout import MOST_IN_A_KNOCKOUT, Slot
from games.engine.competitions.results import How, Result, unplayed, walkover

SIZES = [*range(2, 301), MOST_IN_A_KNOCKOUT - 1, MOST_IN_A_KNOCKOUT]
# Playing out is slower than drawing: every small size, a spread, and where a round is added.
PLAYED_SIZES = [*range(2, 70), *range(70, 301, 5), 127, 128, 129, 256, 257, MOST_IN_A_KNOCKOUT]


def won_by(winner, sides):
    return Result(
        sides, (int(sides[0] == winner), int(sides[1] == winner)), (0, 0), winner, How.PLAYED
    )


def nobody_came(sides):
    return walkover(sides, (False, False), 1)


def to_play(seeds, results):
    pairings = knockout.bracket(seeds, results).items()
    return {slot: each.sides for slot, each in pairings if each.is_settled and not each.result}


def play_out(seeds, decide, withdrawn=()):
    """A result for every slot, round by round. `decide` may add to `withdrawn`."""
    results, matches = {}, knockout.first_round(seeds)
    for round_ in range(1, knockout.rounds(len(seeds)) + 1):
        winners = []
        for number, sides in enumerate(matches):
            result = results[Slot(round_, number)] = unplayed(sides, withdrawn, 1) or decide(sides)
            winners.append(result.winner)
        matches = list(zip(winners[::2], winners[1::2], strict=False))
    return results


def test_the_draw_has_everyone_once_and_gives_one_bye_each_to_the_top_seeds():
    for size in SIZES:
        seeds = Random(size).sample(range(5000), size)
        draw = knockout.first_round(seeds)
        assert Counter(entry for sides in draw for entry in sides if entry is not None) == Counter(
            seeds
        )
        byes = [first for first, second in draw if second is None]
        assert Counter(byes) == Counter(seeds[: 2 * len(draw) - size])


def test_when_all_appear_byes_end_with_the_first_round_and_the_best_meet_last():
    for size in SIZES:
        # A draw's shape is all that matters here, so the better seed wins without `bracket`.
        matches = knockout.first_round(range(size))
        while len(matches) > 1:
            winners = [min(entry for entry in sides if entry is not None) for sides in matches]
            assert sorted(winners) == list(range(len(matches)))
            matches = list(zip(winners[::2], winners[1::2], strict=True))
        assert matches == [(0, 1)]


@pytest.mark.parametrize("size", [2, 3, 5, 6, 12, 17, 31, 100, 129, 300])
def test_when_all_appear_each_but_the_champion_loses_one_match(size):
    seeds = range(size)
    results = play_out(seeds, lambda sides: won_by(min(sides), sides))
    assert sum(result.how == How.PLAYED for result in results.values()) == size - 1
    assert all(slot.round == 1 for slot, result in results.items() if result.how == How.BYE)
    assert knockout.places(seeds, results)[:2] == [(0, 1), (1, 2)]


def test_no_shows_and_withdrawals_never_stall_a_bracket_or_leave_a_hole():
    for size in PLAYED_SIZES:
        chance = Random(size)
        seeds = chance.sample(range(5000), size)
        check_finished(seeds, play_with_trouble(seeds, chance))


def play_with_trouble(seeds, chance):
    """Byes are left out of what it gives, since the bracket must find them by itself."""
    trouble, withdrawn = chance.choice([0.05, 0.3, 0.8]), set()

    def decide(sides):
        assert not {None, *withdrawn} & {*sides}
        if chance.random() < trouble:
            withdrawn.add(chance.choice(seeds))
        absent = chance.random() < trouble
        return nobody_came(sides) if absent else won_by(chance.choice(sides), sides)

    results = play_out(seeds, decide, withdrawn)
    return {slot: result for slot, result in results.items() if result.how != How.BYE}


def check_finished(seeds, results):
    pairings = knockout.bracket(seeds, results)
    *earlier, final = pairings
    assert all(pairing.result for pairing in pairings.values())
    assert all(pairings[slot].result == result for slot, result in results.items())
    for slot in earlier:
        onward, side = knockout.next_slot(slot)
        assert pairings[onward].sides[side] == pairings[slot].winner
    for pairing in pairings.values():
        if pairing.result.how == How.BYE:
            assert {*pairing.sides} == {pairing.winner, None}

    places = knockout.places(seeds, results)
    assert sorted(entry for entry, _ in places) == sorted(seeds)
    assert [place for _, place in places] == sorted(place for _, place in places)
    champion = pairings[final].winner
    assert [entry for entry, place in places if place == 1] == (
        [] if champion is None else [champion]
    )


def test_when_everyone_withdraws_nothing_is_paired_and_nobody_is_champion():
    for size in [*range(2, 40), 129, 300]:
        seeds = range(size)
        results = play_out(seeds, pytest.fail, withdrawn=seeds)
        assert knockout.places(seeds, results)[0][1] > 1


def test_the_last_entry_left_is_champion_without_playing():
    for size in range(2, 40):
        seeds, last = range(size), Random(size).randrange(size)
        results = play_out(seeds, pytest.fail, withdrawn=set(seeds) - {last})
        assert knockout.places(seeds, results)[0] == (last, 1)


def test_if_neither_side_appears_the_next_opponent_has_a_bye_once_it_is_known():
    seeds, results = [1, 2, 3, 4], {Slot(1, 0): nobody_came((1, 4))}
    assert not knockout.bracket(seeds, results)[Slot(2, 0)].is_settled
    results[Slot(1, 1)] = won_by(3, (2, 3))
    final = knockout.bracket(seeds, results)[Slot(2, 0)]
    assert (final.sides, final.result.how, final.winner) == ((None, 3), How.BYE, 3)


def test_if_neither_finalist_appears_there_is_no_champion():
    results = {Slot(1, 1): won_by(3, (2, 3)), Slot(2, 0): nobody_came((1, 3))}
    assert knockout.places([1, 2, 3], results) == [(1, 2), (3, 2), (2, 3)]


def test_those_out_in_one_round_share_a_place():
    seeds = range(1, 10)
    results = play_out(seeds, lambda sides: won_by(min(sides), sides))
    assert [place for _, place in knockout.places(seeds, results)] == [1, 2, 3, 3, 5, 5, 5, 5, 9]


def test_an_entry_still_playing_has_no_place():
    assert knockout.places([1, 2, 3], {Slot(1, 1): won_by(2, (2, 3))}) == [(3, 3)]


def test_a_correction_reopens_what_followed_from_it():
    seeds = [1, 2, 3]
    results = play_out(seeds, lambda sides: won_by(min(sides), sides))
    results[Slot(1, 1)] = won_by(3, (2, 3))
    assert to_play(seeds, results) == {Slot(2, 0): (1, 3)}


@pytest.mark.parametrize(
    ("seeds", "message"),
    [([], "not 0"), ([1], "not 1"), (range(1025), "not 1025"), ([1, 2, 1], "twice")],
)
def test_an_impossible_draw_is_refused(seeds, message):
    with pytest.raises(ValueError, match=message):
        knockout.first_round(seeds)


def test_a_drawn_match_is_refused():
    with pytest.raises(ValueError, match="cannot be drawn"):
        knockout.bracket([1, 2], {Slot(1, 0): Result((1, 2), (1, 1), (0, 0), None, How.PLAYED)})
