from games.engine.records import replay
from games.klondike.play import moving
from tests.games.klondike.dealt import easy_game, make_moves, won_game


def download(client, game):
    return client.get(f"{game.get_absolute_url()}record.json")


def test_the_record_is_secret_even_from_the_player_until_the_end(client, ann):
    client.force_login(ann)
    assert download(client, easy_game(ann)).status_code == 403


def test_a_won_games_record_replays_to_its_score(client, ann):
    game = won_game(ann)
    report = replay(download(client, game).json())
    assert (report["status"], report["standard"]) == ("won", game.results.get().score)


def test_a_given_up_games_record_keeps_its_own_rules_and_its_undos(client, ann):
    game = make_moves(ann, easy_game(ann, {"draw": 3}), "AS>F draw undo redo")
    moving.give_up(ann, game)
    record = download(client, game).json()
    assert record["rules"] == {"draw": 3, "passes": 1, "take_back": False}
    assert record["moves"] == ["AS>F", "draw", "undo", "redo"]
    assert replay(record)["foundation"] == 1
