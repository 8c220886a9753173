"""Using the admin site."""

from django.contrib.auth.models import Group

from accounts.admin.acts import address_of
from tests.accounts.visitors import make_user, page_of


def make_moderator(name="mo"):
    user = make_user(name, is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    return user


def act_url(row, name):
    return address_of(row).replace("change/", f"do/{name}/")


def act(client, row, name, /, reason="A good reason", **more):
    return client.post(act_url(row, name), {"reason": reason, **more}, follow=True)


def buttons(client, row):
    return [link.text for link in page_of(client.get(address_of(row))).select(".acts a")]


def column(client, url, name):
    return [cell.text for cell in page_of(client.get(url)).select(f"#result_list .field-{name}")]
