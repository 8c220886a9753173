"""The admin site's pages of players."""

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.core.management import CommandError, call_command
from django.test import Client

from accounts import deletion
from accounts.admin.acts import address_of
from accounts.models import Report, Sanction, User
from tests.accounts.staff import act, act_url, buttons, column, make_moderator
from tests.accounts.visitors import (
    PASSWORD,
    browser_of,
    log_in,
    logged_in_as,
    make_user,
    page_of,
    text_of,
)
from tests.games.klondike.dealt import won_game

USERS = "/admin/accounts/user/"


@pytest.fixture
def moderator(db):
    return browser_of(make_moderator())


def listed(client, query=""):
    return set(column(client, USERS + query, "username"))


def add(client, name):
    sent = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return client.post(f"{USERS}add/", sent)


def row_of(user):
    return User.objects.filter(pk=user.pk).values().get()


def test_the_admin_keeps_players_out(ann):
    assert browser_of(ann).get("/admin/", follow=True).status_code == 403


def test_the_admin_log_in_has_the_sites_limits(client, admin_user):
    client.post("/admin/login/", {"username": "admin", "password": "password"})
    assert logged_in_as(client) == ""
    form_url = client.get("/admin/", follow=True).redirect_chain[-1][0]
    for password in ["wrong"] * 10 + ["password"]:
        response = client.post(form_url, {"login": "admin", "password": password})
    assert "Too many failed login attempts" in text_of(response)


def test_users_are_listed_searched_and_filtered(admin_client, ann, bob):
    guest = User.create_guest()
    act(admin_client, ann, "ban")
    assert listed(admin_client) == {"admin", "ann", "bob", guest.username}
    assert listed(admin_client, "?q=BO") == {"bob"}
    assert listed(admin_client, "?kind=guests") == {guest.username}
    assert listed(admin_client, "?state=barred") == {"ann"}


def test_one_page_has_a_players_games_reports_and_sanctions(moderator, ann, bob):
    won_game(ann)
    Report.objects.create(accused=ann, reporter=bob, said="<b>Rude</b>")
    act(moderator, ann, "mute", "Insults", hours=1)
    page = page_of(moderator.get(address_of(ann)))
    assert "Won" in page.select_one("#games").text
    assert "<b>Rude</b>" in page.select_one("#reports").text
    assert "Mute: Insults" in page.select_one("#sanctions").text


@pytest.mark.parametrize(
    ("name", "more", "changed"),
    [
        ("mute", {"hours": 0}, {}),
        ("suspend", {"hours": 24}, {"is_active": False}),
        ("ban", {}, {"is_active": False}),
        ("unlist", {}, {"is_listed": False}),
        ("rename", {"name": "Annie"}, {"username": "Annie", "name_key": "annie"}),
    ],
)
def test_each_sanction_takes_a_reason_is_logged_and_is_undone(moderator, ann, name, more, changed):
    before = row_of(ann)
    assert "This field is required" in text_of(act(moderator, ann, name, " ", **more))
    act(moderator, ann, name, "Spam", **more)
    sanction = Sanction.objects.in_force().get()
    assert (row_of(ann), sanction.by.username) == (before | changed, "mo")
    act(moderator, sanction, "undo", "A mistake")
    assert (row_of(ann), Sanction.objects.in_force().count()) == (before, 0)
    logged = LogEntry.objects.order_by("pk").values_list("change_message", flat=True)
    assert list(logged) == [f"{sanction.get_kind_display()}: Spam", "Undo: A mistake"]


@pytest.mark.parametrize(("name", "why"), [("JOSÉ", "already exists"), ("a" * 31, "at most 30")])
def test_added_and_renamed_users_follow_the_rules_for_names(admin_client, ann, name, why):
    make_user("José")
    assert why in text_of(add(admin_client, name))
    assert why in text_of(act(admin_client, ann, "rename", name=name))


def test_an_added_user_can_log_in(admin_client, client):
    assert admin_client.get(f"{USERS}add/").status_code == 200
    add(admin_client, "eve")
    log_in(client, "eve")
    assert logged_in_as(client) == "eve"


def test_a_reset_link_needs_no_mail_and_works_once(admin_client, client, ann):
    link = page_of(act(admin_client, ann, "reset")).select_one("#link").text
    client.post(client.get(link).url, {"password1": "run the pack", "password2": "run the pack"})
    assert "has been used" in text_of(Client().get(link, follow=True))
    log_in(client, "ann", "run the pack")
    assert logged_in_as(client) == "ann"
    assert LogEntry.objects.get().change_message == "Reset link: A good reason"


def test_an_owner_deletes_an_account_and_the_log_forgets_its_name(admin_client, ann):
    act(admin_client, ann, "ban")
    act(admin_client, Sanction.objects.get(), "undo")
    assert admin_client.post(f"{USERS}{ann.pk}/delete/", {"post": "yes"}).status_code == 403
    assert "has been deleted" in text_of(act(admin_client, ann, "erase"))
    assert listed(admin_client) == {"admin"}
    assert [entry.object_repr for entry in LogEntry.objects.all()] == ["Someone"] * 3


def test_a_guest_can_only_be_banned(moderator):
    assert buttons(moderator, User.create_guest()) == ["Ban"]


def test_an_owner_makes_a_moderator_but_cannot_step_down(admin_client, admin_user, ann):
    admin_client.post(address_of(ann), {"is_staff": "on", "groups": Group.objects.get().pk})
    assert listed(browser_of(ann)) == {"admin", "ann"}
    admin_client.post(address_of(admin_user), {})
    assert row_of(admin_user)["is_superuser"]


def test_a_moderator_has_no_power_over_staff_passwords_or_the_site(moderator, admin_user, ann):
    colleague = make_moderator("max")
    assert buttons(moderator, colleague) == buttons(moderator, admin_user) == []
    for url in [
        act_url(colleague, "ban"),
        act_url(admin_user, "unlist"),
        act_url(ann, "reset"),
        act_url(ann, "erase"),
        address_of(ann),
        f"{USERS}{ann.pk}/password/",
        f"{USERS}add/",
        address_of(Group.objects.get()),
        "/admin/accounts/sitedetails/1/change/",
    ]:
        assert moderator.post(url, {"reason": "A coup", "is_staff": "on"}).status_code == 403, url
    assert not LogEntry.objects.exists()


def test_staff_who_may_change_users_still_cannot_promote_or_touch_staff(admin_user, ann):
    helper = make_user("hal", is_staff=True)
    helper.user_permissions.add(Permission.objects.get(codename="change_user"))
    client = browser_of(helper)
    client.post(address_of(ann), {"is_superuser": "on"})
    assert User.objects.get(is_superuser=True) == admin_user
    assert client.get(f"{USERS}{admin_user.pk}/password/").status_code == 403
    assert act(client, admin_user, "reset").status_code == 403


@pytest.mark.parametrize(
    ("name", "why"), [("ANN", "already exists"), ("..", "Begin with a letter")]
)
def test_an_added_player_needs_a_free_and_usable_name(admin_client, ann, name, why):
    act(admin_client, ann, "rename", name="Annie")
    assert why in text_of(add(admin_client, name))
    with pytest.raises(CommandError, match=why):
        call_command("createsuperuser", username=name, interactive=False)
    assert listed(admin_client) == {"admin", "Annie"}


def test_every_search_knows_an_old_name(admin_client, ann, bob):
    won_game(ann)
    Report.objects.create(accused=ann, reporter=bob, said="Rude")
    act(admin_client, ann, "rename", name="Zoe")
    assert listed(admin_client, "?q=AN") == listed(admin_client, "?q=zo") == {"Zoe"}
    for url in ("accounts/report", "accounts/sanction", "games/game", "games/result"):
        pages = [page_of(admin_client.get(f"/admin/{url}/?q={name}")) for name in ("Ann", "nobody")]
        assert [len(page.select("#result_list tbody tr")) for page in pages] == [1, 0], url


def test_the_log_outlives_its_author(admin_client, ann):
    former = make_moderator()
    act(browser_of(former), ann, "ban", "Cheating")
    User.objects.filter(pk=former.pk).update(is_staff=False)
    browser_of(former).post("/accounts/delete/", {"password": PASSWORD})
    assert listed(admin_client) == {"admin", "ann"}
    assert User.objects.log_keepers().update(last_login="2001-01-01T00:00Z") == 1
    assert not deletion.old_guests().exists()
    for url in ("/admin/admin/logentry/", f"{USERS}{ann.pk}/history/"):
        assert f"Deleted staff {former.pk}" in text_of(admin_client.get(url))
        assert "Ban: Cheating" in text_of(admin_client.get(url))
    assert admin_client.get(act_url(LogEntry.objects.get().user, "erase")).status_code == 404
