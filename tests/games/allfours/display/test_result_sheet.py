"""What the sheet at a game's end says about playing on."""

from games import store
from tests.games.allfours.tables import ask, seen_by, started_table, wander_off, won_by


def test_going_on_is_offered_only_without_someone_who_has_left_and_asks_first(four):
    table = won_by(0, started_table(four))
    assert ask(four[0], table, rematch="same").values_of("do") == ["withdraw"]
    wander_off(four[3], table)
    board = seen_by(four[0], table)
    assert board.text(".left") == "dee has left the table."
    assert board.text(".asked") == "You asked for a rematch. Waiting for bob and cal."
    assert "dee loses the seat" in board.text("dialog:has([value=regroup])")
    seen_by(four[3], table)
    assert "regroup" not in seen_by(four[0], table).values_of("do")


def test_nobody_who_has_answered_is_awaited(ann, bob):
    table = won_by(0, started_table([ann, bob]))
    ask(ann, table, rematch="same")
    said = ask(bob, table, rematch="swap").text(".asked")
    assert said == "You asked to swap partners. ann would rather keep the same partners."


def test_between_games_it_names_who_is_awaited_and_what_follows(four):
    table = won_by(0, started_table(four, best_of=3))
    wander_off(four[1], table)
    said = seen_by(four[0], table).text(".result")
    assert "Waiting for bob to come back. After a minute a bot takes the seat" in said
    assert "the next game is not ranked" in said


def test_a_match_says_what_the_point_under_its_scoresheet_is(four):
    table = won_by(0, started_table(four, best_of=3))
    assert seen_by(four[0], table).text("p:has(.decider)").startswith("The deciding point ")


def test_a_void_game_is_nobodys_loss(four):
    table = started_table(four)
    ask(four[2], table, do="leave")
    game = won_by(0, table).game
    assert "counts as a loss" in seen_by(four[2], table).text(".result")
    store.set_void(game.pk, True)
    assert "counts as a loss" not in seen_by(four[2], table).text(".result")
