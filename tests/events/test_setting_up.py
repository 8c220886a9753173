import pytest

from accounts.models import User
from games.events.models import Event

pytestmark = pytest.mark.django_db


def test_from_the_form_to_the_draw(client):
    ann, *players = [User.objects.create(username=name) for name in "ann b c d e".split()]
    client.force_login(ann)
    assert client.get("/events/new/").status_code == 200
    address = client.post("/events/new/", {"name": "Cup", "format": "knockout"}).url
    for first, second in (players[:2], players[2:]):
        client.force_login(first)
        client.post(address, {"do": "enter", "partner": second.username.upper()})
        client.force_login(second)
        assert 'value="accept"' in client.get(address).text
        client.post(address, {"do": "accept"})
    client.force_login(ann)
    client.post(address, {"do": "start"})
    assert Event.objects.get().ties.count() == 1
