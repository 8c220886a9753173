"""Lays out games in the server's database, and plays them through a page."""

from games.engine.klondike.rules import parse_rules
from games.ids import new_id
from games.klondike.play import dealing
from games.klondike.play.referee import REFEREE
from games.models import Game
from games.store import log_of
from tests.browser.helpers import intercept, log_in, wait_for
from tests.games.engine.positions import cards, laid_out

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

EASY_PACK = cards(
    """
    KS
    7S QH
    7H 6S JC
    5S 4S 3S 2S
    6H 5H 4H 3H 2H
    6D 5D 4D 3D 2D AD
    7C 6C 5C 4C 3C 2C AC
    TD AS AH 7D 8S 8H 8D 8C 9S 9H 9D 9C TS TH TC JS JH JD QS QD QC KH KD KC
    """
)
EASY_LINE = [
    *("QH>1", "JC>1", "draw", "TD>1", "draw", "AS>F", "draw", "AH>F", "AD>F", "AC>F"),
    *(f"{rank}{suit}>F" for rank in "23456" for suit in "SHDC"),
]
"""The moves after which `EASY_PACK` hides no card in a column."""


def selector_for(name):
    """A card ("7H"), a pile ("S", "W", "3") or a foundation ("FH")."""
    if len(name) == 1:
        return f'[data-pile="{name}"]'
    return f'.foundation[data-suit="{name[1]}"]' if name[0] == "F" else f'[data-card="{name}"]'


class Board:
    """One player's game, open in a page."""

    def __init__(self, page, game):
        self.page, self.game = page, game
        page.goto(game.get_absolute_url())
        self.settle()

    @classmethod
    def dealt(cls, page, rules="relaxed-1", position=None, category="known", **preferences):
        """`EASY_PACK`, or a position. Automatic play is off unless it is asked for."""
        player = log_in(page, f"player-{new_id()}")
        player.preferences = {"auto_play": False, "sound": False} | preferences
        player.save()
        game = dealing.deal(player, parse_rules(rules), EASY_PACK, category)
        if position:
            Game.objects.filter(pk=game.pk).update(snapshot=REFEREE.dump(position))
        return cls(page, game)

    @classmethod
    def showing(cls, page, *columns, stock="", waste="", home="", rules="relaxed-1", **preferences):
        """Only the cards named, written as for `laid_out`."""
        position = laid_out(*columns, stock=stock, waste=waste, home=home, rules=rules)
        return cls.dealt(page, rules, position, **preferences)

    def find(self, name):
        return self.page.locator(selector_for(name))

    def read(self, selector, function):
        """Look at elements in one step: a locator's could be swapped away before it is read."""
        script = f"(selector) => [...document.querySelectorAll(selector)].map({function})"
        return self.page.evaluate(script, selector)

    def boxes(self, selector):
        return self.read(selector, "(each) => each.getBoundingClientRect().toJSON()")

    def spot(self, name):
        """A point near the top of a card or a pile, which shows even when it is covered."""
        [box] = self.boxes(selector_for(name))
        return box["x"] + box["width"] / 2, box["y"] + 8

    def click(self, name):
        self.page.mouse.click(*self.spot(name))

    def tap(self, name):
        self.page.touchscreen.tap(*self.spot(name))

    def pick_up(self, card):
        x, y = self.spot(card)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x, y + 40)

    def drop_on(self, pile, across=0):
        """`across` misses the pile by so many card widths."""
        x, y = self.spot(pile)
        self.page.mouse.move(x + across * self.boxes(".stock")[0]["width"], y, steps=2)
        self.page.mouse.up()

    def drag(self, card, pile, across=0):
        self.pick_up(card)
        self.drop_on(pile, across)

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def land(self):
        wait_for(self.page, "#game:not(:has(.flying))")

    def settle(self):
        """Wait until the server has answered everything and the cards are at rest."""
        wait_for(self.page, "#game:not([data-busy], :has(.flying))")

    def cards_in(self, pile):
        return " ".join(self.read(f"{selector_for(pile)} [data-card]", "(c) => c.dataset.card"))

    def lit(self):
        return self.read(".lit", "({ dataset }) => dataset.pile + (dataset.suit ?? '')")

    def figure(self, name):
        return self.page.locator(f'.status dt:text-is("{name}") + dd')

    def stored(self):
        """The moves that the server has, once it has answered them all."""
        self.settle()
        return [entry.text for entry in log_of(self.game)]


class SlowServer:
    """Holds a page's moves on their way to the server until the test lets them through."""

    def __init__(self, board):
        self.page = board.page
        self.held = []
        self.is_holding = True
        intercept(self.page, self.page.url, self._hold)

    def _hold(self, route):
        if self.is_holding and route.request.method == "POST":
            self.held.append(route)
        else:
            route.continue_()

    def next_request(self):
        for _ in range(1500):
            if self.held:
                return self.held.pop(0)
            self.page.wait_for_timeout(10)
        raise AssertionError("The page sent nothing")

    def catch_up(self):
        request = self.next_request()
        self.is_holding = False
        request.continue_()


def stop_flights(page):
    """From now on every animation stands still at its start, as if the player were very fast."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    return lambda: devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
