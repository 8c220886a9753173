"""Clubs to test with, and their buttons."""

from accounts.models import User
from games.clubs.membership import founding
from games.clubs.models import Joining
from tests.accounts.visitors import browser_of


def club_of(owner, *members, joining=Joining.OPEN, name="Belmont", description="On Fridays"):
    club = founding.found(owner, name, description, joining)
    for member in members:
        club.members.create(user=member)
    return club


def press(user, club, button, on="", **fields):
    sent = {name: getattr(value, "username", value) for name, value in fields.items()}
    return browser_of(user).post(club.get_absolute_url() + on, {"do": button, **sent})


def see(user, club, page=""):
    return browser_of(user).get(club.get_absolute_url() + page)


def roles_in(club):
    return dict(club.members.values_list("user__username", "role"))


def crowd_into(club, count):
    users = User.objects.bulk_create(User(username=f"p{number:02}") for number in range(count))
    for user in users:
        club.members.create(user=user)
