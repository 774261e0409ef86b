"""Where the cells of a lattice lie, through perspective and curl."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..geometry import Points

_NEWTON_ROUNDS = 6
_NUDGE = 0.25  # cells


@dataclass(frozen=True, eq=False)
class Mesh:
    """Knots spread evenly over a lattice from its first corner to its last. Four serve for a flat one."""

    knots: Points
    """(down, across, 2) points."""
    shape: tuple[int, int]
    """The rows and columns of the lattice."""

    @classmethod
    def flat(cls, corner: tuple[float, float], pitch: float, shape: tuple[int, int]) -> "Mesh":
        """Upright square cells, with (x, y) knots."""
        height, width = np.array(shape) * pitch
        return cls(
            np.array([[[0, 0], [width, 0]], [[0, height], [width, height]]], np.float64) + corner, shape
        )

    @property
    def pitch(self) -> float:
        """The usual distance from a cell to its nearest neighbour."""
        steps = (np.linalg.norm(np.diff(self.knots, axis=axis), axis=-1) for axis in (0, 1))
        return min(float(step.sum(axis=axis).mean()) / self.shape[axis] for axis, step in enumerate(steps))

    def at(self, cells: ArrayLike) -> Points:
        """The points at (row, column) places. Whole numbers are centres, and the mesh carries on outside."""
        patches = np.array(self.knots.shape[:2]) - 1
        position = (np.asarray(cells, np.float64) + 0.5) * patches / self.shape
        patch = position.astype(np.intp).clip(0, patches - 1)
        within = position - patch
        row, column, down, across = patch[..., 0], patch[..., 1], within[..., :1], within[..., 1:]
        top = self.knots[row, column] * (1 - across) + self.knots[row, column + 1] * across
        bottom = self.knots[row + 1, column] * (1 - across) + self.knots[row + 1, column + 1] * across
        return np.asarray(top * (1 - down) + bottom * down)

    def locate(self, points: ArrayLike) -> Points:
        """The (row, column) places of points: the inverse of `at`."""
        targets = np.asarray(points, np.float64)
        places: Points = np.zeros_like(targets) + np.array(self.shape) / 2
        for _ in range(_NEWTON_ROUNDS):
            # Slopes are taken inside the lattice, where the mesh cannot fold.
            near = places.clip(0, np.array(self.shape) - 1)
            here = self.at(near)
            slopes = (
                np.stack([self.at(near + nudge) - here for nudge in np.eye(2) * _NUDGE], axis=-1) / _NUDGE
            )
            places = near + np.linalg.solve(slopes, (targets - here)[..., None])[..., 0]
        return places
