from games.clubs.models import Club, Role


def test_a_name_is_enough_and_others_press_join(client, ann, bob):
    client.force_login(ann)
    page = client.post("/clubs/new/", {"name": "Belmont"}, follow=True)
    club = Club.objects.get()
    assert page.redirect_chain == [(f"/clubs/{club.public_id}/", 302)]
    client.force_login(bob)
    assert 'name="do" value="join"' in client.get(club.get_absolute_url()).text
    client.post(club.get_absolute_url(), {"do": "join"})
    assert (club.role_of(ann.pk), club.role_of(bob.pk)) == (Role.OWNER, Role.MEMBER)
    assert client.post(f"{club.get_absolute_url()}report/", follow=True).status_code == 200
    assert ann.reports.get().about == club
