from games.events.models import Event


def test_an_event_has_a_page_and_results(client, db):
    event = Event.objects.create(name="Cup", format="knockout", table_choices={})
    assert b"Cup" in client.get(event.get_absolute_url()).content
    assert client.get(f"{event.get_absolute_url()}results.json").json()["status"] == "entering"
    assert client.get("/events/").status_code == 200
