from random import Random

import pytest

from games.engine.competitions.lime import Played, Step, Tally, step, tally


def test_three_players_are_not_enough():
    assert step([(1,), (2, 3)], [], 2) == Step((), ((1,), (2, 3)), ())


def test_winners_meet_the_head_of_the_queue_and_another_table_opens_behind():
    assert step([(3, 4), (5, 6), (7, 8), (9, 10)], [(1, 2)], 2) == Step(
        (((1, 2), (3, 4)), ((5, 6), (7, 8))), ((9, 10),), ()
    )


def test_someone_alone_holds_nobody_up_and_keeps_their_place():
    assert step([(3,), (4, 5), (6, 7)], [(1, 2)], 2).queue == ((3,), (6, 7))
    assert step([(3,), (6, 7), (8,)], [(1, 2)], 2).matches == (((1, 2), (3, 8)),)


def test_winners_with_nobody_to_play_meet_each_other():
    assert step([], [(1, 2), (3, 4), (5, 6)], 2) == Step((((1, 2), (3, 4)),), (), ((5, 6),))


def test_a_winner_whose_partner_has_gone_heads_the_queue():
    assert step([(2, 3), (4, 5), (6,)], [(1,)], 2).matches == (((1, 6), (2, 3)),)


def test_at_tables_for_two_a_pair_queues_as_two_players():
    assert step([(2, 3)], [(1,)], 1) == Step((((1,), (2,)),), ((3,),), ())


@pytest.mark.parametrize(
    ("queue", "side_size", "message"),
    [([(1, 2, 3)], 2, "one player or two"), ([(1,)], 3, "one player or two"), ([(9,)], 2, "twice")],
)
def test_an_impossible_queue_is_refused(queue, side_size, message):
    with pytest.raises(ValueError, match=message):
        step(queue, [(8, 9)], side_size)


def players(parties):
    return [player for party in parties for player in party]


def test_as_people_come_and_go_nobody_is_lost_seated_twice_or_passed_over():
    for size in [*range(2, 40), 101, 300]:
        for side_size in (1, 2):
            an_evening(Random(size), size, side_size)


def an_evening(chance, size, side_size):
    to_come = [(2 * n, 2 * n + 1)[: chance.randint(1, side_size)] for n in range(size)]
    came_in = {player: party for party in to_come for player in party}
    queue, staying, tables, here = [], [], [], set()
    for _ in range(60):
        for _ in range(min(len(to_come), chance.randint(0, 1 + size // 10))):
            queue.append(to_come.pop())
            here.update(queue[-1])
        if queue and chance.random() < 0.1:
            here.difference_update(queue.pop(chance.randrange(len(queue))))
        for _ in range(min(len(tables), chance.randint(0, 3))):
            winners, losers = chance.sample(tables.pop(chance.randrange(len(tables))), 2)
            staying.append(winners)
            queue += dict.fromkeys(came_in[player] for player in losers)

        after = step(queue, staying, side_size)
        tables += after.matches
        sides = [side for match in tables for side in match]
        assert sorted(players([*sides, *after.queue, *after.staying])) == sorted(here)
        assert all(len(side) == side_size and {*came_in[side[0]]} <= {*side} for side in sides)
        assert len(players([*after.queue, *after.staying])) < 2 * side_size
        for length in (1, 2):
            before = [party for party in queue if len(party) == length]
            left = [party for party in after.queue if len(party) == length]
            assert left == before[len(before) - len(left) :]
        assert step(after.queue, after.staying, side_size) == Step((), after.queue, after.staying)
        queue, staying = list(after.queue), list(after.staying)


def test_the_tally_follows_a_player_from_partner_to_partner():
    evening = [
        Played(((1, 2), (3, 4)), (1, 0), (2, 1), winner=0),
        Played(((1, 2), (5, 3)), (1, 0), (0, 0), winner=0),
        Played(((1, 2), (4, 5)), (0, 0), (0, 0), winner=None),
        Played(((3, 2), (4, 1)), (0, 1), (0, 1), winner=1),
    ]
    assert tally(evening)[:3] == [
        Tally(1, played=4, won=3, bullseyes=3, hang_jacks=3, best_run=2),
        Tally(2, played=4, won=2, bullseyes=2, hang_jacks=2, best_run=2),
        Tally(4, played=3, won=1, bullseyes=1, hang_jacks=2, best_run=1),
    ]
