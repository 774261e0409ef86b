"""The fitted weights that rank ends and judge routes. `python -m training.walls` writes their file."""

import json
from functools import cache
from importlib.resources import files

FILE = "weights.json"


@cache
def fitted(judgement: str) -> dict[str, float]:
    weights: dict[str, float] = json.loads(files(__package__).joinpath(FILE).read_text("utf-8"))[judgement]
    return weights


def weighed(judgement: str, features: dict[str, float]) -> float:
    weights = fitted(judgement)
    return sum(weights[name] * value for name, value in features.items())
