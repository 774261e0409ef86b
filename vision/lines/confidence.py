"""The chance that every strand of an answer is right, from weights that were fitted on generated pages."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import numpy as np

from .following import Following
from .voting import Vote

FILE = "confidence.json"


def warnings_of(result: Vote) -> dict[str, float]:
    """What speaks against an answer, each from 0 to 1."""
    agreeing = result.agreeing
    return {
        "weakest strand": float(np.sqrt(1 - result.chances.min())),
        "dissent": 1 - len(agreeing) / (1 + len(result.others)),
        "close call": 2 * float(np.mean([_greatest_risk(view, at_crossings=True) for view in agreeing])),
        # Squared, since nearly every drawing at a tip raises a slight doubt.
        "doubtful tip": float(np.mean([_greatest_risk(view, at_crossings=False) for view in agreeing])) ** 2,
        "unsteady tip": (1 - min(share for share, _ in result.tips)) ** 2,
        "merged tip": float(bool(result.merged_tips)),
        "missing strand": max((chance for chance, _ in result.missing), default=0),
        "fork": float(np.mean([bool(view.forks) for view in agreeing])),
        "stray line": float(np.mean([min(1, 5 * max(0, 1 - view.explained)) for view in agreeing])),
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
