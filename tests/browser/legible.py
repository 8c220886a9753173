"""Checks that a page can be read and used on a small screen and with large text.

Every control and every piece of text must be on the screen or within reach of scrolling, and
be neither clipped nor covered. Only a box made for it, such as a table's, may scroll sideways.
"""

from pathlib import Path
from typing import NamedTuple

SCRIPT = Path(__file__).with_suffix(".js").read_text()


class Screen(NamedTuple):
    width: int
    height: int
    browser_text: int = 100
    """In percent. Unlike the site's own setting, this moves the breakpoints too."""
    site_text: str = "normal"

    def __str__(self):
        return f"{self.width}x{self.height} {self.browser_text}% {self.site_text}"


SCREENS = [
    Screen(320, 568),
    Screen(568, 320),
    Screen(320, 568, browser_text=200),
    Screen(568, 320, browser_text=200),
    Screen(320, 568, site_text="largest"),
    Screen(800, 600, site_text="largest"),
]


def on_each(page, screens=SCREENS):
    """Put the open page on each screen in turn."""
    devtools = page.context.new_cdp_session(page)
    for screen in screens:
        page.set_viewport_size({"width": screen.width, "height": screen.height})
        size = 16 * screen.browser_text // 100
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
        page.evaluate("(size) => (document.documentElement.dataset.text = size)", screen.site_text)
        yield screen
    devtools.detach()


def faults_in(page, scope="body"):
    """With a sheet open, pass its selector: it is meant to cover the rest."""
    return page.evaluate(f"(scope) => ({SCRIPT})(document.querySelector(scope))", scope)


def assert_legible(page, scope="body", screens=SCREENS):
    faults = [f"{on}: {fault}" for on in on_each(page, screens) for fault in faults_in(page, scope)]
    assert not faults, "\n".join([page.url, *faults])
