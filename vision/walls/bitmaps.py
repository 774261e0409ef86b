"""Mazes drawn one pixel, or one exact block of pixels, to a cell. They need no network."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from mazelens.solver.doubts import EVEN_CHANCE, Doubt, DoubtKind
from mazelens.solver.geometry import Point
from mazelens.solver.walls.plan import FloorPlan, Mask, PlanPixel, WallMaze
from mazelens.solver.walls.routing import gates, nearest_floor

from ..readings import Pixels, PlanPlacement
from . import masks
from .labyrinths import FLAWLESS, longest_way
from .reading import WallReading

SAMPLED_LINES = 64
MARKS_SHARE, ANSWER_SHARE = 0.03, 0.25  # of the pixels may have other colours
LARGEST_MARK = 6  # blocks
SMALLEST_SIDE = 5
LEGIBLE_BLOCK = 4  # pixels
FRAMED, CLOSED_FRAME = 0.72, 0.93  # see _framing
WHOLE = 0.9  # of a floor, in one piece; the rest are pockets
CROPPED = 0.4  # a side with more floor than this has lost its wall
CORNERS = np.ix_([0, -1], [0, -1])


class _Paint(NamedTuple):
    """What has neither of the two tones."""

    spots: list[PlanPixel]
    tips: list[PlanPixel]
    """Of an answer."""


def read_bitmap(picture: Pixels, start: Point | None, goal: Point | None) -> WallReading | None:
    """The maze, or None if the picture is not of this kind."""
    tones = _two_tones(picture)
    if tones is None:
        return None
    dark, light = (cv2.inRange(picture, tone, tone) for tone in tones)
    # The walls are the tone that best frames the maze, once a margin of the other is cut away.
    ink, paper = max((dark, light), (light, dark), key=lambda layers: _framing(layers[0]))
    left, top, width, height = cv2.boundingRect(ink)
    box = np.s_[top : top + height, left : left + width]
    block = _block_size(ink[box])
    if block >= LEGIBLE_BLOCK and _has_finer_print(cv2.bitwise_or(ink, paper), box, block):
        return None
    rim, blank = (layer[box][::block, ::block] > 0 for layer in (ink, paper))
    if min(rim.shape) < SMALLEST_SIDE or _framing(ink) < FRAMED or not _has_narrow_corridors(~rim):
        return None
    coloured = ~(rim | blank)
    paint = _paint(coloured)
    if np.count_nonzero(coloured) > MARKS_SHARE * coloured.size and (paint.spots or not paint.tips):
        return None
    if (walls := _walls_among(rim, blank)) is None:
        return None
    # A mark on a corner of the outer wall stands for the room within it.
    walls[CORNERS] |= coloured[CORNERS] & walls[np.ix_([1, -2], [0, -1])] & walls[np.ix_([0, -1], [1, -2])]
    placement = PlanPlacement(Point(left + (block - 1) / 2, top + (block - 1) / 2), block)
    plan = FloorPlan(~walls, np.ones_like(walls), 1.0)
    given = [end and nearest_floor(plan, placement.to_plan(end)) for end in (start, goal)]
    colours = picture[box][::block, ::block]
    greenest_first = sorted(
        _shown_ends(plan, paint), key=lambda end: int(colours[end][0]) - int(colours[end][1])
    )
    return _with_ends(plan, placement, greenest_first, *given)


def _walls_among(rim: Mask, other: Mask) -> Mask | None:
    """A maze with no outer wall is framed by its corridors, which part the other tone into many pieces."""
    sides = other[0], other[-1], other[:, 0], other[:, -1]
    gaps = sum(np.count_nonzero(side[1:] > side[:-1]) for side in sides)
    if 0 < gaps <= 2:
        return rim
    pieces = masks.parts(~rim).areas
    is_in_pieces = np.count_nonzero(pieces) > 2 and pieces.max() < WHOLE * pieces.sum()
    if not gaps:  # the frame may be the page's margin, round such a maze or round an outer wall
        has_a_loop = other.any() and _framing(masks.as_bytes(other) * 255) == CLOSED_FRAME
        return None if is_in_pieces or has_a_loop else rim
    return other if is_in_pieces and len(masks.parts(~other).over(0)) == 1 else rim


def _has_finer_print(two_toned: np.ndarray, box: tuple[slice, slice], block: int) -> bool:
    """Whether words or drawings lie off the grid of blocks. The network can tell what they mean."""
    others = two_toned == 0
    return bool(others.sum() > others[box].sum() or (others.any() and _block_size(two_toned[box]) % block))


def _framing(ink: np.ndarray) -> float:
    """How much of the rim of the ink's bounding box is ink. A rim with no gate at all is a mere margin."""
    left, top, width, height = cv2.boundingRect(ink)
    cut = ink[top : top + height, left : left + width]
    share = float(np.concatenate([cut[0], cut[-1], cut[:, 0], cut[:, -1]]).mean() / 255)
    return share if share < 1 else CLOSED_FRAME


def _two_tones(picture: Pixels) -> list[tuple[int, ...]] | None:
    """The darker and the lighter colour, if most pixels have one of two."""
    sample = picture[:: len(picture) // SAMPLED_LINES | 1, :: picture.shape[1] // SAMPLED_LINES | 1]
    codes, counts = np.unique(sample.astype(np.int32) @ np.array([1 << 16, 1 << 8, 1]), return_counts=True)
    usual = np.argsort(-counts)[:2]
    if len(codes) < 2 or counts[usual].sum() < (1 - ANSWER_SHARE) * counts.sum():
        return None
    return sorted((tuple(int(code).to_bytes(3)) for code in codes[usual]), key=sum)


def _block_size(ink: np.ndarray) -> int:
    edges = [*ink.shape]
    for lines in (ink, ink.T):
        edges += (
            np.flatnonzero(np.diff(lines[:: len(lines) // SAMPLED_LINES | 1], axis=1).any(axis=0)) + 1
        ).tolist()
    return max(1, int(np.gcd.reduce(edges)))


def _has_narrow_corridors(floor: Mask) -> bool:
    """Whether most floor is in corridors one pixel wide, and leads somewhere."""
    sample = floor[:400, :400]
    wide = cv2.erode(masks.as_bytes(sample), np.ones((2, 2), np.uint8))
    connected = masks.parts(sample).areas.max()
    return bool(
        sample.mean() > 0.25 and wide.sum() < 0.3 * sample.sum() and connected >= min(sample.shape) - 2
    )


def _paint(coloured: Mask) -> _Paint:
    if not coloured.any():
        return _Paint([], [])
    found = masks.parts(coloured)
    numbers, tips = list(found.over(0)), []
    if found.boxes[numbers[0], 2:].max() > LARGEST_MARK:
        way, covered = longest_way(found.numbers == numbers[0], 0.5)
        if covered > FLAWLESS:
            numbers, tips = numbers[1:], [PlanPixel(*tip) for tip in sorted(way[[0, -1]].tolist())]
    return _Paint([PlanPixel(*found.centres[each].round().astype(int).tolist()) for each in numbers], tips)


def _shown_ends(plan: FloorPlan, paint: _Paint) -> list[PlanPixel]:
    """An answer that sets out from one of two ends may have been given up, so its other tip is no third."""
    marks = [nearest_floor(plan, spot) for spot in paint.spots] if len(paint.spots) <= 2 else []
    found = marks if len(marks) == 2 else list(dict.fromkeys(marks + _walled_gates(plan)))
    loose = [tip for tip in paint.tips if all(math.dist(tip, end) > 2 for end in found)]
    return found + loose if len(found) < 2 or len(loose) == 2 else found


def _walled_gates(plan: FloorPlan) -> list[PlanPixel]:
    """The gates, but for those along a side whose wall has been cropped away."""
    found = gates(plan)
    for axis in (0, 1):
        for line in (0, plan.floor.shape[axis] - 1):
            if plan.floor.take(line, axis).mean() > CROPPED:
                found = [gate for gate in found if gate[axis] != line]
    return found


def _with_ends(
    plan: FloorPlan,
    placement: PlanPlacement,
    found: list[PlanPixel],
    start: PlanPixel | None,
    goal: PlanPixel | None,
) -> WallReading:
    given = [end for end in (start, goal) if end]
    for end in given:
        # A given end stands in for the nearer of two found ones.
        if len(found) == 2 or end in found:
            found.remove(min(found, key=lambda place: np.hypot(*np.subtract(place, end))))
    sure = len(given) == 2 or len(found) == 2 - len(given)
    found += [nearest_floor(plan, PlanPixel(*plan.floor.shape))] if found else []
    found = found or [nearest_floor(plan, PlanPixel(0, 0)), nearest_floor(plan, PlanPixel(*plan.floor.shape))]
    start = start or found.pop(0)
    maze = WallMaze(plan, start, goal or next((end for end in found if end != start), start))
    doubt = Doubt(DoubtKind.ENDS_UNCLEAR)
    chances = tuple(1 if sure or end in given else EVEN_CHANCE for end in (maze.start, maze.goal))
    return WallReading(maze, placement, () if sure else (doubt,), end_chances=(chances[0], chances[1]))
