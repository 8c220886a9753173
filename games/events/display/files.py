"""An event's results, for programs."""

from games.engine.fields import Json
from games.events.display import roster
from games.events.models import Event, Stage


def results(event: Event) -> Json:
    sides = roster.read(event)
    number = {pk: side.number for pk, side in sides.items()}
    placed = sorted((side for side in sides.values() if side.place), key=lambda s: s.place or 0)
    ties = sorted(event.ties.all(), key=lambda tie: tie.stage != Stage.GROUP)
    return {
        "status": event.status,
        "entries": [{"id": side.number, "players": side.player_names} for side in sides.values()],
        "matches": [
            {
                "round": tie.round,
                "sides": [number.get(tie.home_id or 0), number.get(tie.away_id or 0)],
                "bullseyes": [tie.home_bullseyes, tie.away_bullseyes],
                "hang_jacks": [tie.home_hang_jacks, tie.away_hang_jacks],
                "winner": number.get(tie.winner_id or 0),
                "how": tie.how or None,
            }
            for tie in ties
        ],
        "standings": [side.number for side in placed],
    }
