import numpy as np
import pytest

from games.ai.allfours.instinct import Instinct, trained
from games.ai.allfours.network import Decisions, Network, favourites
from games.ai.allfours.training import course
from games.ai.allfours.training.learner import Learner, Lesson, attention, gradient, untrained
from games.engine.allfours.rules import PLAYERS


def bigger_is_better(rng):
    """Fifty decisions of three options, each of which gains its own first feature."""
    decisions = Decisions(rng.random((50, 4)), rng.random((150, 2)), np.arange(50).repeat(3))
    return Lesson(decisions, decisions.options[:, 0])


def spread_of_errors(network, lesson, shares):
    """Half the variance of the errors within a decision, with the options weighed by `shares`."""
    owners, errors = lesson.decisions.owners, lesson.gains - network.scores(lesson.decisions)
    errors -= np.bincount(owners, shares * errors)[owners]
    return shares @ errors**2 / 2 / len(lesson.decisions.situations)


def mean_gain(network, lesson):
    scores = network.scores(lesson.decisions)
    return lesson.gains[favourites(scores, lesson.decisions.owners)].mean()


def test_the_gradient_points_downhill_on_the_errors():
    rng = np.random.default_rng(0)
    lesson = bigger_is_better(rng)
    network = Network(*(rng.normal(size=w.shape) for w in untrained(lesson.decisions, 5, 3, rng)))
    shares = attention(network.scores(lesson.decisions), lesson.decisions.owners)
    before = spread_of_errors(network, lesson, shares)
    for name, slopes in gradient(network, lesson)._asdict().items():
        nudge = rng.normal(0, 1e-7, slopes.shape)
        nudged = network._replace(**{name: getattr(network, name) + nudge})
        fall = before - spread_of_errors(nudged, lesson, shares)
        assert fall == pytest.approx((slopes * nudge).sum(), rel=0.01, abs=1e-14), name


def test_a_learner_comes_to_prefer_what_gains():
    rng = np.random.default_rng(0)
    lesson = Lesson.joined([bigger_is_better(rng), bigger_is_better(rng)])
    network = untrained(lesson.decisions, 8, 4, rng)
    learner = Learner(network, batch=50)
    assert mean_gain(network, lesson) < 0.6
    for _ in range(20):
        learner.study(lesson, rate=0.02, rng=rng)
    assert mean_gain(network, lesson) > 0.7


@pytest.mark.parametrize("players", PLAYERS)
def test_a_round_of_self_play_changes_networks_shaped_like_the_experts(
    players, monkeypatch, tmp_path
):
    monkeypatch.setattr(course, "CARD_DEALS", 4)
    monkeypatch.setattr(course, "CALL_DEALS", 20)
    rng = np.random.default_rng(0)
    instinct = course.novice(rng)
    instinct.save(tmp_path / "before.npz")
    assert next(course.train(instinct, rounds=10, packs=1, rng=rng, players=players)) == 1
    before = Instinct.load(tmp_path / "before.npz")
    for now, then, shipped in zip(instinct[:3], before[:3], trained(players)[:3], strict=True):
        assert not np.array_equal(now.from_situation, then.from_situation)
        assert [weights.shape for weights in now] == [weights.shape for weights in shipped]
