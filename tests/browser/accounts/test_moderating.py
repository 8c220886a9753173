"""A moderator at work, and what reaches the sockets that are already open."""

import pytest
from websockets.exceptions import ConnectionClosed

from accounts.admin.acts import address_of
from accounts.models import User
from games.ids import new_id
from games.sockets import ACCESS_CHANGED
from tests.accounts.staff import make_moderator
from tests.browser.allfours.tables import PHONE
from tests.browser.helpers import log_in
from tests.clients import Caller
from tests.games.allfours.tables import started_table

pytestmark = pytest.mark.tour


def test_sanctions_and_closing_a_table_reach_open_sockets(site, visit):
    players = [User.objects.create_user(f"player-{new_id()}") for _ in range(4)]
    table, new_name = started_table(players), f"renamed-{new_id()}"
    culprit, witness = Caller(site, players[1]), Caller(site, players[0])
    page = visit(viewport=PHONE)
    log_in(page, make_moderator(f"player-{new_id()}").username)

    def press(row, label, **fields):
        page.goto(address_of(row))
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        page.get_by_role("link", name=label, exact=True).click()
        for name, value in {"reason": "Insults", **fields}.items():
            page.fill(f"#id_{name}", value)
        page.click("button.firm")
        page.wait_for_selector(".messagelist")

    with culprit.open(table.get_absolute_url()), witness.open(table.get_absolute_url()):
        for caller in (culprit, witness):
            caller.hear("pong")
        press(players[1], "Mute")
        assert "has muted you" in culprit.hear("notice")["text"]
        press(players[1], "Rename", name=new_name)
        assert new_name in witness.hear("board")
        press(players[1], "Ban")
        with pytest.raises(ConnectionClosed) as closed:
            culprit.hear("nothing more")
        assert closed.value.rcvd.code == ACCESS_CHANGED
        press(table, "Close the table")
        while "has closed" not in witness.hear("board"):
            pass
