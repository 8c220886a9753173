import pytest
from django.contrib.auth.models import Permission

from accounts.models import User
from tests.accounts.visitors import (
    PASSWORD,
    browser_of,
    log_in,
    logged_in_as,
    make_user,
    page_of,
    text_of,
)

USERS = "/admin/accounts/user/"


def listed(client, query=""):
    return {name.text for name in page_of(client.get(USERS + query)).select(".field-username")}


def act(client, action, *users):
    sent = {"action": action, "_selected_action": [user.pk for user in users]}
    return client.post(USERS, sent, follow=True)


def add(client, name):
    sent = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return client.post(f"{USERS}add/", sent | {"usable_password": "true"})


def inactive():
    return {user.username for user in User.objects.filter(is_active=False)}


def test_the_admin_uses_the_sites_log_in_and_keeps_players_out(client, ann):
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/login/"
    assert browser_of(ann).get("/admin/", follow=True).status_code == 403


def test_users_are_listed_searched_and_filtered(admin_client, ann, bob):
    guest = User.create_guest()
    assert listed(admin_client) == {"admin", "ann", "bob", guest.username}
    assert listed(admin_client, "?q=BO") == {"bob"}
    assert listed(admin_client, "?is_guest__exact=1") == {guest.username}


def test_deactivating_logs_a_user_out_until_reactivated(admin_client, client, ann, bob):
    browser = browser_of(ann)
    assert "1 user changed." in text_of(act(admin_client, "deactivate", ann))
    assert (inactive(), logged_in_as(browser)) == ({"ann"}, "")
    act(admin_client, "reactivate", ann)
    log_in(client, "ann")
    assert logged_in_as(client) == "ann"


def test_an_administrator_cannot_deactivate_themselves(admin_client, admin_user, ann):
    assert "cannot deactivate yourself" in text_of(act(admin_client, "deactivate", admin_user, ann))
    assert inactive() == {"ann"}


def test_an_added_user_can_log_in(admin_client, client):
    assert admin_client.get(f"{USERS}add/").status_code == 200
    add(admin_client, "eve")
    log_in(client, "eve")
    assert logged_in_as(client) == "eve"


@pytest.mark.parametrize(("name", "why"), [("JOSÉ", "already exists"), ("a" * 31, "at most 30")])
def test_added_and_renamed_users_follow_the_rules_for_names(admin_client, ann, name, why):
    make_user("José")
    assert why in text_of(add(admin_client, name))
    assert why in text_of(admin_client.post(f"{USERS}{ann.pk}/change/", {"username": name}))


def test_a_renamed_user_logs_in_by_the_new_name(admin_client, client, ann):
    admin_client.post(f"{USERS}{ann.pk}/change/", {"username": "Annie", "is_active": "on"})
    log_in(client, "annie")
    assert logged_in_as(client) == "Annie"


def test_a_forgotten_password_is_set_anew(admin_client, client, ann):
    url = f"{USERS}{ann.pk}/password/"
    assert admin_client.get(url).status_code == 200
    admin_client.post(url, {"password1": "run the pack", "password2": "run the pack"})
    log_in(client, "ann", "run the pack")
    assert logged_in_as(client) == "ann"


def test_a_guest_can_be_deactivated_on_their_own_page(admin_client):
    guest = User.create_guest()
    admin_client.post(f"{USERS}{guest.pk}/change/", {})
    assert inactive() == {guest.username}


def test_users_cannot_be_deleted(admin_client, ann):
    assert admin_client.post(f"{USERS}{ann.pk}/delete/", {"post": "yes"}).status_code == 403


def test_a_moderator_cannot_touch_staff_or_promote_anyone(admin_user, ann):
    moderator = make_user("mod", is_staff=True)
    moderator.user_permissions.add(Permission.objects.get(codename="change_user"))
    client = browser_of(moderator)
    client.post(f"{USERS}{ann.pk}/change/", {"username": "ann", "is_superuser": "on"})
    act(client, "deactivate", admin_user)
    assert inactive() == {"ann"}
    assert User.objects.get(is_superuser=True) == admin_user
    assert client.get(f"{USERS}{admin_user.pk}/password/").status_code == 403
