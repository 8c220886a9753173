"""The expert's networks with no search, in the simulation, where 20,000 games take a minute."""

from dataclasses import replace

import numpy as np

from games.ai.allfours.instinct import trained
from games.ai.allfours.simulation.deals import Deals
from games.ai.allfours.simulation.race import is_running
from games.ai.allfours.training.practice import shuffled_packs
from games.engine.allfours.rules import PRESETS
from tests.benchmarks import Figure

PAIRS = 10_000


def halves_won(instinct, rules, regular_partner=False, pairs=PAIRS):
    """The percentage won of each game and its mirror, against Regular."""
    rng, games = np.random.default_rng(1), np.arange(2 * pairs)
    # Seats count from each deal's eldest, so ours moves round the table.
    needs, seat = np.full((len(games), 2), rules.target), games // pairs
    while len(live := np.flatnonzero(is_running(needs))):
        deals = Deals.of(rules, needs[live], shuffled_packs(pairs, rng)[live % pairs])
        regulars = 0b1010 >> (seat[live] & 1) | regular_partner << (seat[live] ^ 2)
        after, was_played = instinct.deal_out(deals, instinct.calls(deals, regulars), regulars)
        needs[live] = np.where(was_played[:, None], after[:, ::-1], after)
        seat[live] = (seat[live] - was_played) % rules.players
    return 100 * (needs[games, seat & 1] == 0).reshape(2, pairs).mean(axis=0)


def measure():
    for preset, rules in PRESETS.items():
        for name, players, regular_partner in (
            ("networks against club", 4, False),
            ("networks and club against club", 4, True),
            ("networks against club, for two", 2, False),
        ):
            halves = halves_won(trained(players), replace(rules, players=players), regular_partner)
            margin = 1.96 * halves.std() / len(halves) ** 0.5
            yield Figure(f"{preset}: {name} (±{margin:.1f})", halves.mean(), "%")
