from tests.accounts.visitors import page_of
from tests.events import making
from tests.events.pressing import browser_of, line_ups, page, people, press, refusal, send


def test_a_team_is_made_up_by_name_by_link_and_by_asking(db):
    ann, bob, cal, dee, eve = people("ann", "bob", "cal", "dee", "eve")
    event = making.make_event(team_tables=2, team_games=1)
    assert "needs a name" in refusal(ann, event, "enter_team", team=" ")
    press(ann, event, "enter_team", team="<Aces>")
    team = event.entries.get()
    at = {"entry": team.pk}
    assert "already in" in refusal(ann, event, "enter_team", team="Other")
    assert "3 more players are needed" in page(ann, event)
    assert team.invitation_key in page(ann, event, "teams/1/")
    assert team.invitation_key not in page(eve, event, "teams/1/")

    press(ann, event, "team_invite", player="bob", **at)
    press(ann, event, "team_invite", player="eve", **at)
    assert "captain" in refusal(bob, event, "team_invite", player="cal", **at)
    press(bob, event, "accept")
    assert "no longer works" in refusal(cal, event, "team_join", key="old", **at)
    press(cal, event, "team_join", key=team.invitation_key, **at)
    press(dee, event, "team_join", **at)
    assert line_ups(event) == ["ann bob cal eve?"]
    press(ann, event, "team_invite", player="dee", **at)
    assert line_ups(event) == ["ann bob cal dee"]
    assert "all its players" in refusal(eve, event, "team_join", key=team.invitation_key, **at)

    pairs = {f"pair_of_{user.pk}": 2 for user in (bob, cal, dee)}
    assert "Pair 1" in refusal(ann, event, "team_pairs", **pairs, **at)
    refused = page_of(send(ann, event, "team_pairs", "teams/1/", **pairs, **at))
    assert [each["value"] for each in refused.select("option[selected]")] == ["2", "2", "2"]
    pairs |= {f"pair_of_{dee.pk}": 1, "do": "team_pairs"} | at
    saved = browser_of(ann).post(f"{event.get_absolute_url()}teams/1/", pairs, follow=True)
    assert "The pairs are saved." in saved.text
    assert line_ups(event) == ["ann dee bob cal"]
    press(ann, event, "team_captain", who=bob.pk, **at)
    press(bob, event, "team_drop", who=cal.pk, **at)
    assert line_ups(event) == ["bob dee ann"]
    assert "no longer works" in refusal(cal, event, "team_join", key=team.invitation_key, **at)
