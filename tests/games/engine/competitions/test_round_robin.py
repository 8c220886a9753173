from collections import Counter
from itertools import combinations, permutations
from math import ceil
from random import Random

import pytest

from games.engine.competitions import knockout
from games.engine.competitions.round_robin import (
    MOST_IN_A_GROUP,
    deal_into_groups,
    qualifiers,
    schedule,
)

GROUP_SIZES = range(2, MOST_IN_A_GROUP + 1)


def test_groups_hold_everyone_once_are_even_in_size_and_part_the_top_seeds():
    for size in range(2, 301):
        count = Random(size).randint(ceil(size / MOST_IN_A_GROUP), size // 2)
        groups = deal_into_groups(range(size), count)
        assert sorted(entry for group in groups for entry in group) == list(range(size))
        assert max(map(len, groups)) - min(map(len, groups)) <= 1
        assert [group[0] + group[1] for group in groups] == [2 * count - 1] * count


def test_each_meets_each_other_once_and_an_odd_number_rest_once():
    for size in GROUP_SIZES:
        rounds = schedule(range(size), home_and_away=False)
        met = sorted(tuple(sorted(match)) for matches in rounds for match in matches)
        assert met == list(combinations(range(size), 2))
        resting = []
        for matches in rounds:
            playing = {entry for match in matches for entry in match}
            assert len(playing) == 2 * len(matches)
            resting += set(range(size)) - playing
        assert sorted(resting) == (list(range(size)) if size % 2 else [])


def test_home_matches_are_shared_out_evenly():
    for size in GROUP_SIZES:
        at_home = Counter(home for matches in schedule(range(size), False) for home, _ in matches)
        assert {at_home[entry] for entry in range(size)} <= {(size - 1) // 2, size // 2}


def test_home_and_away_has_each_host_each_other():
    for size in GROUP_SIZES:
        rounds = schedule(range(size), home_and_away=True)
        assert sorted(match for matches in rounds for match in matches) == list(
            permutations(range(size), 2)
        )
        assert len(rounds) == 2 * len(schedule(range(size), home_and_away=False))


def clashes(seeds, group_of):
    draw = knockout.first_round(seeds)
    return sum(second is not None and group_of[first] == group_of[second] for first, second in draw)


def test_group_winners_are_seeded_first_and_no_group_meets_itself_at_once():
    for size in range(4, 301):
        chance = Random(size)
        count = chance.randint(max(2, ceil(size / MOST_IN_A_GROUP)), min(size // 2, 25))
        groups = deal_into_groups(range(size), count)
        group_of = {entry: number for number, group in enumerate(groups) for entry in group}
        for go_through in (1, 2, chance.randint(3, 8)):
            seeds = qualifiers(groups, go_through)
            assert sorted(seeds) == sorted(e for group in groups for e in group[:go_through])
            assert seeds[:count] == [group[0] for group in groups]
            assert not clashes(seeds, group_of), (size, count, go_through)


@pytest.mark.parametrize("sizes", [(2, 1), (3, 1), (4, 2), (1, 3, 1), (4, 1, 1), (2, 2, 3), (5, 2)])
def test_groups_thinned_by_withdrawals_are_kept_apart_as_well_as_they_can_be(sizes):
    groups = [[10 * number + place for place in range(size)] for number, size in enumerate(sizes)]
    group_of = {entry: entry // 10 for group in groups for entry in group}
    seeds = qualifiers(groups, go_through=5)
    winners, rest = seeds[: len(groups)], seeds[len(groups) :]
    fewest = min(clashes([*winners, *order], group_of) for order in permutations(rest))
    assert clashes(seeds, group_of) == fewest


def test_one_group_goes_through_in_its_own_order():
    assert qualifiers([[5, 3, 8, 1, 2]], go_through=4) == [5, 3, 8, 1]


def test_too_few_may_be_left_for_a_knockout():
    assert qualifiers([[], [7]], go_through=2) == [7]
    assert qualifiers([[1, 2], [3, 4]], go_through=0) == []


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: deal_into_groups(range(5), 3), "cannot make 3 groups"),
        (lambda: deal_into_groups(range(65), 2), "cannot make 2 groups"),
        (lambda: deal_into_groups([], 0), "cannot make 0 groups"),
        (lambda: schedule([1], False), "not 1"),
        (lambda: schedule(range(33), False), "not 33"),
        (lambda: schedule([1, 2, 1], False), "twice"),
        (lambda: qualifiers([[1, 2]], -1), "cannot go through"),
    ],
)
def test_an_impossible_group_is_refused(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()
