"""The small parts that reports are made of."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Json = dict[str, Any]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def points_as_json(points: ArrayLike) -> list[Any]:
    return list(np.asarray(points, np.float64).round(2).tolist())
