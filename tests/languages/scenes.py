"""Every kind of page, in the states that have words of their own.

To cover a new feature, add a function marked `@scene`. It is given a `Tour` of an empty site, sets
something up, and calls `see` for each page or form, or `explore` to follow the links too.
"""

from datetime import timedelta

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.test import RequestFactory
from django.utils import timezone

from accounts import friends, mail, sanctions, site
from accounts.models import Sanction, SiteDetails, User
from games.allfours.table import invitations
from games.allfours.talk import chat
from games.clubs.membership import founding
from games.clubs.play import tables as club_tables
from games.engine.cards import write_cards
from games.events.actions import challenges as fixtures
from games.klondike.contests import challenges, daily
from games.klondike.models import Daily
from games.klondike.play import moving
from tests.accounts.visitors import PASSWORD
from tests.events import making
from tests.games.allfours import tables
from tests.games.klondike import dealt
from tests.games.klondike.races import racers
from tests.games.leaderboard import results

SCENES = []
WORDS = "λόγια"


def scene(function):
    SCENES.append(function)
    return function


@scene
def a_visitor(tour):
    tour.explore(None, "/", "/accounts/inactive/", "/no-such-page/", "/allfours/fair/")
    tour.see(None, "/accounts/signup/", username="", password1=PASSWORD, password2="2")
    tour.see(None, "/accounts/login/", login=WORDS, password="1")
    tour.see(None, "/accounts/password/reset/", email="nobody@example.com")
    tour.see(None, "/klondike/daily/play/", rules="relaxed-1", ask="on")
    site.remember(SiteDetails(is_open=False, contact="owner@example.com", announcement=WORDS))
    tour.see(None, "/accounts/signup/")
    tour.see(None, "/privacy/")


@scene
def an_account(tour):
    ann, bob, cal, dee = tour.players
    for one, other in ((ann, bob), (bob, ann), (cal, ann)):
        friends.befriend(one, other)
    friends.block(ann, dee)
    sanctions.impose(tour.owner, ann, Sanction.Kind.MUTE, WORDS, timedelta(days=1))
    address = EmailAddress.objects.create(user=ann, email="ann@example.com", primary=True)
    tour.explore(ann, "/", "/friends/", "/accounts/reauthenticate/", within="/accounts/")
    tour.see(ann, "/friends/", add=dee.username)
    tour.see(ann, "/friends/", add="Ωχ")
    tour.see(ann, f"/accounts/confirm-email/{EmailConfirmationHMAC(address).key}/")
    tour.see(None, mail.reset_link(RequestFactory().get("/"), bob))
    tour.see(None, "/accounts/password/reset/key/done/")
    tour.see(cal, "/accounts/delete/", password=PASSWORD)
    for _ in range(6):  # One too many.
        tour.see(bob, "/accounts/password/reset/", email="nobody@example.com")
    tour.see(dee, "/")
    sanctions.impose(tour.owner, dee, Sanction.Kind.BAN, WORDS)
    tour.see(dee, "/")


@scene
def an_expired_form(tour):
    ann = tour.players[0]
    tour.browser(ann).handler.enforce_csrf_checks = True
    tour.browser(ann).defaults |= {"HTTP_ORIGIN": "http://testserver"}
    tour.see(ann, "/klondike/new/", rules="relaxed-1", csrfmiddlewaretoken="a" * 32)


@scene
def klondike(tour):
    ann, bob, *_ = tour.players
    game = dealt.easy_game(ann)
    url = game.get_absolute_url()
    tour.explore(ann, url, "/klondike/", "/unfinished/", within="/klondike/")
    tour.see(ann, url, version=0, move="AS>3")
    tour.see(ann, url, version=0, move="draw")
    tour.see(ann, url, version=1, move="undo", ask="on")
    tour.see(ann, f"{url}advice/", ask="hint")
    tour.see(ann, "/klondike/new/", rules="relaxed-1", deal="random", ask="on")
    tour.see(ann, "/klondike/import/", text="")
    won = dealt.won_game(bob).get_absolute_url()
    tour.see(bob, won)
    tour.see(bob, f"{won}review/?at=1")
    tour.see(ann, tour.see(bob, f"{won}challenge/", send="on").wsgi_request.path)
    lost = dealt.make_moves(ann, dealt.game_at(ann, dealt.endgame()), "draw draw")
    moving.give_up(ann, lost)
    tour.see(ann, lost.get_absolute_url())
    tour.see(ann, f"{lost.get_absolute_url()}review/")


@scene
def home_dailies_and_challenges(tour):
    ann, bob, cal, dee = tour.players
    friends.befriend(ann, bob)
    friends.befriend(bob, ann)
    tables.waiting_table(bob, public=True)
    tour.see(ann, "/klondike/challenges/")
    challenge = challenges.issue(ann, dealt.won_game(ann))
    dealt.make_moves(bob, challenges.accept(bob, challenge), "AS>F", auto_play=True)
    moving.give_up(cal, challenges.accept(cal, challenge))
    challenges.accept(dee, challenge)
    for days, pack in enumerate((dealt.EASY_PACK, dealt.EASY_PACK[::-1])):
        day = daily.today() - timedelta(days=days)
        Daily.objects.create(day=day, preset="relaxed-1", pack=write_cards(pack))
    daily.play(ann, day, "relaxed-1")
    moving.give_up(bob, daily.play(bob, daily.today(), "relaxed-1"))
    won = dealt.make_moves(ann, daily.play(ann, daily.today(), "relaxed-1"), "AS>F", auto_play=True)
    tour.see(ann, won.get_absolute_url())
    for each in (dealt.easy_game(ann), tables.started_table([ann, cal])):
        tour.see(ann, f"{each.get_absolute_url()}dismiss/", next="/")
    pages = ["/", "/unfinished/", "/klondike/daily/", "/klondike/challenges/"]
    for viewer in (ann, bob, dee):
        for page in (*pages, challenge.get_absolute_url()):
            tour.see(viewer, page)


@scene
def races(tour):
    ann, bob, cal, dee = tour.players
    for one, other in ((ann, bob), (bob, ann)):
        friends.befriend(one, other)
    url = tour.see(ann, "/klondike/races/new/", rules="relaxed-1").wsgi_request.path
    tour.see(ann, url, do="start")
    tour.see(ann, url, invite=bob.username)
    for viewer, page in ((bob, "/klondike/races/"), (ann, "/klondike/"), (bob, url)):
        tour.see(viewer, page)
    tour.see(bob, url, do="join")
    tour.see(ann, url, do="start")
    race = racers.running(ann, bob)
    first, second = racers.games_in(race)
    tour.see(ann, first.get_absolute_url())
    racers.win(ann, first)
    for viewer in (ann, bob, None):
        tour.see(viewer, race.get_absolute_url())
    tour.see(ann, first.get_absolute_url())
    moving.give_up(bob, second)
    for page in (race.get_absolute_url(), second.get_absolute_url(), "/history/"):
        tour.see(bob, page)
    tour.see(bob, f"{first.get_absolute_url()}review/")
    tour.see(cal, tour.see(cal, "/klondike/races/now/", send="on").wsgi_request.path, do="computer")
    tour.see(dee, "/leaderboard/klondike/races/")


@scene
def all_fours(tour):
    ann, bob, *_ = four = tour.players
    friends.befriend(ann, bob)
    friends.befriend(bob, ann)
    waiting = tables.waiting_table(ann, public=True)
    invitations.invite(ann, tables.reread(waiting), bob)
    chat.say(bob, waiting, WORDS)
    for page in ("", "options/", "invite/", "chat/"):
        tour.see(ann, waiting.get_absolute_url() + page)
    for page in ("", "sit/2/", "sit/0/login/"):
        tour.see(None, waiting.get_absolute_url() + page)
    tour.see(bob, "/allfours/")
    table = tables.started_table(four, public=True)
    for viewer in (ann, None):
        tour.see(viewer, "/allfours/")
        tour.see(viewer, table.get_absolute_url())
    tour.see(ann, table.get_absolute_url(), version=table.game.version, move="stand")
    tables.won_by(0, table)
    tour.see(ann, table.get_absolute_url())
    tour.see(None, table.match.get_absolute_url())


@scene
def all_fours_for_two(tour):
    ann, bob, *_ = tour.players
    tour.see(ann, tables.waiting_table(ann, {"players": 2}).get_absolute_url())
    table = tables.table_for_two([ann, bob])
    for page in ("/allfours/?players=2", table.get_absolute_url()):
        tour.see(ann, page)
    tables.won_by(0, table)
    for page in (table.get_absolute_url(), "/leaderboard/allfours/?players=2", "/statistics/"):
        tour.see(ann, page)


@scene
def practice(tour):
    ann = tour.players[0]
    table = tables.started_table([ann], {"target": 7})
    tour.see(ann, f"{table.get_absolute_url()}seats/", do="hint")
    tour.see(ann, "/allfours/learn/", send="on")
    table = tables.played_out(tables.started_table([ann], {"target": 7}), [ann])
    tour.see(ann, table.get_absolute_url())
    for at in (0, 6, 999):
        tour.see(ann, f"{table.game.get_absolute_url()}?at={at}")


@scene
def standings(tour):
    ann, bob, cal, dee = tour.players
    for won in (True, False):
        results.klondike(ann, won)
        results.daily(ann if won else bob, won=won)
        results.all_fours([ann, bob], [cal, dee])
    results.all_fours([ann, bob], [None, None], unranked="bots", against_experts=True)
    tour.explore(ann, "/leaderboard/", within="/leaderboard/")
    tour.see(bob, f"/players/{ann.username}/")
    tour.see(ann, "/history/")


@scene
def statistics_and_achievements(tour):
    ann, bob, *_ = tour.players
    for moves in (300, 200):
        results.klondike(ann, moves=moves)
    results.klondike(ann, won=False, preset="", unranked="own-rules")
    for player in (ann, bob):
        tour.see(player, dealt.won_game(player).get_absolute_url())
    tour.explore(ann, "/statistics/", within="/statistics/")
    tour.see(ann, "/achievements/")


@scene
def clubs(tour):
    ann, bob, cal, dee = tour.players
    url = tour.see(ann, "/clubs/new/", name="Ωμάδα", joining="request").wsgi_request.path
    tour.see(ann, "/clubs/new/", name="")
    for asker in (bob, cal):
        tour.see(asker, url, do="join")
    tour.see(ann, f"{url}members/", do="approve", player=bob.username)
    tour.see(ann, f"{url}invite/", do="invite", player=dee.username)
    tour.see(ann, url, do="announce", text=WORDS)
    for viewer, page in ((ann, "edit/"), (bob, "announcements/"), (bob, "report/"), (None, "")):
        tour.see(viewer, url + page)
    tour.see(bob, f"{url}report/", reason=WORDS)
    tour.see(tour.owner, f"/admin/accounts/report/{ann.reports.get().pk}/change/")
    tour.see(dee, "/clubs/")
    tour.see(ann, url, do="close")


@scene
def organising_an_event(tour):
    ann, bob, cal, dee = tour.players
    tour.see(ann, "/clubs/new/", name="Ωμάδα")
    tour.see(ann, "/events/new/", name="", format="lime", is_weekly="on")
    soon = f"{timezone.now() + timedelta(minutes=20):%Y-%m-%dT%H:%M}"
    made = tour.see(ann, "/events/new/", name="Ωκύπελλο", format="knockout", starts_at=soon)
    url, event = made.wsgi_request.path, made.context["event"]
    tour.see(ann, url, do="enter", partner=bob.username)
    tour.see(ann, url, do="add", player=f"{cal} {dee}", reason=WORDS)
    tour.explore(ann, f"{url}organise/", within=f"{url}(organise|edit)/")
    tour.see(bob, url)
    tour.see(bob, url, do="accept")
    for question in ("withdraw", "cancel"):
        tour.see(ann, url, do=question)
    tour.see(ann, url, do="start")
    tie = making.settle(event).ties.get()
    table_url = making.table_of(tie).get_absolute_url()
    for address in (table_url, f"{url}next/", "/allfours/summons/"):
        tour.see(bob, address)
    tour.explore(ann, f"{url}organise/matches/", within=f"{url}organise/")
    tour.see(ann, url, do="award", tie=tie.pk, entry=tie.home_id)
    tour.see(ann, f"{url}organise/matches/{tie.pk}/")
    making.settle(event)
    tour.see(bob, table_url)


@scene
def following_an_event(tour):
    ann, bob, cal, dee = tour.players
    for format_ in ("knockout", "round_robin"):
        event = making.make_event(0, format_, players=2, by=dee, name=WORDS, go_through=1)
        url = event.get_absolute_url()
        for player in (ann, bob, cal):
            making.enter(event, [player])
        tour.see(None, f"{url}hall/")
        making.start(event)
        for page in (url, f"{url}hall/", "/events/"):
            tour.see(ann, page)
        while event.status != "over":
            tie = making.open_ties(event)[0]
            tour.see(dee, url, do="award", tie=tie.pk, entry=tie.home_id)
            making.settle(event)
        for page in (url, f"{url}hall/", f"{url}results/", "/events/"):
            tour.see(ann, page)
    tour.see(None, f"/players/{ann.username}/")
    tour.see(tour.owner, f"/admin/events/event/{event.pk}/change/")


@scene
def a_lime(tour):
    ann, bob, cal, dee = tour.players
    times = {"starts_at": timezone.now(), "ends_at": timezone.now() + timedelta(hours=1)}
    event = making.make_event(0, "lime", by=ann, name=WORDS, is_weekly=True, **times)
    url = making.settle(event).get_absolute_url()
    tour.see(ann, url, do="enter", partner=bob.username)
    tour.see(bob, url)
    tour.see(bob, url, do="accept")
    for button in ("enter", "sit_out", "play_on"):
        tour.see(cal, url, do=button)
    tour.see(None, f"{url}hall/")
    tour.see(dee, url, do="enter")
    tie = making.settle(event).ties.get()
    tour.see(dee, url, do="last_match")
    tour.see(ann, url, do="end")
    tour.see(ann, url, do="award", tie=tie.pk, entry=tie.home_id)
    making.settle(event)
    for page in (url, f"{url}hall/", f"{url}results/"):
        tour.see(ann, page)


@scene
def administration(tour):
    ann, bob, *_ = four = tour.players
    table = tables.started_table(four, rated=False)
    chat.say(bob, table, WORDS)
    chat.report(ann, table.chat.get())
    dealt.won_game(bob)
    tour.see(tour.owner, f"/admin/accounts/user/{bob.pk}/do/mute/", reason=WORDS, hours=24)
    sanctions.rename(tour.owner, bob, "Ωνεο", WORDS)
    # Not `/admin/auth/`, which is all Django's.
    tour.explore(tour.owner, "/admin/", within="/admin/(?!auth/|r/)")


@scene
def playing_at_a_club(tour):
    ann, bob, cal, dee = players = [User.objects.create(username=f"Ωπ{n}") for n in "αβγδ"]
    home, away = founding.found(ann, "Ωμάδα"), founding.found(bob, "Ωσύλλογος")
    home.members.create(user=cal)
    url = home.get_absolute_url()
    table = club_tables.open_table(ann, home, club_tables.house_choices(home), members_only=True)
    tour.see(dee, table.get_absolute_url())
    for page in ("", "activity/", "house-rules/", "standings/"):
        tour.see(ann, url + page)
    tour.see(ann, f"/events/challenge/{home.public_id}/")
    form = f"/events/challenge/{home.public_id}/{away.public_id}/"
    tour.see(ann, form, team_tables="1", time_zone="UTC")
    terms = fixtures.Terms(2, timezone.now() + timedelta(days=1), games=1)
    offer = fixtures.challenge(ann, home, away, terms)
    tour.see(ann, url)
    tour.see(bob, away.get_absolute_url())
    event = fixtures.accept(bob, offer)
    team = event.entries.first()
    tour.see(cal, event.get_absolute_url(), do="team_join", entry=team.pk)
    for player in players:
        tour.see(player, f"{event.get_absolute_url()}teams/1/")
