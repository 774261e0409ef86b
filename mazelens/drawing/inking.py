"""Inking a floor plan's walls anew: as even strokes if they are lines, else as pale ground with an edge."""

from itertools import pairwise

import cv2
import numpy as np

from mazelens.solver.geometry import Points, resampled
from mazelens.solver.walls.plan import FloorPlan, Mask
from mazelens.solver.walls.tracing import junction_graph
from mazelens.vision.readings import PlanPlacement
from mazelens.vision.walls.labyrinths import UNFORKED, longest_way
from mazelens.vision.walls.masks import grown, parts, usual_width

from .shapes import INK, Area, Line, Shape

_FINER = 2  # walls are traced on a plan enlarged so many times
_JOINED = 85  # of 255: low enough that walls which touch at a corner stay joined, as they block the way
_SHARP = 0.8  # the cosine of the gentlest bend that is a corner
_TOLERANCE = 0.15  # fine pixels
_GROUND = (214, 216, 210)
_MOST_INKED = 0.55  # of the plan: with more wall, as in a garden of hedges, ink would make a negative
_THIN = 0.3  # of the usual thickness, from a wall's middle to its edge
_THINNEST_EDGE = 2.0  # pixels
_MOST_UNSTROKED = 0.1  # of the wall

# Lengths are in corridor widths.
_WOBBLE = 0.12
_IRONING = 0.5
_BURR = 0.3
_BROADEST_STROKE = 0.4
_EDGE = 0.11
_MOST_LEFT_OUT = 0.4  # how far a wall may reach beyond the strokes that stand for it
_OUTLINE_SMOOTHING = 0.2


def wall_shapes(plan: FloorPlan, placement: PlanPlacement) -> list[Shape]:
    if _is_one_line(plan):  # such a labyrinth is printed with its path in ink, and no walls
        plan = FloorPlan(plan.walls, plan.inside, usual_width(plan.walls))
    fine = cv2.resize(plan.walls * np.uint8(255), None, fx=_FINER, fy=_FINER, interpolation=cv2.INTER_LINEAR)
    walls = np.asarray(cv2.GaussianBlur(fine, (0, 0), _FINER / 3) > _JOINED)
    corridor = plan.corridor * _FINER

    def placed(points: Points) -> Points:
        return placement.to_picture((points[:, ::-1] + 0.5) / _FINER - 0.5)

    contours = cv2.findContours(walls.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    if not contours:
        return []
    thickness = 2 * np.count_nonzero(walls) / sum(cv2.arcLength(contour, True) + 1 for contour in contours)

    def outlines(mask: Mask) -> list[Points]:
        rings = cv2.findContours(mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
        reach = round(_OUTLINE_SMOOTHING * corridor)
        smooth = (_outline(np.asarray(ring[:, 0], np.float64), reach) for ring in rings)
        return [placed(outline) for outline in smooth if len(outline) > 2]

    if not _is_mostly_wall(plan):
        strokes = _strokes(_evened(walls, thickness), thickness, corridor)
        rest = _left_out(strokes, walls, thickness, corridor)
        if rest.sum() <= _MOST_UNSTROKED * walls.sum():
            width = max(
                1.0, min(thickness / _FINER - 0.5, _BROADEST_STROKE * plan.corridor) * placement.scale
            )
            lines = [Line(placed(stroke), INK, width) for stroke in strokes]
            return [*lines, *([Area(outlines(rest), INK)] if rest.any() else [])]
    edges, width = outlines(walls), max(_THINNEST_EDGE, _EDGE * plan.corridor * placement.scale)
    return [Area(edges, _GROUND), *(Line(np.vstack([edge, edge[0]]), INK, width) for edge in edges)]


def _is_mostly_wall(plan: FloorPlan) -> bool:
    return bool(plan.walls.sum() > _MOST_INKED * plan.inside.sum())


def _is_one_line(plan: FloorPlan) -> bool:
    """Whether the floor is one narrow way that never forks."""
    if not _is_mostly_wall(plan) or not plan.floor.any():
        return False
    found = parts(plan.floor)
    _, covered = longest_way(found.numbers == found.areas.argmax(), plan.corridor)
    return bool(covered * found.areas.max() > UNFORKED * plan.floor.sum())


def _evened(walls: Mask, thickness: float) -> Mask:
    """Thin walls thickened, since tracing would take them for ragged edges."""
    sturdy = grown(~grown(~walls, _THIN * thickness), 2 * _THIN * thickness)
    return walls | grown(walls & ~sturdy, _THIN * thickness)


def _strokes(walls: Mask, thickness: float, corridor: float) -> list[Points]:
    """The (x, y) middle lines of the walls, which are traced as if they were corridors."""
    plan = FloorPlan(walls, np.ones_like(walls), max(2.0, thickness))
    graph = junction_graph(plan, [], (None, None), place=lambda places: places[:, ::-1], scale=1)
    return [
        _ironed(line.path, corridor)
        for line in graph.corridors
        if line.length > _BURR * corridor + thickness / 2
        or min(len(graph.ways[line.first]), len(graph.ways[line.second])) > 1
    ]


def _left_out(strokes: list[Points], walls: Mask, thickness: float, corridor: float) -> Mask:
    """The blocks and stubs that no stroke stands for, with the wall that joins them to the strokes."""
    lines = np.zeros(walls.shape, np.uint8)
    cv2.polylines(lines, [np.rint(stroke).astype(np.int32) for stroke in strokes], False, 1)
    reach = thickness / 2 + _MOST_LEFT_OUT * corridor
    return walls & grown(walls & ~grown(lines.view(np.bool_), reach), reach)


def _simplified(points: Points, tolerance: float, *, closed: bool = False) -> Points:
    return np.asarray(cv2.approxPolyDP(points.astype(np.float32), tolerance, closed)[:, 0], np.float64)


def _ironed(path: Points, corridor: float) -> Points:
    """A line that keeps its corners, and is straight or evenly curved between them."""
    middle = len(path) // 2  # halves, since a line that closes on itself would be taken for an outline
    halves = [path[: middle + 1], path[middle:]] if (path[0] == path[-1]).all() else [path]
    bends = np.vstack([path[:1], *(_simplified(half, _WOBBLE * corridor)[1:] for half in halves)])
    headings = np.diff(bends, axis=0)
    headings /= np.hypot(*headings.T).clip(1e-9)[:, None]
    corners = np.flatnonzero((headings[:-1] * headings[1:]).sum(axis=1) < _SHARP) + 1
    at = [0, *(int(np.hypot(*(path - bend).T).argmin()) for bend in bends[1:-1]), len(path) - 1]
    sides = (
        bends[last]
        if last == first + 1 or at[last] <= at[first]
        else _curved(path[at[first] : at[last] + 1], corridor)[1:]
        for first, last in pairwise([0, *corners, len(bends) - 1])
    )
    return np.vstack([path[0], *sides])


def _curved(path: Points, corridor: float) -> Points:
    points, sigma = resampled(path, 1), _IRONING * corridor
    margin = min(round(3 * sigma), len(points) - 1)
    extended = np.pad(points, ((margin, margin), (0, 0)), "reflect", reflect_type="odd")
    smooth = cv2.GaussianBlur(extended, (1, 2 * margin + 1), sigma)[margin:-margin]
    return np.vstack([_simplified(np.asarray(smooth[:-1], np.float64), _TOLERANCE), path[-1]])


def _outline(ring: Points, reach: int) -> Points:
    reach = min(reach, len(ring) // 8)
    extended = np.pad(ring, ((reach, reach), (0, 0)), "wrap")
    smooth = cv2.blur(extended, (1, 2 * reach + 1))[reach : len(extended) - reach]
    return _simplified(np.asarray(smooth, np.float64), _TOLERANCE, closed=True)
