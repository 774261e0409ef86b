"""A saved maze may be no larger than one that a picture could give. A few bytes can describe a vast plan."""

import math
from collections.abc import Sequence

from mazelens.solver.errors import BadInput
from mazelens.solver.walls.routing import PIXEL_CORRIDOR

from .fields import SavedMaze
from .plan import SavedPlan

MOST_MAZES = 100
LARGEST_PLAN = 8_000_000
"""Pixels. No release reads a picture more finely, unless it is a bitmap with a pixel for each cell."""


def require_usual_size(mazes: Sequence[SavedMaze], picture_pixels: int) -> None:
    if len(mazes) > MOST_MAZES:
        raise BadInput(f"The file holds more than {MOST_MAZES} mazes: read the picture again.")
    plans = [maze.plan for maze in mazes if isinstance(maze, SavedPlan)]
    bitmaps = sum(math.prod(plan.shape) for plan in plans if plan.corridor <= PIXEL_CORRIDOR)
    largest = max((math.prod(plan.shape) for plan in plans if plan.corridor > PIXEL_CORRIDOR), default=0)
    if largest > LARGEST_PLAN or bitmaps > max(LARGEST_PLAN, picture_pixels):
        raise BadInput(
            f"A saved plan has more than {LARGEST_PLAN // 10**6} million pixels, which its picture cannot "
            "have given: read the picture again."
        )
