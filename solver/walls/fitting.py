"""Finding the cells of a rectangular maze in its floor plan, even when it is tilted and curled.

The four corners give the perspective. In the squared-up view, the lines that the walls lie on are found in a
band across the middle and followed outwards as they bend. The result stands only if the plan bears it out.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ..geometry import Points
from .lattice import Lattice
from .mesh import Mesh
from .plan import FloorPlan, Mask
from .wall_lines import WallLines, follow_lines

_LEAST_QUAD_SHARE = 0.78  # of the maze's area; a disc's largest quadrilateral has 0.64
_MARGIN = 0.12  # of the maze's size, for sides that bulge
_SCANS_A_CORRIDOR = 3
_CROSSED_SHARE = 0.4  # at least this share of the walls that a scan meets, it crosses squarely
_SHORTEST_WALL = 0.7  # corridors, beyond its thickness
_SLACK = 0.08  # corridors
_BLOCK_WALL = 0.7  # walls this many corridors thick may be filled cells
_PROBE_SPREAD = 0.2  # corridors
_SAMPLES_A_PIXEL = 2
_CLEAR_MIDDLE = 0.1  # cells from a centre, where no wall may lie
_MOST_UNCLEAR = 0.03  # of the edges
_MOST_UNEVEN = 0.2  # on a log scale, for nine cells in ten
_MOST_SOLID = 0.05  # of the cells, where walls are lines
_LEAST_OUTER_WALL = 0.6
_FEWEST_CELLS = 3  # a side

_Projection = Callable[[Points], Points]


def fit_lattice(plan: FloorPlan) -> tuple[Lattice, Points] | None:
    """The lattice and the (row, column) knots of its mesh on the plan, or None for any other shape."""
    if plan.bridges:
        return None
    if plan.corridor == 1:
        return _pixel_lattice(plan)
    walls = plan.walls
    quad = _quad(walls)
    if quad is None or _area(quad) < _LEAST_QUAD_SHARE * np.count_nonzero(plan.inside):
        return None
    sides = np.linalg.norm(quad - np.roll(quad, -1, axis=0), axis=1)
    size = np.array([sides[1] + sides[3], sides[0] + sides[2]]) / 2
    project = _perspective(quad, size)
    scans = [_scan(walls, project, size, axis, plan.corridor) for axis in (0, 1)]
    if not all(map(len, scans)):
        return None
    thickness = max(float(np.quantile(runs[:, 2] - runs[:, 1], _CROSSED_SHARE)) for runs in scans)

    middles = [_middles(runs, thickness + _SHORTEST_WALL * plan.corridor) for runs in scans]
    pitch = plan.corridor + thickness
    knots = _knots(middles, size, plan.corridor, pitch, project)
    even = knots is not None and _is_even(knots, 1)
    if knots is not None and even and (lattice := _thin_walls(plan, walls, knots, plan.corridor / pitch)):
        return lattice, knots
    if thickness >= _BLOCK_WALL * plan.corridor:
        knots = _knots(list(map(_faces, scans)), size, plan.corridor, plan.corridor, project)
        if knots is not None and _is_even(knots, 2) and (lattice := _filled_cells(plan, knots)):
            return lattice, knots
    return None


def _is_even(knots: Points, period: int) -> bool:
    """Whether cells are about as wide as those `period` further on. Lines forced on another shape are not."""
    changes = []
    for lines in (knots, knots.swapaxes(0, 1)):
        widths = np.log(np.linalg.norm(np.diff(lines, axis=0), axis=-1).clip(0.01))
        changes.append(abs(widths[period:] - widths[:-period]).ravel())
    return bool(np.quantile(np.concatenate(changes), 0.9) <= _MOST_UNEVEN)


def _pixel_lattice(plan: FloorPlan) -> tuple[Lattice, Points]:
    (top, bottom), (left, right) = (
        np.flatnonzero(plan.inside.any(axis))[[0, -1]] + (0, 1) for axis in (1, 0)
    )
    knots = np.array([[[top, left], [top, right]], [[bottom, left], [bottom, right]]]) - 0.5
    return Lattice.of(~plan.floor[top:bottom, left:right]), knots


def _area(quad: Points) -> float:
    (a, b), (c, d) = quad[2] - quad[0], quad[3] - quad[1]
    return float(abs(a * d - b * c) / 2)


def _quad(walls: Mask) -> Points | None:
    """The four wall pixels that enclose most, clockwise from the top left."""
    rows = np.flatnonzero(walls.any(axis=1))
    if not len(rows):
        return None
    ends = walls[rows].argmax(axis=1), walls.shape[1] - 1 - walls[rows, ::-1].argmax(axis=1)
    rim = np.column_stack([np.tile(rows, 2), np.concatenate(ends)]).astype(np.float64)
    quads: list[Points] = []
    for outwards in ([[-1, -1], [-1, 1], [1, 1], [1, -1]], [[-1, 0], [0, 1], [1, 0], [0, -1]]):
        quad = rim[(rim @ np.transpose(outwards)).argmax(axis=0)]
        for corner in [0, 1, 2, 3] * 2:
            down, across = quad[(corner + 1) % 4] - quad[corner - 1]
            quad[corner] = rim[(rim @ (-across, down)).argmax()]
        quads.append(quad)
    quad = max(quads, key=_area)
    rightwards = np.roll(quad, -1, axis=0) - quad
    if not rightwards.any(axis=1).all():
        return None
    return np.roll(quad, -int((rightwards[:, 1] / np.linalg.norm(rightwards, axis=1)).argmax()), axis=0)


def _perspective(quad: Points, size: Points) -> _Projection:
    """The map from an upright rectangle of this size onto the quadrilateral."""
    first, right, last, below = quad
    reach = np.linalg.lstsq(np.column_stack([below - last, right - last]), first - last)[0]
    linear = np.array([below * reach[0] - first, right * reach[1] - first]) / size[:, None]
    depth = (reach - 1) / size

    def project(places: Points) -> Points:
        return np.asarray((places @ linear + first) / np.maximum(1 + places @ depth, 0.05)[..., None])

    return project


def _sample(mask: Mask, places: NDArray[np.floating]) -> Mask:
    rows, columns = (np.rint(places[..., axis]).astype(np.intp) + 1 for axis in (0, 1))
    ringed = np.pad(mask, 1)
    return np.asarray(ringed[rows.clip(0, len(ringed) - 1), columns.clip(0, ringed.shape[1] - 1)])


def _scan(walls: Mask, project: _Projection, size: Points, axis: int, corridor: float) -> Points:
    """Cross the squared-up maze along one axis. Each wall met gives: which scan, its near and far face."""
    margin = _MARGIN * size + corridor
    steps = np.arange(-margin[axis], size[axis] + margin[axis])
    scans = np.arange(-margin[1 - axis], size[1 - axis] + margin[1 - axis], corridor / _SCANS_A_CORRIDOR)
    places = np.empty((len(scans), len(steps), 2))
    places[..., axis], places[..., 1 - axis] = steps, scans[:, None]
    met = np.pad(_sample(walls, project(places)), ((0, 0), (1, 1)))
    scan, face = np.divmod(np.flatnonzero(met[:, 1:] != met[:, :-1]), len(steps) + 1)
    return np.column_stack([scans[scan[::2]], face.reshape(-1, 2) + steps[0] - 0.5])


def _middles(runs: Points, longest: float) -> Points:
    """The middle of each wall that a scan crossed, leaving out those it ran along."""
    short = runs[runs[:, 2] - runs[:, 1] <= longest]
    return np.column_stack([short[:, 0], short[:, 1:].mean(axis=1)])


def _faces(runs: Points) -> Points:
    return np.concatenate([runs[:, [0, 1]], runs[:, [0, 2]]])


def _confirmed(marks: Points, corridor: float) -> Points:
    """The marks that the scan before or after has too. A wall that was only grazed leaves a lone one."""
    if not len(marks):
        return marks
    stride = np.ptp(marks[:, 1]) + 2 * corridor  # lays the scans end to end
    places = np.rint((marks[:, 0] - marks[0, 0]) * _SCANS_A_CORRIDOR / corridor) * stride + marks[:, 1]
    ranked, beside, slack = np.sort(places), places + np.array([[-stride], [stride]]), _SLACK * corridor + 1
    seconded = np.searchsorted(ranked, beside - slack) < np.searchsorted(ranked, beside + slack)
    return np.asarray(marks[seconded.any(axis=0)])


def _knots(
    marks: list[Points], size: Points, corridor: float, pitch: float, project: _Projection
) -> Points | None:
    """Where the two families of lines cross, on the plan."""
    level, upright = (
        follow_lines(_confirmed(marks[axis], corridor), size[1 - axis] / 2, pitch) for axis in (0, 1)
    )
    if level is None or upright is None or min(level.count, upright.count) <= _FEWEST_CELLS:
        return None
    return project(_crossings(level, upright, size))


def _crossings(level: WallLines, upright: WallLines, size: Points) -> Points:
    down = np.full((level.count, upright.count), size[0] / 2)
    for _ in range(3):
        across = upright.at(down.T).T
        down = level.at(across)
    return np.stack([down, across], axis=-1)


def _centres(knots: Points, ring: int) -> Points:
    """The centres of the cells, and of `ring` more on every side."""
    rows, columns = knots.shape[0] - 1, knots.shape[1] - 1
    cells = np.mgrid[-ring : rows + ring, -ring : columns + ring]
    return Mesh(knots, (rows, columns)).at(np.moveaxis(cells, 0, -1))


def _thin_walls(plan: FloorPlan, walls: Mask, knots: Points, open_share: float) -> Lattice | None:
    centres = _centres(knots, 1)
    spread = _PROBE_SPREAD * open_share
    above, unclear_above = _probe(walls, centres[:, 1:-1], spread * np.diff(knots, axis=1))
    turned, unclear_beside = _probe(
        walls, centres[1:-1].swapaxes(0, 1), spread * np.diff(knots, axis=0).swapaxes(0, 1)
    )
    beside = turned.T
    solid = ~_sample(plan.floor, centres[1:-1, 1:-1])
    outer = np.concatenate([above[0], above[-1], beside[:, 0], beside[:, -1]])
    borne_out = (
        unclear_above + unclear_beside <= _MOST_UNCLEAR * (above.size + beside.size)
        and solid.mean() <= _MOST_SOLID
        and outer.mean() >= _LEAST_OUTER_WALL
    )
    return Lattice.of(solid, above, beside) if borne_out else None


def _probe(walls: Mask, centres: Points, aside: Points) -> tuple[Mask, int]:
    """Send three probes from each centre to the one below. Gives which meet a wall, and how many are unclear.

    The outer two lie `aside` to either side.
    """
    span = np.diff(centres, axis=0)
    along = np.linspace(0, 1, int(_SAMPLES_A_PIXEL * np.median(np.linalg.norm(span, axis=-1))) + 2)
    path = (centres[:-1, :, None] + span[:, :, None] * along[:, None]).astype(np.float32)
    met = np.array(
        [_sample(walls, path + side * aside[:, :, None].astype(np.float32)) for side in (-1, 0, 1)]
    )
    votes: NDArray[np.intp] = met.any(axis=-1).sum(axis=0)
    off_line = met[1][..., abs(along - 0.5) > 0.5 - _CLEAR_MIDDLE].any(axis=-1)
    return votes >= 2, int(np.count_nonzero(off_line | (votes % 3 > 0)))


def _filled_cells(plan: FloorPlan, knots: Points) -> Lattice | None:
    centres = _centres(knots, 0)
    solid = ~_sample(plan.floor, centres)
    offsets = np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]]) * _PROBE_SPREAD * plan.corridor
    unclear = (_sample(plan.floor, centres + offsets[:, None, None]) == solid).any(axis=0)
    return Lattice.of(solid) if unclear.mean() <= _MOST_UNCLEAR else None
