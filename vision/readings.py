"""What all readers share: pictures, and where a plan lies on one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazelens.solver.doubts import Doubt
from mazelens.solver.geometry import Point
from mazelens.solver.lines.tangle import Tangle, Tip
from mazelens.solver.walls.plan import PlanPixel

Pixels = NDArray[np.uint8]
"""An upright picture: rows, columns, and red, green and blue."""

ShowStage = Callable[[str, Pixels], None]
"""Receives the name and the picture of each stage of a reading, for --debug."""


@dataclass(frozen=True)
class PlanPlacement:
    """Where a floor plan lies: it is a rescaled crop, so it follows any perspective and curl."""

    origin: Point
    """The centre of the plan's first pixel."""
    scale: float
    """Picture pixels for each plan pixel."""

    def to_picture(self, places: ArrayLike) -> NDArray[np.float64]:
        """Turn (row, column) places on the plan into (x, y) points on the picture."""
        return np.add(np.asarray(places, np.float64)[..., ::-1] * self.scale, self.origin, dtype=np.float64)

    def to_places(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        """Turn (x, y) points on the picture into (row, column) places on the plan, unrounded."""
        return np.subtract(points, self.origin, dtype=np.float64)[..., ::-1] / self.scale

    def to_plan(self, point: Point) -> PlanPixel:
        """The plan pixel under a point. It may lie off the plan."""
        return PlanPixel(
            round((point.y - self.origin.y) / self.scale), round((point.x - self.origin.x) / self.scale)
        )

    def nearest_pixel(self, point: Point, shape: tuple[int, ...]) -> PlanPixel:
        """Of a plan with this shape."""
        return PlanPixel(*np.clip(self.to_plan(point), 0, np.subtract(shape, 1)).tolist())


@dataclass(frozen=True, eq=False)
class LinesReading:
    """Tangled lines found in a picture, in its pixels. With any doubt, they are a best guess."""

    tangle: Tangle
    doubts: tuple[Doubt, ...] = ()
    confidence: float | None = None
    labels: Mapping[Tip, str] = field(default_factory=dict)
    """The letters or numbers printed at the tips."""
