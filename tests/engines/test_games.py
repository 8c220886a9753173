"""Both games to their end, in the two engines that the other browser tests leave out."""

from selenium.webdriver import Keys

from games.engine.klondike.rules import parse_rules
from games.klondike.play import dealing
from games.store import log_of
from tests.browser.klondike.boards import EASY_LINE, EASY_PACK, selector_for
from tests.games.allfours.tables import reread, set_score, started_table, waiting_table

SETTLED = "#game:not([data-busy])"
AT_REST = "return !document.querySelector(arguments[0]).getAnimations({ subtree: true }).length"
PRESS = "const button = document.querySelector(arguments[0]); button?.click(); return !!button"


def test_klondike_is_won_by_drag_tap_and_key(window):
    game = dealing.deal(window.player, parse_rules("relaxed-1"), EASY_PACK, "known")
    window.open(game)
    window.drag(selector_for("QH"), selector_for("KS"))
    window.click(selector_for("JC"))

    window.click('[href="#menu"]')
    window.click('[href="#settings"]')
    assert window.read("dialog[open]", "(sheet) => sheet.id") == ["settings"]
    window.click(".stock")
    assert window.read("dialog[open]") == []

    for move in EASY_LINE[2:7]:
        if move == "draw":
            window.press("d")
        else:
            window.wait_for(f"{SETTLED} {selector_for(move[:2])}")
            window.until(AT_REST, selector_for(move[:2]))
            window.click(selector_for(move[:2]))
    # The rest goes by the list of moves, which need not wait for cards to land.
    window.wait_for(SETTLED)
    assert [entry.text for entry in log_of(game)] == EASY_LINE[:7]
    for move in EASY_LINE[7:]:
        window.until(PRESS, f'{SETTLED} [name=move][value="{move}"]')
    window.click(f"{SETTLED} .finish")
    window.wait_for('[data-over="won"] .result')
    assert [entry.text for entry in log_of(game)][: len(EASY_LINE)] == EASY_LINE
    assert window.errors() == []


def test_a_hand_of_all_fours_is_played_over_the_socket(window):
    hands = {"south": "AS 2S KH QH 4C 5D"}
    table = started_table([window.player], "classic", kick="9S", hands=hands)
    set_score(table, 13, 0)
    window.open(table)
    window.wait_for("#game[data-live]")
    window.click('[name=move][value="stand"]')
    for held in range(6, 0, -1):
        window.wait_for(
            f'[data-phase="over"], [data-my-turn] .hand > :last-child:nth-child({held})'
        )
        if window.read(".result"):
            break
        window.click("[data-my-turn] .hand [name=move]")
    window.wait_for("[data-won] .result")
    assert reread(table).game.ended_at
    assert window.read("#game[data-live]")
    assert window.errors() == []


def test_a_line_is_typed_into_the_chat(window):
    table = waiting_table(window.player)
    window.open(table)
    window.wait_for("#game[data-live]")
    window.click("#open-chat")
    window.click('#chat [name="text"]')
    window.press("Good evening", Keys.ENTER)
    window.wait_for("#chat .mine")
    assert "Good evening" in window.read("#chat .mine")[0]
    window.press(Keys.ESCAPE)
    assert window.read("dialog[open]") == []
    assert window.errors() == []
