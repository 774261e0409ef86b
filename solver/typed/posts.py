"""The columns in which the corners of typed rooms stand."""

import math
import re
from collections import Counter

import numpy as np

from ..errors import BadInput
from ..text_lines import NumberedLine


def columns_of(text: str, marks: str) -> list[int]:
    return [match.start() for match in re.finditer(f"[{re.escape(marks)}]", text)]


def evenly_spaced(found: list[Counter[int]], first: NumberedLine) -> list[int]:
    """Evenly spaced columns that take in all those which several lines use."""
    uses: Counter[int] = Counter()
    for columns in found:
        uses.update(columns)
    shared = sorted(column for column, count in uses.items() if count > 1)
    pitch = math.gcd(*np.diff(shared).tolist())
    if pitch < 2:
        raise BadInput(
            f"The walls from line {first.number} on are out of step: make every cell equally wide."
        )
    return list(range(shared[0], shared[-1] + 1, pitch))
