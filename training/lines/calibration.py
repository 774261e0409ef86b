"""Fit a tangle's confidence: `python -m training.lines.calibration vision/lines/confidence.json`."""

import argparse
import json
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import NonlinearConstraint, minimize
from scipy.special import log_expit, logit

from mazelens.solver.doubts import SURE
from mazelens.vision.lines.confidence import confidence_of, warnings_of
from mazelens.vision.lines.reader import look_until_settled
from training.synthetic.tangles import TanglePage, plain_page

from .pages import whole_page

PLAIN_SEEDS = range(2_000_000, 2_000_300)
ILLUSTRATED_SEEDS = [seed for seed in range(300_000, 300_180) if seed % 3]
SLACK = 0.04  # of the page: where a strand runs into its drawing, its tip is hard to place
FOLDS = 5
USUAL_WEIGHT, SHRINKAGE = 1.5, 0.15  # wrong answers are few, so every weight is drawn towards this one
ALARMS = ("close call", "doubtful tip", "merged tip")  # each, at its worst, makes an answer unsure by itself


class Trial(NamedTuple):
    """One of the answers that a page's views gave."""

    warnings: dict[str, float]
    right: bool


def trials(page: TanglePage) -> list[Trial]:
    answers = look_until_settled(page.pixels)
    return [Trial(warnings_of(each), page.is_answered_by(each.chosen.strands, SLACK)) for each in answers]


def fit(pages: list[list[Trial]]) -> dict[str, float]:
    """Logistic regression in which no warning can raise the confidence."""
    answers = list(chain.from_iterable(pages))
    names = list(answers[0].warnings)
    sizes = np.array([list(each.warnings.values()) for each in answers])
    signs = np.where([each.right for each in answers], 1, -1)

    def loss(weights: NDArray[np.float64]) -> float:
        surprise = -log_expit(signs * (weights[0] - sizes @ weights[1:])).sum()
        return float(surprise + SHRINKAGE * ((weights[1:] - USUAL_WEIGHT) ** 2).sum())

    alarms = [1 + names.index(name) for name in ALARMS]
    alarming = NonlinearConstraint(lambda weights: weights[0] - weights[alarms], -np.inf, logit(SURE) - 0.1)
    best = minimize(
        loss, np.ones(len(names) + 1), bounds=[(0, None)] * (len(names) + 1), constraints=alarming
    )
    return dict(zip(["sure", *names], best.x.round(2).tolist(), strict=True))


def report(pages: list[list[Trial]]) -> None:
    """Accuracy against coverage, each page judged by weights that were fitted without it."""
    folds = [fit([page for k, page in enumerate(pages) if k % FOLDS != fold]) for fold in range(FOLDS)]
    likeliest = [
        max((confidence_of(each.warnings, folds[k % FOLDS]), each.right) for each in page)
        for k, page in enumerate(pages)
    ]
    chances, right = map(np.array, zip(*likeliest, strict=True))
    for threshold in (0, 0.5, SURE, 0.95):
        kept = chances >= threshold
        expected = chances[kept].sum()
        print(f"from {threshold}: {kept.sum()} answers, {right[kept].sum()} right, {expected:.1f} expected")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    out = parser.parse_args().out
    pages = chain(map(plain_page, PLAIN_SEEDS), map(whole_page, ILLUSTRATED_SEEDS))
    answered = list(filter(None, map(trials, pages)))
    report(answered)
    out.write_text(json.dumps(fit(answered), indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
