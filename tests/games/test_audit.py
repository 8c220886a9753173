from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.models import Game, Move
from tests.games.allfours.tables import played_out, started_table
from tests.games.klondike.dealt import easy_game, make_moves


@pytest.fixture
def game(ann):
    played_out(started_table([ann]), [ann])
    return make_moves(ann, easy_game(ann), "draw AS>F")


def faults(*arguments):
    told = StringIO()
    with pytest.raises(CommandError, match="1 of 2 games"):
        call_command("check_games", *arguments, stdout=told)
    return told.getvalue()


def test_sound_games_pass(game, capsys):
    call_command("check_games")
    assert capsys.readouterr().out == "All 2 games agree with their logs.\n"


@pytest.mark.parametrize("damage", [{"standard": 999}, {"columns": None}])
def test_a_wrong_snapshot_is_named_and_can_be_repaired(game, damage):
    Game.objects.filter(pk=game.pk).update(snapshot=game.snapshot | damage)
    assert faults() == f"klondike {game.public_id}: its snapshot differs from its log\n"
    call_command("check_games", "--repair", stdout=StringIO())
    assert Game.objects.get(pk=game.pk).snapshot == game.snapshot


def test_a_log_with_a_gap_is_never_used_for_a_repair(game):
    Move.objects.filter(game=game, number=1).delete()
    assert "has 1 entries, and should have 2" in faults("--repair")
    assert Game.objects.get(pk=game.pk).snapshot == game.snapshot


def test_a_log_that_breaks_the_rules_is_named_without_its_cards(game):
    Move.objects.filter(game=game, number=2).update(text="KS>F")
    assert faults().endswith("its log cannot be played (IllegalMove)\n")
