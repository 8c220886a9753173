"""Sets up tables in the server's database, and plays at them through pages."""

from games.ids import new_id
from tests.browser.helpers import log_in
from tests.games.allfours.tables import set_score, started_table

PHONE = {"width": 360, "height": 640}

# Notes what each board showed, however briefly it stayed.
WATCH = """() => {
  window.shown = [];
  const texts = (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent);
  document.addEventListener("board-shown", () => {
    const board = document.getElementById("board");
    shown.push({
      phase: board.dataset.phase,
      trick: board.querySelectorAll(".trick .card").length,
      winning: board.querySelector(".trick .winning")?.dataset.from,
      kicks: board.querySelectorAll(".kicks .card").length,
      count: texts("#board .counting b"),
      banner: texts(".hang-jack-banner"),
      prompt: texts("#board .prompt")[0],
    });
  });
}"""


def seated(site, pages, kick="9S", score=(0, 0), rules="classic", choices=None, **hands):
    """A game that west has just dealt, with a page in each of the first seats and bots after."""
    names = [f"{side}-{new_id(5)}" for side in ("south", "east", "north", "west")]
    users = [log_in(page, name) for page, name in zip(pages, names, strict=False)]
    table = started_table(users, rules, kick=kick, hands=hands, **choices or {})
    if any(score):
        set_score(table, *score)
    for page in pages:
        page.goto(site.url + table.get_absolute_url())
    return table


def wait_until_live(*pages):
    for page in pages:
        page.wait_for_selector("#game[data-live]")


def make(page, move):
    """Click a move as soon as it is offered, on the corner of the card that always shows."""
    page.locator(f'[data-my-turn] [name=move][value="{move}"]').click(position={"x": 12, "y": 12})


def whose_turn(pages):
    """Wait for someone's turn. None means that the game is over."""
    for _ in range(3000):
        for page in pages:
            state = page.evaluate("({...document.getElementById('board').dataset})")
            if state.get("phase") == "over":
                return None
            if "myTurn" in state:
                return page
        pages[0].wait_for_timeout(5)
    raise AssertionError("The table has stalled")


def play_first_offer(page):
    page.evaluate("document.querySelector('[data-my-turn] [name=move]')?.click()")


def play_out(pages):
    """Each page presses its first offer whenever it has one, until the game is over."""
    for page in pages:
        page.evaluate(
            """() => {
              const play = () => document.querySelector("[data-my-turn] [name=move]")?.click();
              game.addEventListener("board-shown", () => setTimeout(play));
              play();
            }"""
        )
    for page in pages:
        page.wait_for_selector(".result", timeout=180_000)


def score_on(page):
    return [int(points) for points in page.locator(".slate dd").all_text_contents()]
