from datetime import timedelta
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.models import User
from cardsite.ops.samples import klondike, season
from cardsite.ops.samples.club import add_club
from games import store
from games.ai.allfours import bots
from games.ai.klondike.grading import Grade
from games.allfours.play.referee import REFEREE as ALL_FOURS
from games.clubs.models import Club
from games.events.models import Deadline
from games.klondike.play.referee import REFEREE as KLONDIKE
from games.models import Game, Kind
from tests.accounts.visitors import text_of
from tests.games.klondike.dealt import EASY_PACK
from tests.games.leaderboard.results import RATING, assert_a_rebuild_changes_nothing, names


def test_sample_players_are_labelled_and_their_games_were_really_played(
    client, transactional_db, monkeypatch
):
    choose = bots.choose
    monkeypatch.setattr(bots, "choose", lambda sight, level: choose(sight, bots.Level.BEGINNER))
    monkeypatch.setattr(klondike, "grade_deal", lambda *_: Grade.MEDIUM)
    monkeypatch.setattr(klondike, "shuffled_pack", lambda: EASY_PACK)
    monkeypatch.setattr(klondike, "Random", lambda: Random(0))
    monkeypatch.setattr(season, "_chance", Random(0))
    monkeypatch.setattr(season, "ONE_IN_SO_MANY_MEETS_EXPERTS", 4)
    monkeypatch.setattr("cardsite.server.assets.collect_if_changed", lambda: None)
    call_command("add_samples", players=4, rounds=1, stdout=StringIO())

    everyone = ["sample-01", "sample-02", "sample-03", "sample-04"]
    assert sorted(names(RATING)) == sorted(names("/leaderboard/klondike/daily/")) == everyone
    assert sorted(names(f"{RATING}?players=2")) == everyone
    assert names(f"{RATING}experts/") == ["sample-04"]
    assert "This is a sample player." in text_of(client.get("/players/sample-01/"))
    assert not any(user.has_usable_password() for user in User.objects.all())
    assert Game.objects.count() == 4 + 1 + 2 + 12 + 1 + 3 + 2
    club = add_club()
    assert Club.objects.get() == club
    assert (club.members.count(), club.announcements.count()) == (4, 1)
    assert [(e.status, e.outcome) for e in club.events.order_by("pk")] == [
        ("over", "finished"),
        ("playing", ""),
    ]
    assert not Deadline.objects.filter(due_at__lt=timezone.now() + timedelta(days=20)).exists()
    assert sum(club.standings.filter(span="all").values_list("bullseyes", flat=True)) == 5
    for game in Game.objects.all():
        referee = KLONDIKE if game.kind == Kind.KLONDIKE else ALL_FOURS
        assert game.is_over
        assert referee.dump(store.replay_log(referee, game)) == referee.dump(referee.load(game))
    assert_a_rebuild_changes_nothing()


def test_samples_are_not_mixed_with_real_players_unasked(transactional_db):
    User.objects.create_user("ann")
    with pytest.raises(CommandError, match="real players"):
        call_command("add_samples")
    with pytest.raises(CommandError, match="at least 4 players"):
        call_command("add_samples", players=3, anyway=True)
    assert User.objects.count() == 1
