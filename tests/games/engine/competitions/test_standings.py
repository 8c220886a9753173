from math import ceil
from random import Random

from games.engine.competitions import knockout
from games.engine.competitions.results import How, Result, bye, walkover
from games.engine.competitions.round_robin import deal_into_groups, qualifiers, schedule
from games.engine.competitions.standings import Row, TieBreak, group_table, most_hang_jacks, overall


def played(first, second, bullseyes=(1, 0), hang_jacks=(0, 0)):
    winner = None if bullseyes[0] == bullseyes[1] else (first, second)[bullseyes[1] > bullseyes[0]]
    return Result((first, second), bullseyes, hang_jacks, winner, How.PLAYED)


def order(seeds, *results):
    return [(row.entry, row.decided_by) for row in group_table(seeds, results)]


def test_a_row_adds_up_wins_draws_losses_and_walkovers():
    results = [
        played(1, 2, (3, 1), (2, 0)),
        played(3, 1, (2, 2), (5, 1)),
        walkover((1, 4), (True, False), 3),
        walkover((5, 1), (False, False), 3),
    ]
    assert group_table([1, 2, 3, 4, 5], iter(results))[0] == Row(
        1,
        played=4,
        won=2,
        drawn=1,
        lost=1,
        points=5,
        bullseyes_for=8,
        bullseyes_against=3,
        hang_jacks=3,
    )


def test_a_bye_is_credited():
    top = group_table([1, 2], [bye((2, None))])[0]
    assert (top.entry, top.won, top.points) == (2, 1, 2)


def test_points_need_no_tie_break():
    assert order([1, 2], played(2, 1)) == [(2, None), (1, None)]


def test_the_match_between_them_comes_before_bullseye_difference():
    assert order([1, 2, 3], played(2, 1, (4, 3)), played(1, 3, (4, 0))) == [
        (2, TieBreak.HEAD_TO_HEAD),
        (1, TieBreak.HEAD_TO_HEAD),
        (3, None),
    ]


def test_bullseye_difference_comes_before_hang_jacks():
    ring = played(1, 2, (4, 3), (9, 0)), played(2, 3, (4, 3)), played(3, 1, (4, 0))
    assert order([1, 2, 3], *ring) == [(entry, TieBreak.BULLSEYE_DIFFERENCE) for entry in (3, 2, 1)]


def test_hang_jacks_come_before_seeding_and_each_row_names_its_own_tie_break():
    ring = played(1, 2), played(2, 3), played(3, 1, hang_jacks=(1, 0))
    assert order([2, 1, 3], *ring) == [
        (3, TieBreak.HANG_JACKS),
        (2, TieBreak.SEEDING),
        (1, TieBreak.SEEDING),
    ]


def test_the_prize_for_hang_jacks_is_shared_and_needs_a_jack_hung():
    results = [played(1, 2, hang_jacks=(1, 3)), played(3, 1, hang_jacks=(1, 2)), bye((2, None))]
    assert most_hang_jacks(results) == ([1, 2], 3)
    assert most_hang_jacks([played(1, 2)]) == ([], 0)


def test_one_group_and_no_knockout_is_placed_by_its_table():
    assert overall([[Row(3), Row(1), Row(2)]], []) == [(3, 1), (1, 2), (2, 3)]


def test_nobody_comes_first_by_losing_every_match():
    absent = group_table([1, 2], [walkover((1, 2), (False, False), 1)])
    assert overall([absent], []) == [(1, 2), (2, 2)]
    assert overall([absent, group_table([3, 4], [played(3, 4)])], [])[:2] == [(3, 1), (1, 2)]


def any_result(chance, sides, withdrawn):
    present = tuple(entry not in withdrawn and chance.random() < 0.8 for entry in sides)
    if not all(present):
        return walkover(sides, present, 2)
    return played(*sides, (chance.randrange(3), chance.randrange(3)), (chance.randrange(2), 0))


def test_groups_into_a_knockout_place_everyone_once_whatever_happens():
    for size in [*range(2, 36), *range(36, 300, 37), 300]:
        chance = Random(size)
        withdrawn = set(chance.sample(range(size), chance.choice([0, size // 4, size])))
        tables = []
        for group in deal_into_groups(range(size), ceil(size / chance.choice([4, 6, 32]))):
            matches = [match for round_ in schedule(group, False) for match in round_]
            results = [any_result(chance, sides, withdrawn) for sides in matches]
            tables.append(group_table(group, results))
            check_table(tables[-1], results)
            assert group_table(group, reversed(results)) == tables[-1]

        orders = [[row.entry for row in table if row.entry not in withdrawn] for table in tables]
        seeds, results = qualifiers(orders, go_through=2), {}
        for _ in range(knockout.rounds(len(seeds)) if len(seeds) > 1 else 0):
            for slot, pairing in knockout.bracket(seeds, results).items():
                if pairing.is_settled and not pairing.result:
                    results[slot] = played(*pairing.sides, chance.choice([(1, 0), (0, 1)]))
        final = overall(tables, knockout.places(seeds, results) if results else [])
        assert sorted(entry for entry, _ in final) == list(range(size))
        assert [place for _, place in final] == sorted(place for _, place in final)


def check_table(table, results):
    points = [row.points for row in table]
    assert points == sorted(points, reverse=True)
    assert sum(points) == 2 * sum(r.winner is not None or r.is_draw for r in results)
    assert sum(row.bullseye_difference for row in table) == 0
    for row in table:
        assert row.played == row.won + row.drawn + row.lost == len(table) - 1
        assert (row.decided_by is None) == (points.count(row.points) == 1)
