"""An event of each format, through kills, no-shows and a withdrawal."""

import json
from collections import Counter

from tests.faults.entrants import Entrant, Seen, insist
from tests.faults.players import new_game, signed_up
from tests.services import wait_until

SHORT_GAMES = {"rules": "custom", "target": 7, "best_of": 1, "grace": 10}
PATIENCE = 240
"""Seconds for any one wait, which may span several long games on a busy machine."""


class Evening:
    """An event on a real server, with its organiser and those who have entered."""

    def __init__(self, server, **form):
        self.server, self.organiser, self.players = server, signed_up(server), []
        self.url = new_game(self.organiser, "events", name="Friday", **SHORT_GAMES, **form)

    def enter(self, size):
        party = [Entrant(self.server, self.url) for _ in range(size)]
        party[0].press("enter", **({"partner": party[1].name} if size == 2 else {}))
        for partner in party[1:]:
            partner.press("accept")
        self.players += party
        return party

    def press(self, button):
        answer = insist(self.organiser, self.url, {"do": button})
        assert answer.status == 302, answer.text

    def results(self):
        return json.loads(insist(self.organiser, f"{self.url}results.json").text)

    def matches(self, how):
        return [match for match in self.results()["matches"] if match["how"] == how]

    def wait_for(self, condition):
        wait_until(lambda: condition() or any(each.failure for each in self.players), PATIENCE)
        assert [each.failure for each in self.players if each.failure] == []

    def kill_when(self, condition):
        self.wait_for(condition)
        self.server.kill()
        self.server.start()

    def games_dealt(self):
        return len(set().union(*(player.dealt_at for player in self.players)))

    def games_seen(self):
        return len(set().union(*(list(player.seen) for player in self.players)))

    def finish(self):
        """Its results, once they are known to agree with what its players saw."""
        self.wait_for(lambda: self.results()["status"] == "over")
        for player in self.players:
            player.finish()
        results = self.results()
        assert all(match["how"] for match in results["matches"])
        assert len(self.matches("played")) == self.games_dealt() == self.games_seen()
        for player in self.players:
            assert Counter(games_of(player, results)) == Counter(player.seen.values())
        assert self.server.ask(TABLES_MADE_TWICE) == []
        assert self.server.errors() == ""
        return results


TABLES_MADE_TWICE = """
    SELECT tie_id FROM events_tietable GROUP BY tie_id, number HAVING count(*) > 1
    UNION SELECT t.id FROM allfours_table t WHERE t.reserved AND t.id NOT IN (
        SELECT m.table_id FROM allfours_match m JOIN events_tietable e ON e.match_id = m.id)
"""


def entries_of(player, results):
    return [entry["id"] for entry in results["entries"] if player.name in entry["players"]]


def matches_of(player, results):
    """Each match, and the player's side in it."""
    own = entries_of(player, results)
    matches = results["matches"]
    return [(each, side) for each in matches for side in (0, 1) if each["sides"][side] in own]


def games_of(player, results):
    return [
        Seen(match["winner"] == match["sides"][side], match["hang_jacks"][side])
        for match, side in matches_of(player, results)
        if match["how"] == "played"
    ]


def wins_of(player, results):
    own = matches_of(player, results)
    return sum(match["winner"] == match["sides"][side] for match, side in own if match["sides"][1])


def turn_up(*parties):
    for party in parties:
        for player in party:
            player.start()


def test_a_knockout_outlives_kills_a_pair_that_never_comes_and_one_that_withdraws(server):
    cup = Evening(server, format="knockout")
    *present, absent, leaving = [cup.enter(2) for _ in range(6)]
    cup.press("start")
    server.kill()
    server.start()
    leaving[0].press("withdraw", sure="playing")
    turn_up(*present, absent[:1])
    cup.kill_when(cup.games_dealt)
    cup.kill_when(cup.games_seen)
    cup.kill_when(lambda: cup.games_seen() >= 2)
    results = cup.finish()

    matches = results["matches"]
    assert [match["round"] for match in matches] == [1, 1, 1, 1, 2, 2, 3]
    for round_ in (1, 2):
        winners = [match["winner"] for match in matches if match["round"] == round_]
        assert winners == [s for m in matches if m["round"] == round_ + 1 for s in m["sides"]]
    for pair in (absent, leaving):
        last, side = matches_of(pair[0], results)[-1]
        assert last["how"] == "walkover"
        assert last["winner"] != last["sides"][side]
    assert len(cup.matches("played")) == len(present) - 1

    reached = {side: match["round"] for match in matches for side in match["sides"]}
    reached[matches[-1]["winner"]] += 1
    rounds = [reached[entry] for entry in results["standings"]]
    assert (len(rounds), rounds) == (6, sorted(rounds, reverse=True))


def test_a_group_and_its_final_outlive_kills_a_late_player_and_a_withdrawal(server):
    league = Evening(server, format="round_robin", players=2, go_through=2)
    *present, [late], [leaving] = [league.enter(1) for _ in range(5)]
    league.press("start")
    leaving.press("withdraw", sure="playing")
    turn_up(*present)
    league.kill_when(league.games_seen)
    league.kill_when(lambda: is_beaten_in_absence(late, leaving, league.results()))
    late.start()
    league.kill_when(lambda: sum(bool(m["how"]) for m in league.results()["matches"]) >= 10)
    results = league.finish()

    *group, final = results["matches"]
    assert len({frozenset(match["sides"]) for match in group}) == len(group) == 10
    assert wins_of(leaving, results) == 0
    assert len(league.matches("walkover")) >= 5
    assert final["how"] == "played"
    assert results["standings"][0] == final["winner"]
    assert set(results["standings"][:2]) == set(final["sides"])
    wins = Counter(match["winner"] for match in group)
    in_order = [wins[entry] for entry in results["standings"]]
    assert sorted(in_order[:2], reverse=True) + in_order[2:] == sorted(in_order, reverse=True)


def is_beaten_in_absence(late, leaving, results):
    [withdrawn] = entries_of(leaving, results)
    own = matches_of(late, results)
    return any(match["how"] and withdrawn not in match["sides"] for match, _ in own)


def test_a_lime_outlives_kills_someone_who_never_comes_and_a_pair_that_leaves(server):
    lime = Evening(server, format="lime")
    [absent], [let_down] = lime.enter(1), lime.enter(1)
    present = [lime.enter(size) for size in (2, 1, 1)]
    leaving = lime.enter(2)
    lime.press("start")
    turn_up([let_down], *present, leaving)
    lime.kill_when(lime.games_dealt)
    lime.kill_when(lambda: leaving[0].seen)
    for player in leaving:
        player.press("last_match")
    lime.kill_when(lambda: lime.matches("walkover"))
    turn_up(lime.enter(1))
    lime.wait_for(lambda: let_down.seen)
    lime.press("end")
    server.kill()
    server.start()
    results = lime.finish()

    assert [match["how"] for match, _ in matches_of(absent, results)] == ["walkover"]
    assert len(leaving[0].seen) <= 3
    tally = {row["player"]: row for row in results["tally"]}
    assert absent.name not in tally
    for player in lime.players[1:]:
        row = tally.get(player.name, Counter())
        assert row["won"] == wins_of(player, results)
        assert row["played"] - row["won"] == sum(not each.won for each in player.seen.values())
        assert row["hang_jacks"] == sum(each.hang_jacks for each in player.seen.values())
    wins = [row["won"] for row in results["tally"]]
    assert wins == sorted(wins, reverse=True)
