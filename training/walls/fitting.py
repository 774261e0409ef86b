"""Fit the few weights that rank ends, tell their direction and judge routes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_expit, logsumexp

from mazelens.vision.walls.confidence import DECISIVE, RISKS

Weights = dict[str, float]
Vector = NDArray[np.float64]

SHRINKAGE = 0.15
# Real pictures are too few to set every weight, so each is drawn towards 1 for a risk of this size,
# which is about what a fit on generated pages gives.
RISK_SIZES = {
    "wall": 4,
    "detour": 3,
    "gap": 3,
    "no route": 0.7,
    "stranded": 0.3,
    "unclear": 0.25,
    "inverted": 0.4,
    "leaky": 0.4,
    "slight": 0.5,
    "unlike": 0.1,
}
RISK_SHRINKAGE = 1.5
# So that a tie between two ends is always unsure, and so is one between two ways.
LEAST = {"ends": 0.6, "wall": 0.3, "detour": 0.6}
MOST = {"sure": 4.9}  # so few pictures cannot show that an answer is right more than 99 times in 100


class Choice(NamedTuple):
    """Options, each with its features. Any of those marked right will do."""

    options: Sequence[Weights]
    right: Sequence[bool]


class Trial(NamedTuple):
    """An answer's risks, the chance of its less likely end, and whether it was right."""

    risks: Weights
    end_chance: float
    right: bool


def fit_choices(choices: Sequence[Choice], expected: Weights | None = None) -> Weights:
    """The weights under which a softmax most often picks a right option.

    They are drawn towards 0, or more firmly towards what is `expected` of features that are seldom seen.
    """
    names = sorted({name for choice in choices for option in choice.options for name in option})
    widest = max(len(choice.options) for choice in choices)
    features = np.zeros((len(choices), widest, len(names)))
    offered, right = np.zeros((2, len(choices), widest), bool)
    for row, choice in enumerate(choices):
        count = len(choice.options)
        features[row, :count] = [[option.get(name, 0) for name in names] for option in choice.options]
        offered[row, :count], right[row, :count] = True, choice.right

    prior = np.array([(expected or {}).get(name, 0) for name in names])

    def loss(weights: Vector) -> float:
        scores = features @ weights
        misses = logsumexp(scores, axis=1, b=offered) - logsumexp(scores, axis=1, b=right)
        return float(misses.sum() + SHRINKAGE * (1 + 5 * (prior != 0)) @ (weights - prior) ** 2)

    return _minimised(loss, dict.fromkeys(names, 0.0), {})


def fit_confidence(trials: Sequence[Trial]) -> Weights:
    """The weights of `confidence.chance_of`. No risk can raise a confidence."""
    trials = [trial for trial in trials if not any(trial.risks.get(name) for name in DECISIVE)]
    names = [name for name in RISKS if name not in DECISIVE]
    risks = np.array([[trial.risks.get(name, 0) for name in names] for trial in trials])
    ends, right = (
        np.log([max(trial.end_chance, 1e-3) for trial in trials]),
        np.array([trial.right for trial in trials]),
    )
    least = dict.fromkeys(names, 0.01) | LEAST
    sizes = np.array([RISK_SIZES[name] for name in names])

    def loss(weights: Vector) -> float:
        chances = np.exp(weights[1] * ends + log_expit(weights[0] - risks @ weights[2:])).clip(1e-4, 1 - 1e-4)
        misses = -np.log(np.where(right, chances, 1 - chances)).sum()
        return float(
            misses + RISK_SHRINKAGE * (((weights[2:] * sizes - 1) ** 2).sum() + (weights[1] - 1) ** 2)
        )

    return _minimised(
        loss, {"sure": 4.0, "ends": 1.0} | {name: 1 / RISK_SIZES[name] for name in names}, least
    )


def _minimised(loss: Callable[[Vector], float], first_guess: Weights, least: Weights) -> Weights:
    best = minimize(
        loss,
        np.array(list(first_guess.values())),
        bounds=[(least.get(name), MOST.get(name)) for name in first_guess],
    )
    return dict(zip(first_guess, best.x.round(3).tolist(), strict=True))
