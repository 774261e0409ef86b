"""Cutting each cell's symbol out of a picture: centred, evenly lit, and free of its border."""

from dataclasses import dataclass, fields
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.geometry import Points

from ..readings import Pixels
from .borders import shared_border
from .flattening import cell_shape, flatten, middles, split, widened
from .labels import SIDE
from .offsets import symbol_offset
from .rings import GAP, find_rings
from .spots import Floats, Grey, ink_of, square, to_grey

CELL, CELL_OF_LARGE_GRID, LARGE_GRID = 56, 40, 400
WIDEST_SYMBOL = 0.68
"""In cells. Anything solid that is wider is a tile."""
WINDOW = 1.4
"""The side of a cut-out, in the grid's larger symbols."""
SPECK = 0.22
"""A piece of ink with less than this share of the largest does not widen the cut-out."""
FAINTEST_RING, PLAIN_RING = 0.1, 0.16
DARKER = 1.3
ROUNDED = 0.72
"""A border that leaves less of a cell than this is no mere ruling."""
LEAST_BORDER, SPILL = 0.6, 0.22
STRONG_INK = 0.6
TINTED = 35
"""A difference of colour, of 255."""
FAINT = 0.27
"""Ink below this share of the usual is dirt, or print from the back of the page."""


@dataclass(frozen=True, eq=False)
class Cutouts:
    """Each field has the grid's rows and columns as its first two axes."""

    centres: Points
    glyphs: Floats
    """The network's input."""
    prints: Grey
    """The ink of the whole cell, for the text reader."""
    looks: Floats
    """How much of each colour the cell takes up. A circle is left in, since it may be part of a picture."""
    patches: Pixels
    inked: NDArray[np.bool_]
    rings: Points
    """How plainly each cell is circled, as a share of the usual ink."""
    inks: Points
    grounds: Points
    """The colours of each symbol and of what it is printed on."""
    backdrops: Points
    """The colour just within the border, which even a large picture leaves bare."""
    cores: Points
    """The colour of the very middle, and how much it varies there: red, green, blue and spread."""
    rims: Points
    """The colours along the four sides, as (4, 3)."""
    intruded: NDArray[np.bool_]
    """Whether the cell lacks the others' border, or its ink runs on into its neighbours."""
    lined: NDArray[np.bool_]
    """Whether a line joins it to a neighbour."""

    @property
    def printed(self) -> NDArray[np.bool_]:
        """The cells whose ink is too strong to have come through from the back of the page."""
        return np.asarray(self.inked & (self.glyphs.max(axis=(2, 3)) > STRONG_INK), np.bool_)

    def turned(self, quarters: int) -> "Cutouts":
        """As if the picture were turned anticlockwise."""
        arrays = {field.name: np.rot90(getattr(self, field.name), quarters) for field in fields(self)}
        for name in ("glyphs", "prints", "looks", "patches"):
            arrays[name] = np.rot90(arrays[name], quarters, (2, 3))
        return Cutouts(**arrays)

    def part(self, rows: slice, columns: slice) -> "Cutouts":
        return Cutouts(**{field.name: getattr(self, field.name)[rows, columns] for field in fields(self)})


def cut_out(picture: Pixels, centres: Points, channel: int | None = None) -> Cutouts:
    """With a `channel`, the symbols are seen in red, green or blue alone."""
    shape = centres.shape[:2]
    cell = cell_shape(centres, CELL if shape[0] * shape[1] < LARGE_GRID else CELL_OF_LARGE_GRID)
    sheet = flatten(picture, widened(centres), cell)
    raw = _ink(to_grey(sheet) if channel is None else sheet[..., channel].copy(), cell)
    whole = _without_ruling(raw, cell)
    if any(offset := symbol_offset(split(whole, cell)[1:-1, 1:-1])):
        raw = whole = np.roll(whole, np.negative(offset), (0, 1))
    border = shared_border(raw, cell)
    inside = border.inside if border else np.pad(np.ones(np.subtract(cell, 2), np.bool_), 1)
    middle = (np.argwhere(np.ones(shape)) + 1.5)[:, ::-1] * cell[::-1] - 0.5
    peaks = middles(split(cv2.blur(whole, (3, 3)), cell), 0.56)[1:-1, 1:-1].max(axis=(2, 3)).ravel()  # type: ignore[arg-type]
    usual = _usual_ink(peaks.reshape(shape)).ravel()
    inked = peaks > FAINT * usual
    strong = _inner(whole, cell) > 0.4 * usual[:, None, None]
    if border and inside.mean() < ROUNDED:
        bare, rings = whole * np.tile(inside, np.add(shape, 2)), np.zeros(len(middle))
    else:
        bare, rings = _without_rings(whole, raw, middle, min(cell), usual)
        rings *= (rings >= PLAIN_RING).mean() < 0.6  # else the cells are round, and that is all
    deep = cv2.erode(inside.astype(np.uint8), square(min(cell) // 5 | 1), borderValue=(0,))
    edge = inside & (deep == 0)
    glyphs, boxes = _windows(bare, middle, cell, inked, usual)
    patches = np.array([window(sheet, box[:2] + offset[::-1], box[2], 2 * SIDE) for box in boxes])
    intruded = _spills(strong) | (border.presence.ravel() < LEAST_BORDER if border else False)
    arrays: tuple[NDArray[Any], ...] = (
        glyphs,
        _inner(bare, cell) * inside,
        _looks(sheet, cell, inside, edge, float(np.median(boxes[:, 2]))),
        patches,
        inked,
        rings,
        _inks(patches, glyphs),
        _grounds(sheet, cell),
        np.median(_inner(sheet, cell)[:, edge][:, ::3], axis=1),
        _cores(sheet, cell),
        _rims(sheet, cell),
        intruded,
        _lined(strong.reshape(*shape, *cell)).ravel(),
    )
    return Cutouts(centres, *(array.reshape(*shape, *array.shape[1:]) for array in arrays))


def _inner(sheet: Grey, cell: tuple[int, int]) -> Grey:
    """The cells within the margin, in reading order."""
    return split(sheet, cell)[1:-1, 1:-1].reshape(-1, *cell, *sheet.shape[2:])


def _spills(strong: NDArray[np.bool_]) -> NDArray[np.bool_]:
    sides = (strong[:, :2], strong[:, -2:], strong[:, :, :2], strong[:, :, -2:])
    shares = np.array([side.mean(axis=(1, 2)) for side in sides]).T
    return np.asarray((shares - np.median(shares, axis=0)).max(axis=1) > SPILL, np.bool_)


def _lined(strong: NDArray[np.bool_]) -> NDArray[np.bool_]:
    lined = np.zeros(strong.shape[:2], np.bool_)
    for ink, marks in ((strong, lined), (strong.transpose(1, 0, 3, 2), lined.T)):
        height, width = ink.shape[2:]
        band = ink[:, :, height // 4 : -height // 4].max(axis=2)
        joined = band[:, :-1, -width // 3 :].all(axis=2) & band[:, 1:, : width // 3].all(axis=2)
        marks[:, :-1] |= joined
        marks[:, 1:] |= joined
    return lined


def _looks(
    sheet: Pixels, cell: tuple[int, int], inside: NDArray[np.bool_], edge: NDArray[np.bool_], side: float
) -> Floats:
    sheet = _untinted(sheet, cell, edge)
    cells = _inner(sheet, cell)[:: len(sheet) // cell[0] // 8 + 1]
    on_dark = np.median(cells[:, edge]) < 0.6 * np.quantile(cells[:, inside & ~edge], 0.8)
    absorbed = _inner(ink_of(255 - sheet if on_dark else sheet, max(cell) | 1), cell).astype(np.float32)
    absorbed -= np.quantile(absorbed[:, edge][:, ::3], 0.4, axis=1)[:, None, None]
    absorbed = np.maximum(absorbed, 0) * inside[..., None] / 255
    part = np.rint(np.minimum(1.15 * side, cell))
    (top, left), (bottom, right) = np.rint([(cell - part) / 2, (cell + part) / 2]).astype(int)
    looks = absorbed[:, top:bottom, left:right]
    return np.array(
        [cv2.resize(look, (SIDE, SIDE), interpolation=cv2.INTER_AREA) for look in looks], np.float32
    )


def _untinted(sheet: Pixels, cell: tuple[int, int], edge: NDArray[np.bool_]) -> Pixels:
    """With the usual paper in place of a cell's tint, which a picture covers and so does not share."""
    sheet = sheet.copy()
    cells = split(sheet, cell)[1:-1, 1:-1]
    backdrops = np.median(cells[:, :, edge][:, :, ::3], axis=2)
    paper = np.quantile(backdrops, 0.75, axis=(0, 1))
    for place in map(tuple, np.argwhere(np.ptp(backdrops - paper, axis=2) > TINTED)):
        bare = np.abs(cells[place] - backdrops[place]).max(axis=2) < TINTED
        if bare[edge].mean() > 0.7:  # else it is a picture that fills its cell
            cells[place][bare] = paper
    return sheet


def _cores(sheet: Pixels, cell: tuple[int, int]) -> Points:
    core = middles(split(sheet, cell)[1:-1, 1:-1], 0.2)
    core = core.reshape(-1, core.shape[2] * core.shape[3], 3)
    return np.column_stack([np.median(core, axis=1), core.std(axis=1).max(axis=1)])


def _rims(sheet: Pixels, cell: tuple[int, int]) -> Points:
    cells, (down, right) = _inner(sheet, cell), np.divide(cell, 7).astype(int)
    rows, columns = slice(2 * down, -2 * down), slice(2 * right, -2 * right)
    sides = (
        cells[:, :down, columns],
        cells[:, -down:, columns],
        cells[:, rows, :right],
        cells[:, rows, -right:],
    )
    return np.stack([side.mean(axis=(1, 2)) for side in sides], axis=1)


def _usual_ink(peaks: Grey) -> Points:
    """How dark a symbol should be in each cell. In a full grid the neighbours tell, through any glare."""
    usual = max(float(np.median(peaks[peaks >= 0.5 * np.quantile(peaks, 0.9)])), 1.0)
    if (peaks > FAINT * usual).mean() < 0.85:
        return np.full(peaks.shape, usual)
    nearby = cv2.medianBlur(np.pad(peaks, 1, "reflect"), 3)[1:-1, 1:-1]
    return np.clip(nearby, 0.3 * usual, usual).astype(np.float64)


def window(image: Grey, centre: Points, side: float, size: int = SIDE) -> Grey:
    """A square part of an image, scaled to `size`."""
    part = cv2.getRectSubPix(image, (max(2, round(side)),) * 2, centre.tolist())
    return np.asarray(
        cv2.resize(part, (size, size), interpolation=cv2.INTER_AREA if side > size else cv2.INTER_LINEAR),
        np.uint8,
    )


def _ink(grey: Grey, cell: tuple[int, int]) -> Grey:
    """Ink from 0 to 255, whether a cell is printed dark on light or light on dark."""
    stroke = round(WIDEST_SYMBOL * min(cell)) | 1
    ink, cells = ink_of(grey, stroke), split(grey, cell)
    ground = np.median(_rim(cells), axis=2)
    middle = middles(cells, 0.5)
    lighter, darker = middle.max(axis=(2, 3)) - ground, ground - middle.min(axis=(2, 3))
    reversed_out = lighter > 2 * darker + 0.2 * ground + 15
    if reversed_out[1:-1, 1:-1].any():
        split(ink, cell)[reversed_out] = split(ink_of(255 - grey, stroke), cell)[reversed_out]
    cells = split(ink, cell)
    grain = np.quantile(cells[:, :, 2::4, 2::4], 0.3, axis=(2, 3), keepdims=True).astype(np.uint8)
    cells[:] = np.maximum(cells, grain) - grain
    return ink


def _rim(cells: Grey) -> Grey:
    """Pixels from between each symbol and the edge of its cell."""
    zone = middles(cells, 0.72)
    return np.concatenate([zone[:, :, 0], zone[:, :, -1], zone[:, :, :, 0], zone[:, :, :, -1]], axis=2)


def _without_ruling(ink: Grey, cell: tuple[int, int]) -> Grey:
    lines = np.zeros_like(ink)
    for axis in (0, 1):
        across, along = ((5, 1), (1, cell[1] + 1)) if axis == 0 else ((1, 5), (cell[0] + 1, 1))
        found = cv2.morphologyEx(
            cv2.dilate(ink, np.ones(across, np.uint8)), cv2.MORPH_OPEN, np.ones(along, np.uint8)
        )
        near_edge = np.abs((np.arange(ink.shape[axis]) + 0.5) / cell[axis] % 1 - 0.5) > 0.28
        lines = np.maximum(lines, found * np.expand_dims(near_edge, 1 - axis))
    return np.asarray(cv2.addWeighted(ink, 1, lines, -1.3, 0), np.uint8)


def _without_rings(ink: Grey, raw: Grey, middle: Points, side: int, usual: Points) -> tuple[Grey, Points]:
    rings = find_rings(raw, middle, side)
    strengths, bare = np.clip(rings.strengths / usual, 0, 1), ink.copy()
    for index in np.flatnonzero(strengths > FAINTEST_RING):
        centre, radius = rings.centres[index], rings.radii[index]
        if window(ink, centre, radius * 0.9).max() < 0.5 * usual[index]:  # nothing inside: it is an O
            strengths[index] = 0
            continue
        reach = round(radius + 1.4 * GAP * side)
        left, top = np.rint(centre).astype(int) - reach
        part = bare[top : top + 2 * reach + 1, left : left + 2 * reach + 1]
        band = np.abs(np.hypot(*np.indices(part.shape) - reach) - radius - 0.4 * GAP * side) <= GAP * side
        # Print that is darker than the ring stays, since a long number may cross it.
        part[band & (part <= DARKER * np.quantile(part[band], 0.9))] = 0
    return bare, strengths


def _windows(
    ink: Grey, middle: Points, cell: tuple[int, int], inked: NDArray[np.bool_], usual: Points
) -> tuple[Floats, Points]:
    """Each cell's symbol at one common scale, and the x, y and side of the square that it came from."""
    boxes = np.array(
        [_box(ink, at, min(cell)) if full else (*at, 0) for at, full in zip(middle, inked, strict=True)]
    )
    common = WINDOW * np.quantile(boxes[inked, 2], 0.8) if inked.any() else min(cell)
    boxes[:, 2] = np.maximum(common, 1.12 * boxes[:, 2])
    glyphs = np.array([window(ink, box[:2], box[2]) for box in boxes], np.float32)
    peaks = glyphs[:, 3:-3, 3:-3].max(axis=(1, 2), keepdims=True)
    return np.minimum(glyphs / np.maximum(peaks, 0.75 * usual[:, None, None]), 1).astype(np.float32), boxes


def _box(ink: Grey, middle: Points, side: int) -> tuple[float, float, float]:
    """The centre and longer side of the ink that belongs to one cell's symbol."""
    reach = round(0.62 * side)
    left, top = np.rint(middle).astype(int) - reach
    part = cv2.GaussianBlur(ink[top : top + 2 * reach, left : left + 2 * reach], (5, 5), 1.1)
    inset = reach - round(0.28 * side)
    mask = (part > 0.4 * part[inset:-inset, inset:-inset].max()).astype(np.uint8)
    _, _, stats, centroids = cv2.connectedComponentsWithStats(mask)
    central = np.abs(centroids[1:] - reach).max(axis=1) < 0.38 * side
    pieces = stats[1:][central]
    if not len(pieces):
        return middle[0], middle[1], side / 2
    pieces = pieces[pieces[:, 4] >= SPECK * pieces[:, 4].max()]
    low, high = pieces[:, :2].min(axis=0), (pieces[:, :2] + pieces[:, 2:4]).max(axis=0)
    x, y = (low + high - 1) / 2 + (left, top)
    return x, y, float((high - low).max())


def _inks(patches: Pixels, glyphs: Floats) -> Points:
    middle = glyphs[:, 4:-4, 4:-4]
    core = middle >= 0.8 * middle.max(axis=(1, 2), keepdims=True)
    colours = patches[:, 8:-8:2, 8:-8:2] * core[..., None]
    return np.asarray(colours.sum(axis=(1, 2)) / core.sum(axis=(1, 2))[:, None], np.float64)


def _grounds(sheet: Pixels, cell: tuple[int, int]) -> Points:
    return np.asarray(np.median(_rim(split(sheet, cell))[1:-1, 1:-1], axis=2).reshape(-1, 3), np.float64)
