"""Telling the mazes on a sheet from its tables, grids and highlights."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from mazelens.solver.places import Cell
from mazelens.solver.walls.lattice import Lattice
from mazelens.solver.walls.plan import Mask
from mazelens.solver.walls.regions import cell_regions, regions

from .areas import SheetArea
from .looks import FAINT, THICK, WHITE, channels, lightness
from .ranges import CellRange

_FEWEST_CELLS = 3  # a side
_LEAST_ENCLOSED = 0.7  # of the outline
_FEWEST_INNER_WALLS = 0.05  # of the edges, in each direction
_SPARSE = 0.2  # of a line
_FULL_GRID = 0.9  # of the edges
_LARGEST_REGION = 0.3  # of the floor, at least; a table falls into many small ones
_SAME_FILL = 48  # the difference in any channel
_GREY = 24  # between the channels
_BLACK = 64
_FEWEST_FILLED = 4
_MOST_FILL_COLOURS = 3
_MOST_GROUPS = 50


class FoundWalls(NamedTuple):
    cells: CellRange
    lattice: Lattice


def mazes_in(area: SheetArea) -> list[FoundWalls]:
    """Whatever looks like a maze by itself, in reading order. The surest signs are tried first."""
    filled = [found for found in _filled(area) if _is_maze(found.lattice, walled_in=False)]
    bordered = [found for found in _bordered(area) if _is_maze(found.lattice, walled_in=True)]
    enclosed = [found for found in filled if _enclosed(found.lattice) >= _LEAST_ENCLOSED]
    finds: list[FoundWalls] = []
    for found in (
        *sorted(enclosed, key=lambda found: -found.cells.size),  # a dark floor lies within its walls
        *bordered,
        *filled,
    ):
        if all(found.cells.gap_to(other.cells) >= 0 for other in finds):
            finds.append(found)
    return sorted(finds, key=lambda found: found.cells)


def walls_round(area: SheetArea, start: Cell) -> FoundWalls | None:
    """Any borders at all round a start cell, however few, unless they are only a grid."""
    finds = (found for found in _bordered(area) if found.cells.holds(start) and not _is_grid(found.lattice))
    whole = _bordered_box(area, FAINT, _bounds(_border_lines(area, FAINT)))
    spread = whole if whole and whole.cells.holds(start) and not _is_grid(whole.lattice) else None
    found = next(finds, None)
    return found if found and (_enclosed(found.lattice) >= _LEAST_ENCLOSED or not spread) else spread


def _enclosed(lattice: Lattice) -> float:
    return float(np.concatenate([*lattice.above[[0, -1]], *lattice.beside.T[[0, -1]]]).mean())


def _inner_walls(lattice: Lattice) -> tuple[Mask, Mask]:
    return lattice.above[1:-1], lattice.beside[:, 1:-1]


def _is_grid(lattice: Lattice) -> bool:
    edges = np.concatenate([walls.ravel() for walls in _inner_walls(lattice)])
    return edges.size > 1 and bool(edges.mean() >= _FULL_GRID)


def _is_maze(lattice: Lattice, *, walled_in: bool) -> bool:
    if min(lattice.shape) < _FEWEST_CELLS or lattice.solid.all():
        return False
    if walled_in and _enclosed(lattice) < _LEAST_ENCLOSED:
        return False
    within = Lattice(lattice.above[1:-1, 1:-1], lattice.beside[1:-1, 1:-1], lattice.solid[1:-1, 1:-1])
    if not walled_in and (not within.solid.any() or within.solid.all()):
        return False
    sizes = np.bincount(cell_regions(lattice).ravel())[1:]
    branching = min(walls.mean() for walls in _inner_walls(lattice)) >= _FEWEST_INNER_WALLS
    return bool(branching and sizes.max() >= max(_LARGEST_REGION * sizes.sum(), 2 * _FEWEST_CELLS))


def _border_lines(area: SheetArea, least: int) -> Mask:
    """The borders as lines in a raster where cell (r, c) lies at (2r + 1, 2c + 1)."""
    rows, columns = area.fills.shape
    lines = np.zeros((2 * rows + 1, 2 * columns + 1), bool)
    above, beside = area.above >= least, area.beside >= least
    lines[::2, 1::2], lines[1::2, ::2] = above, beside
    for ends, walls in (
        (lines[::2, :-1:2], above),
        (lines[::2, 2::2], above),
        (lines[:-1:2, ::2], beside),
        (lines[2::2, ::2], beside),
    ):
        ends |= walls
    return lines


def _bounds(lines: Mask) -> CellRange | None:
    return next(iter(_line_boxes(lines.astype(np.int32))), None)


def _line_boxes(labels: NDArray[np.int32]) -> list[CellRange]:
    return [
        CellRange(r.start // 2, c.start // 2, r.stop // 2, c.stop // 2)
        for r, c in ndimage.find_objects(labels)
    ]


def _bordered_box(area: SheetArea, least: int, box: CellRange | None) -> FoundWalls | None:
    if box is None or box.top == box.bottom or box.left == box.right:
        return None
    above = area.above[box.top : box.bottom + 1, box.left : box.right] >= least
    beside = area.beside[box.top : box.bottom, box.left : box.right + 1] >= least
    boxed_in = above[:-1] & above[1:] & beside[:, :-1] & beside[:, 1:]
    return FoundWalls(
        box, Lattice.of(boxed_in & (channels(area.fills[box.slices]).max(axis=-1) < _BLACK), above, beside)
    )


def _bordered(area: SheetArea) -> Iterator[FoundWalls]:
    """Each group of borders, then each group of only the heavier ones, which may be walls over a grid."""
    for least in range(FAINT, THICK + 1):
        if not ((area.above == least).any() or (area.beside == least).any()):
            continue

        def enclosed(box: CellRange, least: int = least) -> float:
            found = _bordered_box(area, least, box)
            return _enclosed(found.lattice) if found else 0

        for box in _groups(_line_boxes(regions(_border_lines(area, least))), enclosed):
            if found := _bordered_box(area, least, box):
                yield found


def _groups(boxes: list[CellRange], enclosed: Callable[[CellRange], float]) -> Iterator[CellRange]:
    """Join the pieces that gaps cut a maze into: those that overlap, or that together enclose more."""
    boxes = sorted(boxes, key=lambda box: (box.top - box.bottom - 1) * (box.right - box.left + 1))
    for _ in range(_MOST_GROUPS):
        if not boxes:
            return
        group, count = boxes.pop(0), -1
        while count != len(boxes):
            count, apart = len(boxes), []
            for box in boxes:
                gap = group.gap_to(box)
                if gap < 0 or (gap <= 1 and enclosed(group.joined(box)) > enclosed(group)):
                    group = group.joined(box)
                else:
                    apart.append(box)
            boxes = apart
        yield group


def _filled(area: SheetArea) -> Iterator[FoundWalls]:
    """The groups of cells in each of the commonest fills, the darkest fill first."""
    colours, counts = np.unique(area.fills[area.fills != WHITE], return_counts=True)
    common = colours[np.argsort(-counts)][
        : min(_MOST_FILL_COLOURS, np.count_nonzero(counts >= _FEWEST_FILLED))
    ]
    for colour in sorted(common.tolist(), key=lambda colour: channels(colour).sum()):
        solid = _like(area.fills, colour, common)
        # Walls a corridor apart belong to one maze.
        groups = regions(ndimage.binary_dilation(solid, np.ones((2, 2), bool)), corners_join=True) * solid
        boxes = [CellRange(r.start, c.start, r.stop, c.stop) for r, c in ndimage.find_objects(groups)]
        for box in _groups(boxes, lambda box: 0):
            box = _trimmed(_outer_wall(box, solid) or box, solid)
            if _enclosed(Lattice.of(solid[box.slices])) < _LEAST_ENCLOSED:
                box = _field(area, box, solid)
            yield FoundWalls(box, Lattice.of(solid[box.slices]))


def _like(fills: NDArray[np.int32], colour: int, common: NDArray[np.int32]) -> Mask:
    """The fills that look like a wall's: nearly its colour or a dark grey, and less like the floor's."""
    lighter = [
        other for other in common.tolist() if 4 * (fills == other).sum() > fills.size and other != colour
    ]
    floor = max(lighter, key=lambda other: float(lightness(other)), default=WHITE)
    to_wall, to_floor = (abs(channels(fills) - channels(other)).max(axis=-1) for other in (colour, floor))
    grey = np.ptp(channels(fills), axis=-1) <= _GREY
    dark = grey & (lightness(fills) < 0.5) & (lightness(colour) < 0.5)
    return np.asarray(((to_wall <= _SAME_FILL) | dark) & (to_wall < to_floor) & (fills != WHITE))


def _outer_wall(box: CellRange, solid: Mask) -> CellRange | None:
    """The rectangle of walls, without a legend or a title in the same fill that lies close by."""
    rows, columns = (solid[box.slices].mean(axis=axis) for axis in (1, 0))
    spans = []
    for shares in (rows, columns):
        dense = np.flatnonzero(shares >= _LEAST_ENCLOSED * shares.max())
        outside = np.concatenate([shares[: dense[0]], shares[dense[-1] + 1 :]])
        if outside.max(initial=0) > _SPARSE:
            return None
        spans.append((int(dense[0]), int(dense[-1]) + 1))
    (top, bottom), (left, right) = spans
    wall = CellRange(box.top + top, box.left + left, box.top + bottom, box.left + right)
    whole = 2 * wall.size > box.size and _enclosed(Lattice.of(solid[wall.slices])) >= _LEAST_ENCLOSED
    return wall if whole else None


def _trimmed(box: CellRange, solid: Mask) -> CellRange:
    """The box with no more than one cell of wall round its floor, where the fill is a whole background."""
    rows, columns = np.nonzero(~solid[box.slices])
    if not len(rows):
        return box
    floor = np.array([rows.min() - 1, columns.min() - 1, rows.max() + 2, columns.max() + 2]) + box[:2] * 2
    return CellRange(*np.maximum(floor[:2], box[:2]).tolist(), *np.minimum(floor[2:], box[2:]).tolist())


def _field(area: SheetArea, box: CellRange, solid: Mask) -> CellRange:
    """A maze with no outer wall takes in the next line on each side, if that is ruled and bare, or marked."""
    ruled = (
        (area.above[:-1] > 0) & (area.above[1:] > 0) & (area.beside[:, :-1] > 0) & (area.beside[:, 1:] > 0)
    )
    for cell in area.texts:
        ruled[cell] = False
    marked = (area.fills != WHITE) & ~solid
    top, left, bottom, right = box
    rows, columns = slice(max(0, top - 1), bottom + 1), slice(max(0, left - 1), right + 1)

    def belongs(across: tuple[int | slice, int | slice], beyond: tuple[int | slice, int | slice]) -> bool:
        return bool(ruled[across].all() or 0 < marked[beyond].sum() <= 2)

    return CellRange(
        top - (top > 0 and belongs((top - 1, box.slices[1]), (top - 1, columns))),
        left - (left > 0 and belongs((box.slices[0], left - 1), (rows, left - 1))),
        bottom + belongs((bottom, box.slices[1]), (bottom, columns)),
        right + belongs((box.slices[0], right), (rows, right)),
    )
