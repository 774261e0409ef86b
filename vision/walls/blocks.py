"""Mazes of square blocks, as programs plot them. Their pattern says which colour is wall, whatever its tone.

Along every other row and column of blocks, rooms take turns with doors, and posts with doors between them.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.walls.plan import FloorPlan, Mask, PlanPixel
from mazelens.solver.walls.routing import nearest

from ..readings import Pixels
from . import masks
from .evidence import Sign
from .inked_signs import SAME_HUE, greenness
from .network import Layer

EDGE = 12  # levels
SMALLEST_BLOCK = 3.5  # pixels
FEWEST_ROOMS = 4  # each way
IN_STEP = 0.35  # of the edges, at least, keep to the blocks
NEARLY = 0.7  # as many as keep to the size that suits them best
FINENESS = 32  # times finer than the view's own spectrum, so that the last block is still in place
SAMPLED_AT = 0.27, 0.5, 0.73  # of the way across a block
SAME_TONE = 0.3  # of the difference between floor and wall
MOST_GATES = 4
RUN_ON = 2.5  # blocks
MOST_MARKS = 5  # more filled rooms than this may be an answer
MOST_COMPARED = 200  # blocks


def block_mazes(pixels: Pixels) -> Iterator[tuple[FloorPlan, tuple[Sign, ...]]]:
    """Each plan that the blocks allow, with the signs of its ends."""
    if (lattice := _lattice(pixels)) is None:
        return
    side, corner = lattice
    samples = _samples(pixels, side, corner)
    for wall, floor in _tones(samples):
        for rows, columns in _patterns(_like(samples, wall, floor).mean(axis=2) > 0.5):
            if found := _read(samples[rows, columns], wall, floor):
                first = corner + side * np.add((rows.start, columns.start), 0.5)
                yield _enlarged(*found, first, side, pixels.shape[:2])


def runs_on(plan: FloorPlan, seen: Mask) -> bool:
    """Whether the floor that was seen goes on past the gates. They are doors, if an outer wall was missed."""
    reached = masks.spread(plan.floor & seen, seen, round(2 * RUN_ON * plan.corridor))
    return bool((reached & ~masks.grown(plan.inside, plan.corridor / 4)).sum() > RUN_ON * plan.corridor**2)


def _enlarged(
    walls: Mask, signs: list[Sign], first: NDArray[np.float64], side: float, shape: tuple[int, ...]
) -> tuple[FloorPlan, tuple[Sign, ...]]:
    """From blocks to pixels. `first` is the middle of the first block."""
    onto_pixels = np.array([[side, 0, first[1]], [0, side, first[0]]])
    floor, inside = (
        cv2.warpAffine(masks.as_bytes(each), onto_pixels, shape[::-1], flags=cv2.INTER_NEAREST) > 0
        for each in (~walls, np.ones_like(walls))
    )
    middles = (np.rint(first + side * np.array(sign.place)).astype(int).tolist() for sign in signs)
    placed = (
        replace(sign, place=nearest(floor, PlanPixel(*at))) for sign, at in zip(signs, middles, strict=True)
    )
    return FloorPlan(floor, inside, side), tuple(placed)


def _lattice(pixels: Pixels) -> tuple[float, NDArray[np.float64]] | None:
    """A block's side, and the row and column of the corner of the first one whose middle is in view."""
    down, across = (
        np.maximum.reduce(cv2.split(cv2.absdiff(one, other)))
        for one, other in ((pixels[1:], pixels[:-1]), (pixels[:, 1:], pixels[:, :-1]))
    )
    edges = [(steps * (steps > EDGE)).sum(axis=1) for steps in (down, across.T)]
    length = FINENESS * max(pixels.shape)
    waves = np.array([np.fft.rfft(each / (each.sum() + 1), length) for each in edges])
    sides = length / np.arange(waves.shape[1]).clip(1)
    fits = (
        np.abs(waves).min(axis=0)
        * (sides > SMALLEST_BLOCK)
        * (2 * FEWEST_ROOMS * sides < min(pixels.shape[:2]))
    )
    # Edges that keep to blocks keep to half blocks too.
    peaks = np.flatnonzero((fits > max(IN_STEP, NEARLY * fits.max())) & (fits >= np.roll(fits, -1)))
    if not len(peaks):
        return None
    best = peaks[0]
    side = float(sides[best])
    return side, (0.5 - np.angle(waves[:, best]) / (2 * np.pi) * side + side / 2) % side - side / 2


def _samples(pixels: Pixels, side: float, corner: NDArray[np.float64]) -> Layer:
    """For each row and column of blocks, the colours at a few places in it."""
    rows, columns = (
        np.rint(np.arange(first, length - side / 2, side)[:, None] + side * np.array(SAMPLED_AT))
        .astype(int)
        .clip(0, length - 1)
        for first, length in zip(corner, pixels.shape, strict=False)
    )
    colours = pixels[rows[:, None, :, None], columns[None, :, None, :]]
    return np.asarray(colours.reshape(len(rows), len(columns), -1, 3), np.float32)


def _tones(samples: Layer) -> list[tuple[Layer, Layer]]:
    """The two colours that most often lie side by side, each way round."""
    colours = np.median(samples, axis=2)
    pairs = np.vstack(
        [np.stack([each[1:], each[:-1]], 2).reshape(-1, 2, 3) for each in (colours, colours.swapaxes(0, 1))]
    )
    pairs = pairs[np.abs(pairs[:, 0] - pairs[:, 1]).max(axis=1) > 2 * EDGE]
    if not len(pairs):
        return []
    _, kinds, counts = np.unique(pairs.reshape(-1, 6) // 32, axis=0, return_inverse=True, return_counts=True)
    one, other = np.median(pairs[kinds.ravel() == counts.argmax()], axis=0)
    return [(one, other), (other, one)]


def _like(samples: Layer, tone: Layer, other: Layer) -> Mask:
    return np.asarray(np.abs(samples - tone).max(axis=-1) < SAME_TONE * np.abs(tone - other).max())


def _patterns(walls: Mask) -> Iterator[tuple[slice, slice]]:
    """Each rectangle of rooms between posts, with the ring of blocks round it."""
    for top, left in product((0, 1), repeat=2):
        posts = walls[top::2, left::2]
        posted = posts[1:, 1:] & posts[1:, :-1] & posts[:-1, 1:] & posts[:-1, :-1]
        if min(posted.shape) < FEWEST_ROOMS:
            continue
        found = masks.parts(posted & ~walls[top + 1 : -1 : 2, left + 1 : -1 : 2])
        for (x, y, width, height), area in zip(found.boxes.tolist(), found.areas, strict=True):
            if area == width * height and min(width, height) >= FEWEST_ROOMS:
                own = walls[top + 2 * y :, left + 2 * x :][: 2 * height + 1, : 2 * width + 1]
                rows, columns = _linked(own, top + 2 * y), _linked(own.T, left + 2 * x)
                if rows and columns:
                    yield rows, columns


def _linked(walls: Mask, first: int) -> slice | None:
    """The rows without a margin at either end, which passes for rooms that no door leads to."""
    doors = np.flatnonzero(~walls[2:-2:2, 1::2].all(axis=1))
    return slice(first + 2 * doors[0], first + 2 * doors[-1] + 5) if len(doors) >= FEWEST_ROOMS - 1 else None


def _read(samples: Layer, wall: Layer, floor: Layer) -> tuple[Mask, list[Sign]] | None:
    """The walls and the signs of ends, by the block. None unless a wall rings them and marks hide no door."""
    of_wall, of_floor = _like(samples, wall, floor).sum(axis=2), _like(samples, floor, wall).sum(axis=2)
    rooms, rim = np.zeros((2, *of_wall.shape), np.bool_)
    rooms[1::2, 1::2] = rim[[0, -1]] = rim[:, [0, -1]] = True
    walls = (of_wall > of_floor) & ~rooms
    if (gates := rim & ~walls).sum() > MOST_GATES or gates[np.ix_([0, -1], [0, -1])].any():
        return None
    if not (walls[[1, -2], 1:-1].any() or walls[1:-1, [1, -2]].any()):  # that loop is the outer wall
        return None
    tints, painted = _tints(samples - floor), ~walls & (of_floor < samples.shape[2] - 1)
    rare = _without_twins(tints, of_floor, painted, among=painted & (rooms | gates))
    if (rare & ~rooms & ~rim & (of_floor == 0)).any():
        return None
    filled = painted & rooms & (of_floor == 0)
    marks = (rare & (rooms | gates)) | (filled if filled.sum() <= MOST_MARKS else False)
    signs = []
    for place in (PlanPixel(*each) for each in np.argwhere(gates | marks).tolist()):
        gate, mark = float(gates[place]), float(marks[place])
        green = mark * greenness(tints[place])
        signs.append(Sign(place, gate=gate, opening=gate, marked=mark, spot=mark, green=green))
    return walls, signs


def _tints(residues: Layer) -> Layer:
    """For each block, the unit step from the floor's colour towards the one that differs most."""
    furthest = np.abs(residues).max(axis=3).argmax(axis=2)
    tints = np.take_along_axis(residues, furthest[..., None, None], axis=2)[:, :, 0]
    return np.asarray(tints / (np.linalg.norm(tints, axis=2, keepdims=True) + 1e-6), np.float32)


def _without_twins(tints: Layer, bareness: NDArray[np.intp], painted: Mask, *, among: Mask) -> Mask:
    """The painted blocks that are no part of an answer: at most one other has as much of their colour."""
    some = tuple(np.argwhere(among)[:: 1 + among.sum() // MOST_COMPARED].T)
    alike = (tints[painted] @ tints[some].T > SAME_HUE) & (bareness[some] <= bareness[painted][:, None] + 2)
    rare = np.zeros_like(painted)
    rare[painted] = alike.sum(axis=1) <= 2
    return rare
