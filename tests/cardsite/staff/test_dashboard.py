from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import headcount
from accounts.models import Report
from games.models import Game
from tests.accounts.visitors import browser_of, make_user, page_of
from tests.games.allfours.tables import started_table, waiting_table, won_by
from tests.games.klondike.dealt import easy_game


@pytest.fixture(autouse=True)
def minute(monkeypatch):
    """Sets the headcount's clock."""

    def set_to(number):
        monkeypatch.setattr(headcount, "time", lambda: 60 * number)

    headcount._move_to.cache_clear()
    set_to(100)
    return set_to


def test_a_player_is_counted_once_and_for_five_minutes(minute):
    for number, user_id in [(100, 1), (100, 2), (100, 2), (102, 2)]:
        minute(number)
        headcount.note(user_id)
    assert (headcount.total(), headcount.total(also=[2, 3, 3])) == (2, 3)
    minute(105)
    assert (headcount.total(), headcount.total(also=[1])) == (1, 2)


def test_the_dashboard_counts_players_tables_games_and_reports(admin_client, four):
    ann = four[0]
    Game.objects.filter(pk=easy_game(ann).pk).update(started_at=timezone.now() - timedelta(1))
    won_by(0, started_table(four))
    started_table(four)
    started_table([ann])
    waiting_table(ann)
    Report.objects.create(accused=ann, said="Rude")
    for visitor in (ann, make_user("eve")):
        browser_of(visitor).get("/")
    page = page_of(admin_client.get("/admin/"))
    # The four at their table, the visitor and the reader.
    assert [tile.text for tile in page.select(".tiles b")] == ["6", "1", "3", "1", "6"]
    days = [[cell.text for cell in row.select("td")[1:]] for row in page.select(".days tbody tr")]
    assert days[:3] == [["0", "3"], ["1", "0"], ["0", "0"]]
