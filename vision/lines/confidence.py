"""The chance that every strand of an answer is right, from weights that were fitted on generated pages."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import numpy as np

from .following import Following
from .voting import Vote, merged_tips

FILE = "confidence.json"
DISTRUST = {"close call": 2, "doubtful tip": 2, "merged tip": 3, "fork": 1.5, "stray line": 1.5}
"""In log odds: how much less a view's dissent counts for each flaw of its own."""
MUCH_LINE = 25  # of the points that the vote compares


def warnings_of(result: Vote) -> dict[str, float]:
    """What speaks against an answer, each from 0 to 1."""
    flaws = {view: _flaws(view, result.pixel) for view in (*result.agreeing, *result.others)}
    trust = {view: np.exp(-sum(DISTRUST[name] * each[name] for name in each)) for view, each in flaws.items()}
    total = sum(trust.values())
    lost = zip(result.others, result.lost_lines, strict=True)
    return {
        "weakest strand": float(np.sqrt(1 - result.chances.min())),
        "dissent": float(1 - sum(trust[view] for view in result.agreeing) / total),
        "lost line": float(sum(trust[view] * min(1, len(line) / MUCH_LINE) for view, line in lost) / total),
        "unsteady tip": (1 - min(share for share, _ in result.tips)) ** 2,
        **{name: float(np.mean([flaws[view][name] for view in result.agreeing])) for name in DISTRUST},
    }


def _flaws(view: Following, pixel: float) -> dict[str, float]:
    """The warnings that one view raises by itself."""
    return {
        "close call": 2 * _greatest_risk(view, at_crossings=True),
        # Squared, since nearly every drawing at a tip raises a slight doubt.
        "doubtful tip": _greatest_risk(view, at_crossings=False) ** 2,
        "merged tip": bool(merged_tips(view, pixel)),
        "fork": bool(view.forks),
        "stray line": min(1, 5 * max(0, 1 - view.explained)),
    }


def confidence_of(warnings: Mapping[str, float], weights: Mapping[str, float] | None = None) -> float:
    weights = weights or _weights()
    odds = weights["sure"] - sum(weights[name] * size for name, size in warnings.items())
    return float(1 / (1 + np.exp(-odds)))


def _greatest_risk(view: Following, *, at_crossings: bool) -> float:
    return max((risk.chance for risk in view.risks if risk.is_crossing == at_crossings), default=0)


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(files(__package__).joinpath(FILE).read_text("utf-8")))
