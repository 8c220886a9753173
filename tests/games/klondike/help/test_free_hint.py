"""The Hint button, as a page without JavaScript has it."""

from games.klondike.contests import daily
from games.klondike.models import Daily
from games.models import Game
from tests.accounts.visitors import browser_of, page_of, text_of
from tests.games.boards import HTMX
from tests.games.engine.positions import laid_out
from tests.games.klondike.dealt import easy_game, game_at, won_game


def press_hint(client, page):
    return page_of(client.get(page.select_one(".tool[data-advice]")["href"]))


def test_a_hint_lights_its_move_goes_to_the_next_and_marks_nothing(ann, solvers):
    game = game_at(ann, laid_out("2C | 8H", "9S", "AS", stock="5D"))
    client = browser_of(ann)
    page, shown = page_of(client.get(game.get_absolute_url())), []
    for _ in range(4):
        page = press_hint(client, page)
        places = [pile["data-pile"] for pile in page.select(".hinted-to")]
        card = page.select_one(".hinted").get("data-card")
        shown.append((page.select_one("#advice strong").text, card, places))
    assert shown == [
        ("Move the A♠ to its foundation.", "AS", ["F"]),
        ("Move the 8♥ onto the 9♠.", "8H", ["2"]),
        ("Draw from the stock.", None, []),
        ("Move the A♠ to its foundation.", "AS", ["F"]),
    ]
    assert (Game.objects.values_list("assisted", "version").get(), solvers.thoughts) == (
        (False, 0),
        0,
    )


def test_the_daily_has_hints_though_the_solver_stays_out(ann, wait):
    Daily.objects.create(day=daily.today(), preset="relaxed-1", pack=easy_game(ann).opening["pack"])
    client, game = browser_of(ann), daily.play(ann, daily.today(), "relaxed-1")
    page = press_hint(client, page_of(client.get(game.get_absolute_url())))
    assert page.select_one("#advice")["data-move"].endswith(">F")
    assert not page.select("[data-advice=hint]")


def test_it_says_so_when_there_is_nothing_to_do(ann):
    url = game_at(ann, laid_out("9S 8H", "9C")).get_absolute_url()
    assert "No useful move" in text_of(browser_of(ann).get(f"{url}hint/?after=%00", headers=HTMX))


def test_only_the_player_of_an_open_game_gets_one(ann, bob):
    won, game = won_game(ann), easy_game(ann)
    for who, asked, why in [(ann, won, "is over"), (bob, game, "Only this game’s players")]:
        assert why in text_of(browser_of(who).get(f"{asked.get_absolute_url()}hint/", headers=HTMX))
