"""Walls that run along a mark, which the network may take for part of it."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from mazelens.solver.walls.plan import Mask

from . import masks
from .ink import Ink
from .views import View

FAINT_INK = 0.3  # darkness
OFF_CENTRE = 0.25  # of a mark's size: a line nearer to its middle is the mark's own ink
FRINGE = 0.55  # of the way from a mark's edge to its middle
LARGEST_MARK = 2.2  # pitches; a larger one is a drawing, with lines of its own
MOST_FEET = 8  # walls that touch one mark
SAMPLES = 24  # along a line


def with_covered_walls(view: View, outline: Mask, ink: Ink) -> View:
    """The view with each wall restored that runs on, in ink, past the side of a mark."""
    walls, inked = view.layers.walls > 0.5, (ink.darkness > FAINT_INK) | ink.solid
    found = masks.parts(masks.grown(view.layers.marks > 0.2, 3))
    restored, margin = np.zeros_like(walls), int(ink.pitch)
    for number in np.flatnonzero(
        (found.counts(outline) > 0) & (found.boxes[:, 2:].max(axis=1) < LARGEST_MARK * ink.pitch)
    ):
        left, top, width, height = found.boxes[number].tolist()
        box = np.s_[
            max(0, top - margin) : top + height + margin, max(0, left - margin) : left + width + margin
        ]
        mark = found.numbers[box] == number
        lines = _thin_lines(mark, walls[box], inked[box], ink.pitch)
        lines |= _lines_past(mark, walls[box] | lines, inked[box], ink.pitch)
        if _stays_open(mark, walls[box] | lines):
            restored[box] |= lines
    return view.relabelled(walls=restored)


def _thin_lines(mark: Mask, walls: Mask, inked: Mask, pitch: float) -> Mask:
    """Strokes no thicker than the walls, that carry on from them through the fringe of a mark."""
    if not (walls & inked & ~mark).any():
        return np.zeros_like(mark)
    radius = masks.stroke_width(walls & inked & ~mark) / 2 + 1
    body = masks.grown(masks.distance_to(~inked) > radius, radius + 0.5)
    depth = masks.distance_to(~mark)
    fringe = mark & (depth < FRINGE * depth.max())
    return masks.spread(walls, inked & fringe & ~body, int(pitch)) & ~walls


def _stays_open(mark: Mask, walls: Mask) -> bool:
    space = masks.part_at(~walls, masks.peak(masks.distance_to(~mark)))
    return bool((space & ~masks.grown(mark, 3)).any())


def _lines_past(mark: Mask, walls: Mask, inked: Mask, pitch: float) -> Mask:
    """Straight stretches between two walls, where the mark touches them."""
    lines = np.zeros_like(mark)
    touching = masks.parts(walls & masks.grown(mark, 2), corners=True)
    if not 2 <= len(touching.over(0)) <= MOST_FEET:
        return lines
    places = np.argwhere(mark)
    middle, size = places.mean(axis=0), np.ptp(places, axis=0).min() - 6
    near_ink, near_walls = masks.grown(inked, 1.5), masks.grown(walls, 1.5)
    feet = [np.argwhere(touching.numbers == number) for number in touching.over(0)]
    for one, other in combinations(feet, 2):
        gaps = np.linalg.norm(one[:, None] - other, axis=2)
        nearest = gaps < gaps.min() + 2
        first, second = one[nearest.any(axis=1)].mean(axis=0), other[nearest.any(axis=0)].mean(axis=0)
        along = (second - first) / np.hypot(*(second - first))
        across = np.array([-along[1], along[0]])
        aside = float((middle - first) @ across)
        inward, back = np.sign(aside) * across * pitch / 6, along * pitch * 0.6
        if (
            abs(aside) > OFF_CENTRE * size
            and max(_share(near_walls, first, first - back), _share(near_walls, second, second + back)) > 0.9
            and _share(near_ink, first, second) > 0.95
            and _share(inked, first + inward, second + inward) < 0.7  # or it is the edge of a filled cell
        ):
            lines |= masks.grown(masks.trail(mark.shape, np.array([first, second])), 1)
    return lines


def _share(mask: Mask, first: NDArray[np.float64], second: NDArray[np.float64]) -> float:
    """How much of a straight line lies in a mask."""
    places = np.linspace(first, second, SAMPLES).round().astype(int)
    places = places[((places >= 0) & (places < mask.shape)).all(axis=1)]
    return float(mask[places[:, 0], places[:, 1]].sum() / SAMPLES)
