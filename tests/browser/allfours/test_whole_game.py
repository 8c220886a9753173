import pytest
from playwright.sync_api import expect

from games.ids import new_id
from tests.accounts.visitors import PASSWORD
from tests.browser.allfours.tables import (
    PHONE,
    play_first_offer,
    play_out,
    score_on,
    seated,
    wait_until_live,
    whose_turn,
)

pytestmark = pytest.mark.tour


def sign_up(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill("doubles and pholourie")
    page.get_by_label("Password (again)").fill("doubles and pholourie")
    page.get_by_role("button", name="Sign up").click()


def hand_on(page):
    return page.locator(".hand [data-card]").evaluate_all("(all) => all.map((e) => e.dataset.card)")


def test_four_people_sign_up_join_from_a_link_and_play_to_fourteen(site, visit):
    pages = [visit(viewport=PHONE, reduced_motion="reduce") for _ in range(4)]
    host, *friends = pages
    names = [f"player-{new_id()}" for _ in pages]
    host.goto(f"{site.url}/allfours/")
    host.get_by_role("link", name="Sign up to open a table").click()
    sign_up(host, names[0])
    host.get_by_role("button", name="Open a table").click()
    link = host.get_by_label("Send this link").input_value()

    for number, friend in enumerate(friends, 1):
        friend.goto(link)
        friend.locator(f'[href="#sit-{number}"]').click()
        sheet = friend.locator(f"#sit-{number}")
        sheet.get_by_label("Choose a name").fill(names[number])
        sheet.get_by_label("Choose a password").fill(PASSWORD)
        sheet.get_by_role("button", name="Sign up and sit").click()
        expect(host.locator("#board")).to_contain_text(names[number])
    expect(host.locator(".seat.north")).to_contain_text(names[2])
    expect(host.locator(".seat.east")).to_contain_text(names[1])

    while (page := whose_turn(pages)).locator(".trick .card").count() != 2:
        play_first_offer(page)
    hand = hand_on(page)
    page.reload()
    assert hand_on(page) == hand
    expect(page.locator(".trick .card")).to_have_count(2)

    play_out(pages)
    we, dem = score_on(host)
    assert max(we, dem) >= 14 > min(we, dem)
    assert [score_on(page) for page in friends] == [[dem, we], [we, dem], [dem, we]]
    winners = pages[0::2] if we > dem else pages[1::2]
    assert all("We won" in page.locator(".result h2").inner_text() for page in winners)

    host.locator(".result").get_by_role("link", name="Leaderboard").click()
    for name in names:
        expect(host.get_by_role("rowheader", name=name)).to_contain_text("provisional")


def test_a_guest_practises_from_the_home_page_in_one_click(site, visit):
    page = visit()
    page.goto(site.url)
    page.get_by_role("button", name="Play All Fours").click()
    expect(page.locator(".seat", has_text="Regular bot")).to_have_count(3)
    assert whose_turn([page]) is page


def test_a_game_is_finished_with_javascript_off(site, visit):
    page = visit(java_script_enabled=False)
    seated(site, [page], score=(12, 12))
    for _ in range(300):
        if page.locator(".result").count():
            break
        if page.locator("[name=move]:visible").count():
            with page.expect_navigation():
                page.locator("[name=move]:visible").last.click()
        else:
            assert 'http-equiv="refresh"' in page.content()
            page.reload()
    assert max(score_on(page)) >= 14


def test_a_game_is_finished_by_names_and_announcements_alone(site, visit):
    page = visit()
    seated(site, [page], score=(12, 12), south="AS 2S KH QH 4C 5D")
    wait_until_live(page)
    page.get_by_role("button", name="Stand").press("Enter")
    expect(page.locator("#announcer")).to_contain_text("You stood.")
    expect(page.locator("#announcer")).to_contain_text("Your lead.")
    hand = page.get_by_role("group", name="Your hand")
    expect(hand.get_by_role("button").first).to_have_accessible_name("ace of spades")

    while whose_turn([page]):
        hand.get_by_role("button", disabled=False).first.press("Enter")
        assert page.evaluate("document.activeElement !== document.body")

    told = page.locator("#announcer")
    expect(told).to_contain_text("High: ace of spades. We +1.")
    expect(told).to_contain_text("Low: two of spades. We +1.")
    expect(page.get_by_role("heading", name="Bullseye! We won.")).to_be_focused()
