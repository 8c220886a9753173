"""A knockout, alone or after groups. Every tie is made at the draw, and winners move up."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Q, QuerySet

from games.engine.competitions import knockout
from games.engine.competitions.knockout import Slot
from games.events.models import Entry, Event, Stage, Tie
from games.events.running.formats import field, round_dates
from games.events.running.results import fill_in, result_of, sides_of, unplayed_result, with_sides


def start(event: Event) -> None:
    draw(event, field.gather(event))


def draw(event: Event, seeds: Sequence[Entry], rounds_before: int = 0) -> None:
    entries: dict[int | None, Entry] = {entry.number: entry for entry in seeds}
    ties = []
    for slot, pairing in knockout.bracket([entry.number for entry in seeds], {}).items():
        tie = Tie(event=event, stage=Stage.KNOCKOUT, round=slot.round, number=slot.number)
        tie.home, tie.away = map(entries.get, pairing.sides)
        tie.not_before = round_dates.date_of_round(event, rounds_before + slot.round)
        if pairing.result:
            fill_in(tie, pairing.result)
        ties.append(tie)
    Tie.objects.bulk_create(ties)


def arrange(event: Event) -> bool:
    return False


def follow(event: Event, tie: Tie) -> None:
    """Move the winner up, and on through any round that cannot be played."""
    slot, side = knockout.next_slot(Slot(tie.round, tie.number))
    other_feeder = Q(round=tie.round, number=tie.number ^ 1)
    both = with_sides(ties_of(event)).filter(other_feeder | Q(**slot._asdict()))
    if not both:
        return
    other, above = both
    setattr(above, ("home", "away")[side], tie.winner)
    if other.how and (result := unplayed_result(above)):
        fill_in(above, result)
    above.save()
    if above.how:
        follow(event, above)


def dependants(event: Event, tie: Tie) -> list[Tie]:
    """The tie that this one's winner went on to, and so on for as long as they are decided."""
    slot, _side = knockout.next_slot(Slot(tie.round, tie.number))
    above = ties_of(event).filter(**slot._asdict()).first()
    return [above, *dependants(event, above)] if tie.how and above else []


def places(event: Event) -> dict[int, int]:
    ties = list(with_sides(ties_of(event)))
    results = {Slot(tie.round, tie.number): result for tie in ties if (result := result_of(tie))}
    return dict(knockout.places(seeds_in(ties), results)) if ties else {}


def seeds_in(ties: Sequence[Tie]) -> list[int]:
    """The numbers of a bracket's entries, the top seed first, read from its first round."""
    drawn = [side for tie in ties if tie.round == 1 for side in sides_of(tie) if side]
    lines = knockout.first_round(range(len(drawn)))
    ranks = [rank for sides in lines for rank in sides if rank is not None]
    return [entry for _rank, entry in sorted(zip(ranks, drawn, strict=True))]


def next_look(event: Event) -> datetime | None:
    return None


def ties_of(event: Event) -> QuerySet[Tie]:
    return event.ties.filter(stage=Stage.KNOCKOUT)
