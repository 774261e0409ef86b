"""Fit a tangle's confidence: `python -m training.lines.calibration vision/lines/confidence.json`."""

import argparse
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_expit

from mazelens.solver.doubts import SURE
from mazelens.vision.lines.confidence import confidence_of, warnings_of
from mazelens.vision.lines.reader import look_until_settled
from training.synthetic.canvas import one_of
from training.synthetic.tangles import TanglePage, tangle_page
from training.synthetic.tangles_illustrated import Sketch, illustrated_page
from training.synthetic.tangles_layout import fair_layout
from training.synthetic.tangles_strokes import choose_pen

from .pages import COURSES, STYLES, worn

FIRST_SEED, PAGES = 200_000, 100
FOLDS = 5
USUAL_WEIGHT, SHRINKAGE = 1.5, 0.15  # wrong answers are few, so every weight is drawn towards this one
LEAST = {"close call": 1.6, "merged tip": 2.1}  # so that either, at its worst, makes an answer unsure


class Trial(NamedTuple):
    warnings: dict[str, float]
    right: bool


def whole_page(seed: int) -> TanglePage:
    """A puzzle of full size that a person could follow. Two in three are illustrated."""
    rng = np.random.default_rng(seed)
    if seed % 3 == 0:
        return worn(tangle_page(rng), rng)
    size, course = rng.uniform(380, 520, 2), one_of(COURSES, rng)
    pen = choose_pen(one_of(STYLES, rng), 1, rng)
    count = int(rng.integers(3, np.clip(size.min() / (7 * pen.breadth), 3, 8) + 1)) + 5 * (course == "chain")
    layout = fair_layout(np.array([(0, 0), size]), count, course, pen.breadth, rng)
    return worn(illustrated_page(Sketch(layout, pen, course), rng.uniform(70, 120), rng), rng)


def trial(page: TanglePage) -> Trial | None:
    if (result := look_until_settled(page.pixels)) is None:
        return None
    return Trial(warnings_of(result), page.is_answered_by(result.chosen.strands))


def fit(trials: list[Trial]) -> dict[str, float]:
    """Logistic regression in which no warning can raise the confidence."""
    names = list(trials[0].warnings)
    sizes = np.array([list(each.warnings.values()) for each in trials])
    signs = np.where([each.right for each in trials], 1, -1)

    def loss(weights: NDArray[np.float64]) -> float:
        surprise = -log_expit(signs * (weights[0] - sizes @ weights[1:])).sum()
        return float(surprise + SHRINKAGE * ((weights[1:] - USUAL_WEIGHT) ** 2).sum())

    best = minimize(
        loss, np.ones(len(names) + 1), bounds=[(LEAST.get(name, 0), None) for name in ("sure", *names)]
    )
    return dict(zip(["sure", *names], best.x.round(2).tolist(), strict=True))


def report(trials: list[Trial]) -> None:
    """Accuracy against coverage, each page judged by weights that were fitted without it."""
    folds = [fit([each for k, each in enumerate(trials) if k % FOLDS != fold]) for fold in range(FOLDS)]
    chances = np.array([confidence_of(each.warnings, folds[k % FOLDS]) for k, each in enumerate(trials)])
    right = np.array([each.right for each in trials])
    for threshold in (0, 0.5, SURE, 0.95):
        kept = chances >= threshold
        expected = chances[kept].sum()
        print(f"from {threshold}: {kept.sum()} answers, {right[kept].sum()} right, {expected:.1f} expected")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    out = parser.parse_args().out
    trials = [each for seed in range(FIRST_SEED, FIRST_SEED + PAGES) if (each := trial(whole_page(seed)))]
    report(trials)
    out.write_text(json.dumps(fit(trials), indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
