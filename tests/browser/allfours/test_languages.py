"""One table's sockets, on the real server, are each sent boards in their own language."""

from bs4 import BeautifulSoup

from accounts.models import User
from games.ids import new_id
from tests.clients import Caller
from tests.games.allfours.tables import started_table
from tests.games.boards import Board
from tests.pseudo_language import CODE, translated


def test_seats_devices_and_spectators_each_get_their_own_language(site):
    players = [User.objects.create_user(f"player-{new_id()}") for _ in range(4)]
    south, east = players[:2]
    url = started_table(players).get_absolute_url()
    english = [Caller(site, south), Caller(site)]
    pseudo = [Caller(site, east, CODE), Caller(site, south, CODE), Caller(site, None, CODE)]
    for caller in english + pseudo:
        caller.open(url)
        caller.hear("pong")

    # Each language makes a move, since the mover's must not decide the others'.
    for version, (mover, move) in enumerate([(english[0], "stand"), (pseudo[1], "AH")], 1):
        mover.send(version=version, move=move)
        assert all("⟦" not in caller.board_at(version + 1) for caller in english)
        boards = [caller.board_at(version + 1) for caller in pseudo]
        assert all(translated("Dealer") in board for board in boards)

    to_play = translated("%(name)s to play.") % {"name": f"\u2068{east}\u2069"}
    prompts = [BeautifulSoup(each, "html.parser").select_one(".prompt").text for each in boards]
    assert prompts == [translated("Your turn."), to_play, to_play]
    assert [len(Board(board).cards(".hand")) for board in boards] == [6, 5, 0]

    for caller, is_pseudo in ((english[0], False), (pseudo[1], True)):
        caller.send(version=3, move="KH")
        assert Board(caller.hear("board")).refusal.startswith("⟦") == is_pseudo
