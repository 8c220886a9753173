from games.engine.cards import write_cards
from tests.accounts.visitors import page_of
from tests.clients import version_in
from tests.faults.conftest import SQLiteSite
from tests.faults.players import new_game, signed_up
from tests.games.klondike.dealt import EASY_PACK
from tests.services import wait_until


def test_a_race_outlives_a_server_killed_in_its_countdown_in_play_and_past_its_limit(folder):
    with SQLiteSite(folder, CARDSITE_PACE="1") as server:
        host, rival = racers = signed_up(server), signed_up(server)
        url = new_game(host, "klondike/races", rules="relaxed-1")
        rival.ask(url, {"do": "join"})
        deal = f"('1/0/1', 'easy', '{write_cards(EASY_PACK)}')"
        server.ask(f"INSERT INTO klondike_pooleddeal (rules, grade, pack) VALUES {deal}")
        assert host.ask(url, {"do": "start"}).status == 302
        server.kill()
        server.start()
        dealt = "SELECT count(*) FROM klondike_racer WHERE game_id IS NOT NULL"
        wait_until(lambda: server.ask(dealt) == [(2,)])

        games = [page_of(each.ask(url)).select_one("[data-match]")["href"] for each in racers]
        for version in range(3):
            assert host.ask(games[0], {"version": version, "move": "draw"}).status == 200
        rival.ask(f"{games[1]}give-up/", {"sure": "on"})
        server.kill()
        server.start()
        assert version_in(host.ask(games[0]).text) == 3
        assert "Gave up" in host.ask(url).text
        assert rival.ask(f"{games[1]}record.json").status == 403

        server.kill()
        overdue = "due_at = '2000-01-01 00:00:00' WHERE category = 'race' AND ended_at IS NULL"
        # Its limit came before its last move, so no time is given back.
        server.ask(f"UPDATE games_game SET started_at = '1999-01-01 00:00:00', {overdue}")
        server.start()
        results = "SELECT count(*) FROM games_result WHERE kind = 'race'"
        wait_until(lambda: server.ask(results) == [(2,)])
        assert rival.ask(f"{games[1]}record.json").status == 200
        assert "agree with their logs" in server.run("check_games").stdout
        assert server.errors() == ""
