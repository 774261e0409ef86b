"""Clean drawings of wall mazes, for print and for inputs that have no picture."""

import math

import cv2
import numpy as np

from mazelens.solver.geometry import Point, Points
from mazelens.solver.walls.lattice import Lattice
from mazelens.solver.walls.mesh import Mesh
from mazelens.solver.walls.plan import FloorPlan, Mask
from mazelens.vision.readings import PlanPlacement

from .shapes import INK, Area, Drawing, Shade, Shape

_WIDEST_PITCH = 40  # pixels
_LARGEST_SIDE = 4000  # pixels, as far as the walls can still be told apart
_MARGIN = 1.5  # cells or corridors; an escape ends one cell outside
_WALL_WIDTH = 0.11  # of the pitch
_MOST_OUTLINED_CELLS = 100_000  # more filled cells than this are drawn as a bitmap
_CORRIDOR = 24  # pixels, for a plan without cells


def clean_mesh(lattice: Lattice, top: float) -> Mesh:
    narrowest = 1 if lattice.solid.mean() > 0.25 else 4
    pitch = max(narrowest, min(_WIDEST_PITCH, _LARGEST_SIDE // max(lattice.shape)))
    margin = math.ceil(_MARGIN * pitch) - 0.5
    return Mesh.flat((margin, top + margin), pitch, lattice.shape)


def clean_lattice(lattice: Lattice, mesh: Mesh) -> Drawing:
    """The walls on a flat mesh."""
    corner, pitch = mesh.knots[0, 0], mesh.pitch
    above, beside = lattice.lines()
    if above.any() or beside.any():
        above, beside = lattice.above, lattice.beside
    half = max(_WALL_WIDTH / 2, 0.25 / pitch)
    level = _runs(above, (-half, half), half)
    upright = _runs(beside.T, (-half, half), half)[..., ::-1]
    shapes: list[Shape] = [
        Area(list(boxes * pitch + corner), INK) for boxes in (level, upright) if len(boxes)
    ]
    if np.count_nonzero(lattice.solid) > _MOST_OUTLINED_CELLS or pitch < 4:
        shapes.append(Shade(lattice.solid, Point(*(corner + pitch / 2)), pitch, INK, 1.0))
    elif lattice.solid.any():
        shapes.append(Area(list(_runs(lattice.solid, (0, 1), 0) * pitch + corner), INK))
    width, height = np.ceil(mesh.knots[-1, -1] + corner[0] + 1).astype(int).tolist()
    return Drawing(width, height, shapes)


def clean_plan(plan: FloorPlan, top: float) -> tuple[Drawing, PlanPlacement]:
    """The walls, smoothed, and where the plan lies beneath them."""
    from .inking import wall_shapes

    left, first_row, columns, rows = cv2.boundingRect(plan.inside.astype(np.uint8))
    scale = max(1.0, min(_CORRIDOR / plan.corridor, _LARGEST_SIDE / max(rows, columns)))
    margin = _MARGIN * plan.corridor * scale
    placement = PlanPlacement(Point(margin - left * scale, top + margin - first_row * scale), scale)
    width, height = (math.ceil(size * scale + 2 * margin) for size in (columns, rows))
    return Drawing(width, math.ceil(top) + height, wall_shapes(plan, placement)), placement


def _runs(mask: Mask, heights: tuple[float, float], overhang: float) -> Points:
    """A box of (x, y) corners, counted in cells, for each unbroken run in each row."""
    row, column = np.nonzero(np.diff(np.pad(mask, ((0, 0), (1, 1)))))
    left, right = column[::2] - overhang, column[1::2] + overhang
    upper, lower = row[::2] + heights[0], row[::2] + heights[1]
    return np.array([[left, upper], [right, upper], [right, lower], [left, lower]], np.float64).transpose(
        2, 0, 1
    )
