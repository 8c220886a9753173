"""A race from the end of its countdown to its places. The clock and the endings drive it."""

from contextlib import suppress

from django.utils import timezone

from accounts.current_player import hold_guests
from games import seals, store
from games.endings import Ending
from games.klondike.models import Race, Racer
from games.klondike.play import moving
from games.klondike.play.lanes import Lane
from games.klondike.play.referee import REFEREE, ran_out_of_time
from games.klondike.races import lobby, news, places
from games.klondike.races.referee import GO, RACE_REFEREE, finishing
from games.models import Category, Game, Seat, Unranked


def take_due_step(due: Game) -> None:
    race = Race.objects.select_related("contest").get(contest=due)
    catch_up(race)


def catch_up(race: Race) -> None:
    """Do what is due. A page calls this too, so that nobody waits on a late clock."""
    contest = race.contest
    if contest is None or contest.due_at is None or contest.due_at > timezone.now():
        return
    with suppress(store.Stale):
        if race.started_at is None:
            _deal(race, contest)
        else:
            _call_time(race)
    race.read_again()


def hear_of(ending: Ending) -> None:
    if racer := Racer.objects.filter(game=ending.pk, ending="").first():
        _note_endings(racer.race)


def _deal(race: Race, contest: Game) -> None:
    """Every game starts at one moment, however late that is."""
    with store.writing():
        hold_guests([racer.user_id for racer in race.field if racer.user_id])
        store.play(RACE_REFEREE, contest, 0, GO)
        race.read_again()
        news.changed(race, started_at=timezone.now())
        for number, racer in enumerate(race.field):
            lane = Lane(race.public_id, number, race.minutes, racer.is_computer)
            game = Game(
                rules=contest.rules,
                preset=contest.preset,
                opening={"pack": contest.opening["pack"], "lane": list(lane)},
                unranked=Unranked.RACE,
                category=Category.RACE,
                seal_id=contest.seal_id,
                started_at=race.started_at or timezone.now(),
            )
            bot = lobby.COMPUTER if racer.is_computer else ""
            racer.game = store.add(
                store.set_up(REFEREE, game), [Seat(number=0, user=racer.user, bot=bot)]
            )
            racer.save(update_fields=["game"])
    # An ending holds its players, who must not be waited for while the race is locked.
    race.read_again()
    for racer in race.field:
        if racer.game and not (racer.is_computer or (racer.user and racer.user.is_active)):
            moving.resign(racer.game)


def _call_time(race: Race) -> None:
    for racer in race.field:
        if racer.game and not racer.game.is_over:
            moving.run_out_of_time(racer.game)
    _note_endings(race)


def _note_endings(race: Race) -> None:
    """A race's games are noted one at a time, so just one of them finds that it was the last."""
    racers = Racer.objects.filter(race=race).values_list("user", flat=True)
    with store.ending_for(racers), store.one_at_a_time(f"ending of race {race.pk}"):
        race.read_again()
        for racer in race.field:
            if not racer.ending and (racer.game is None or racer.game.is_over):
                racer.ending = _ending_of(racer.game)
                racer.climb = places.climb_of(racer.game) if racer.game else []
                racer.save(update_fields=["ending", "climb"])
        contest = race.contest
        if contest and not contest.is_over and all(racer.ending for racer in race.field):
            finishes = places.finishes([racer.climb for racer in race.field])
            store.play(RACE_REFEREE, contest, contest.version, finishing(finishes))
            if contest.seal:
                seals.lift(contest.seal)
        news.changed(race)


def _ending_of(game: Game | None) -> Racer.Ending:
    if game and REFEREE.load(game).is_won:
        return Racer.Ending.FINISHED
    return Racer.Ending.OUT_OF_TIME if game and ran_out_of_time(game) else Racer.Ending.GAVE_UP
