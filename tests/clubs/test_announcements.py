from accounts import friends, presence
from accounts.models import Sanction
from tests.accounts.visitors import page_of
from tests.clubs.members import club_of, press, see


def test_it_is_posted_once_as_text_and_members_online_are_told(four, heard):
    ann, bob, cal, _offline = four
    club = club_of(*four)
    friends.mute(cal, ann)
    for user in (ann, bob, cal):
        presence.mark(user.pk)
    for _ in range(2):
        press(ann, club, "announce", text="<b>Friday</b>\r\nat eight")
    shown = page_of(see(bob, club)).select(".announced .typed")
    assert [each.text for each in shown] == ["<b>Friday</b>\nat eight"]
    assert heard == [(bob.pk, "Belmont has a new announcement.")]
    assert "at eight" not in see(None, club).text


def test_a_refusal_keeps_what_was_typed(ann, bob, limit):
    club = club_of(ann, bob)

    def refusal(user, text):
        answer = press(user, club, "announce", text=text)
        assert text in page_of(answer).main.text
        return answer.status_code

    assert refusal(bob, "Hello") == 403
    assert refusal(ann, "x" * 1001) == 400
    limit("announcement", 0)
    assert refusal(ann, "Hello") == 429
    ann.sanctions.create(kind=Sanction.Kind.MUTE, reason="Rude")
    assert refusal(ann, "Hello") == 403
    assert not club.announcements.exists()


def test_only_its_own_clubs_organisers_remove_one(ann, bob):
    club, other = club_of(ann, bob), club_of(bob)
    number = club.announcements.create(author=ann, text="Hello").pk
    tries = [(bob, club), (bob, other), (ann, club), (ann, club)]
    answers = [press(*each, "remove_announcement", announcement=number) for each in tries]
    assert [answer.status_code for answer in answers] == [403, 409, 302, 409]
