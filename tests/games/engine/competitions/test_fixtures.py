from random import Random

import pytest

from games.engine.competitions.fixtures import FixtureRules, Game, score
from games.engine.competitions.results import How, Result

ONE_EACH = FixtureRules(tables=2, games_each=1)
RACE = FixtureRules(tables=3, target=4)
LEVEL = [Game(0, winner=0), Game(1, winner=1)]
FIRST, SECOND, NEITHER = (True, False), (False, True), (False, False)


def test_every_set_game_is_played_even_when_the_winner_is_plain():
    now = score(FixtureRules(2, games_each=2), [Game(0, 0), Game(0, 0), Game(1, 0)])
    assert (now.bullseyes, now.to_deal, now.winner) == ((3, 0), (1,), None)


def test_a_game_that_ends_after_the_target_counts_for_nothing():
    now = score(RACE, [*[Game(0, 1, (0, 1))] * 4, Game(1, 0, (5, 0))])
    assert now.result((7, 8)) == Result((7, 8), (0, 4), (0, 4), 8, How.PLAYED)


def test_a_level_fixture_is_a_draw_in_a_round_robin_whatever_the_hang_jacks():
    assert score(ONE_EACH, [Game(0, 0, (3, 0)), Game(1, 1)]).result((7, 8)).is_draw


def test_a_level_knockout_goes_to_hang_jacks():
    now = score(ONE_EACH, [Game(0, 0), Game(1, 1, (0, 1))], knockout=True)
    assert (now.is_over, now.winner) == (True, 1)


def test_level_on_hang_jacks_too_the_first_pairs_play_one_game():
    now = score(ONE_EACH, LEVEL, knockout=True)
    assert (now.needs_decider, now.to_deal) == (True, (0,))
    now = score(ONE_EACH, [*LEVEL, Game(1, 0), Game(0, 1, (2, 0)), Game(0, 0)], knockout=True)
    assert (now.bullseyes, now.hang_jacks, now.winner, now.needs_decider) == (
        (1, 2),
        (2, 0),
        1,
        False,
    )


def test_the_decider_can_be_walked_over_or_pass_to_the_next_pairs():
    assert score(ONE_EACH, LEVEL, {0: SECOND}, knockout=True).winner == 1
    assert score(ONE_EACH, LEVEL, {0: NEITHER}, knockout=True).to_deal == (1,)
    deserted = score(ONE_EACH, LEVEL, {0: NEITHER, 1: NEITHER}, knockout=True)
    assert (deserted.is_over, deserted.winner, deserted.how) == (True, None, How.WALKOVER)


def test_a_table_walked_over_gives_its_remaining_games():
    now = score(FixtureRules(2, games_each=3), [Game(0, 0)], {0: SECOND})
    assert (now.bullseyes, now.to_deal) == ((1, 2), (1,))


def test_in_a_race_a_table_walked_over_just_stops():
    now = score(RACE, [Game(1, 0)], {1: SECOND})
    assert (now.bullseyes, now.to_deal) == ((1, 0), (0, 2))


def test_a_race_that_cannot_go_on_is_won_by_the_team_at_more_tables():
    now = score(RACE, [Game(0, 0)] * 3, {0: FIRST, 1: SECOND, 2: SECOND})
    assert (now.bullseyes, now.winner, now.how) == ((3, 4), 1, How.WALKOVER)


def test_a_race_that_both_teams_left_alike_is_decided_by_its_score():
    assert score(RACE, [Game(0, 1)], {0: FIRST, 1: SECOND, 2: NEITHER}).winner == 1


@pytest.mark.parametrize("rules", [FixtureRules(3, games_each=2), RACE])
def test_a_team_that_never_appears_loses_as_a_pair_would(rules):
    now = score(rules, [], dict.fromkeys(range(3), FIRST))
    assert now.result((7, 8)) == Result((7, 8), (4, 0), (0, 0), 7, How.WALKOVER)
    now = score(rules, [], dict.fromkeys(range(3), NEITHER))
    assert now.result((7, 8)) == Result((7, 8), (0, 0), (0, 0), None, How.WALKOVER)


def test_every_fixture_ends_stays_ended_and_is_never_drawn_in_a_knockout():
    for seed in range(600):
        chance = Random(seed)
        tables, length = chance.randint(1, 4), chance.randint(1, 4)
        rules = FixtureRules(tables, *chance.choice([(length, None), (None, length)]))
        knockout, absence = chance.random() < 0.7, chance.choice([0, 0.2, 0.8])
        games, walkovers = [], {}
        while not (now := score(rules, games, walkovers, knockout=knockout)).is_over:
            assert now.winner is None
            assert walkovers.keys().isdisjoint(now.to_deal)
            assert len(games) <= 2 * tables * length
            table = chance.choice(now.to_deal)
            if chance.random() < absence:
                walkovers[table] = chance.choice([FIRST, SECOND, NEITHER])
            else:
                games.append(Game(table, chance.randrange(2), (int(chance.random() < 0.1), 0)))

        assert not (knockout and now.result((7, 8)).is_draw)
        if now.winner is not None:
            assert now.bullseyes[now.winner] >= now.bullseyes[1 - now.winner]
        late = [Game(table, 0, (1, 0)) for table in range(tables) if table not in walkovers]
        assert score(rules, games + late, walkovers, knockout=knockout) == now, seed


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: FixtureRules(2), "either"),
        (lambda: FixtureRules(2, 3, 22), "either"),
        (lambda: FixtureRules(0, 3), "at least one"),
        (lambda: FixtureRules(2, target=0), "at least one"),
        (lambda: score(RACE, [Game(3, 0)]), "no table 3"),
        (lambda: score(RACE, [], {0: (True, True)}), "no walkover"),
        (lambda: score(RACE, []).result((7, 8)), "not over"),
    ],
)
def test_an_impossible_fixture_is_refused(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()
