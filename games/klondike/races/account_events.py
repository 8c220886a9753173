"""What becomes of someone's races when they log in, are barred or deleted, or export their data."""

from contextlib import suppress

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts import steps
from accounts.models import User
from accounts.refusals import Refused
from games import player_data, store
from games.engine.fields import Json
from games.klondike.models import Race, RaceInvitation, Racer
from games.klondike.play import moving
from games.klondike.races import lobby, news
from games.klondike.races.referee import RACE_REFEREE
from games.models import Game

_AT_A_TIME = 5


def hand_over(guest_id: int, account_id: int) -> None:
    """If both were waiting in one race, the account keeps only its own place."""
    races = list(Race.objects.filter(racers__user=guest_id))
    entries = Racer.objects.filter(user=guest_id)
    entries.filter(race__in=lobby.waiting_races().filter(racers__user=account_id)).delete()
    entries.update(user=account_id)
    RaceInvitation.objects.filter(sender=guest_id).update(sender=account_id)
    for race in races:
        news.changed(race)


def withdraw(user_id: int) -> None:
    """They leave a race that has not started, and give up one that has, keeping their cards."""
    player = User.objects.filter(pk=user_id).first()
    for race in lobby.waiting_races().filter(racers__user=user_id):
        with suppress(Refused):  # It has just started, and will find that they are gone.
            lobby.leave(player, race)
    for racer in Racer.objects.filter(user=user_id, ending="").select_related("game"):
        if racer.game and racer.game.has_known_rules:
            moving.resign(racer.game)


def erase(user_id: int) -> None:
    """A race with another person in it stays, without the name."""
    others = Racer.objects.filter(race=OuterRef("pk"), is_computer=False).exclude(user=user_id)
    alone = Race.objects.filter(~Exists(others), racers__user=user_id)
    steps.through(alone, _erase_games_of, _AT_A_TIME, store.writing)
    player_data.disown(Racer.objects.filter(user=user_id))


def _erase_games_of(races: QuerySet[Race]) -> None:
    """All together, since the race goes with its contest and nothing else leads to the rest."""
    played = Racer.objects.filter(race__in=races).values("game")
    games = Q(pk__in=races.values("contest")) | Q(pk__in=played)
    Game.objects.filter(games, challenge__answers=None).only("pk").delete()


def record_of(contest: Game) -> Json:
    """Each racer's own game has the cards and the moves."""
    race = Race.objects.get(contest=contest)
    finishes = RACE_REFEREE.load(contest).finishes
    return {
        "game": contest.kind,
        "rules": race.preset,
        "minutes": race.minutes,
        "racers": [
            {
                "game": racer.game and racer.game.public_id,
                "place": finish.place,
                "cards_home": finish.home,
                "seconds": finish.seconds,
                "ending": racer.ending,
            }
            for racer, finish in zip(race.field, finishes, strict=True)
        ],
    }
