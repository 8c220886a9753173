"""A finished match's page, and its preview."""

import struct

from games import store
from tests.accounts.visitors import page_of
from tests.games.allfours.tables import ask, run_out_the_clock, seen_by, started_table, won_by


def preview(page, name):
    text = page.select_one(f'[property="og:{name}"]')["content"]
    return text.replace("\u2068", "").replace("\u2069", "")


def test_a_match_has_a_page_once_it_is_won_which_does_not_lead_to_its_table(four, client):
    table = won_by(1, started_table(four, best_of=3))
    url = table.match.get_absolute_url()
    assert client.get(url).status_code == 404
    assert not seen_by(four[0], table).form.select(f'[href="{url}"]')
    run_out_the_clock()
    table = won_by(1, table)
    assert seen_by(four[0], table).form.select(f'[href="{url}"]')

    answer = client.get(url)
    page = page_of(answer)
    assert preview(page, "title") == "bob and dee beat ann and cal, 2–0"
    scores = [f"{game.score[1]}–{game.score[0]}" for game in table.match.games.all()]
    assert [each.text for each in page.select(".games b")] == scores
    assert table.public_id not in answer.text
    assert table.code not in answer.text


def test_the_preview_is_a_small_picture_of_that_match(four, client):
    urls = [won_by(team, started_table(four)).match.get_absolute_url() for team in (0, 1)]
    first, second = (client.get(preview(page_of(client.get(url)), "image")) for url in urls)
    assert first.content[1:4] == b"PNG"
    assert struct.unpack(">II", first.content[16:24]) == (1200, 630)
    assert len(first.content) < 100_000
    assert first.content != second.content
    in_arabic = client.get(first.request["PATH_INFO"], headers={"Accept-Language": "ar"})
    assert in_arabic.content == first.content


def test_a_match_that_was_given_up_or_voided_says_so(ann, client):
    table = started_table([ann])
    ask(ann, table, do="close")
    store.set_void(table.game.pk, True)
    page = page_of(client.get(table.match.get_absolute_url()))
    assert preview(page, "title").startswith("ann and Cocrico (bot) gave the match up")
    assert "voided" in preview(page, "description")
