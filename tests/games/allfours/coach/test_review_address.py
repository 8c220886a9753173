"""`?review` stays in a replay's address."""

import pytest

from tests.accounts.visitors import browser_of, log_in, page_of, text_of
from tests.games.allfours.tables import played_out, started_table


@pytest.fixture
def url(ann, coaches):
    coaches.is_holding = True
    return played_out(started_table([ann], {"target": 7}), [ann]).game.get_absolute_url()


def test_every_step_keeps_the_review(ann, url):
    page = page_of(browser_of(ann).get(f"{url}?review"))
    assert {link["href"].split("&")[-1] for link in page.select(".contents a")} == {"review"}
    for address in (f"{url}?at=3&review=", f"{url}review/"):
        assert page_of(browser_of(ann).get(address)).select("[name=review][form=stepper]")
    assert not page_of(browser_of(ann).get(url)).select("[name=review]")


def test_logging_in_leads_back_to_the_review(client, bob, url):
    address = f"{url}?at=3&review"
    link = page_of(client.get(address)).find("a", string="Log in to review your game")
    onward = page_of(client.get(link["href"])).select_one("[name=next]")["value"]
    assert log_in(client, "ann", next=onward).url == address
    assert "only games that you played in" in text_of(browser_of(bob).get(address))
