"""Train the expert's networks against Regular and themselves, on one core."""

import argparse
import time
from pathlib import Path

import numpy as np

from games.ai.allfours.instinct import WEIGHTS, WEIGHTS_FOR, Instinct
from games.ai.allfours.training.course import novice, train
from games.engine.allfours.rules import PLAYERS

ROUNDS = 500


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m " + __package__, description=__doc__)
    parser.add_argument(
        "--players", type=int, choices=PLAYERS, default=4, help="default: %(default)s"
    )
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="default: %(default)s")
    parser.add_argument(
        "--packs", type=int, default=1200, help="hands to value each score (default: %(default)s)"
    )
    parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    parser.add_argument("--out", type=Path, help="default: the expert's weights")
    options = parser.parse_args()
    options.out = options.out or WEIGHTS_FOR[options.players]
    if min(options.rounds, options.packs) < 1 or options.seed < 0:
        parser.error("rounds and packs must be 1 or more, and the seed 0 or more")
    if not options.out.parent.is_dir():
        parser.error(f"there is no folder {options.out.parent}")

    rng = np.random.default_rng(options.seed)
    # Most of what four players have learnt holds for two, who so need far fewer rounds.
    instinct = novice(rng) if options.players == 4 else Instinct.load(WEIGHTS)
    for number in train(instinct, options.rounds, options.packs, rng, options.players):
        if number % 50 == 0:
            print(f"round {number} of {options.rounds}: {time.process_time():.0f} s", flush=True)
            instinct.save(options.out)
    instinct.save(options.out)
    print(f"Wrote {options.out}")


if __name__ == "__main__":
    main()
