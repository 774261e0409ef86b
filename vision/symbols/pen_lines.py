"""Rubbing out a route that somebody has drawn on a grid with a coloured pen."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.geometry import Points

from ..readings import Pixels
from .flattening import cell_shape, flatten, middles, pitches, split
from .grids import Grid, find_grids, search_picture
from .spots import THIN_STROKE, Grey, ink_of, nearest, square, to_grey

LEAST_CHROMA = 40
"""How much more of one colour than of another a pen takes up, of 255."""
BRIDGED = 5
"""About the longest break in a line where it crosses print, in pixels of the search picture."""
SHORTEST_LINE, MOST_COVER = 0.1, 0.05
"""Shares of the picture's longer side, and of its area."""
FEWEST_LINKS = 3
MOST_LINKS = 1.2
"""For each cell that a line passes. More make a mesh, as coloured tiles and pictures do."""
RULING = 6
"""A ruled line is at least this many times as long as a pen may be wide."""
WOBBLE, WIDEST_LINE = 0.17, 0.22
"""In cells. The first is how far a line may stray from the straight way between two."""
SIDE = 32
"""Of a flattened cell, in pixels."""
CLEARER = 0.95


class RubbedOut(NamedTuple):
    picture: Pixels
    grids: list[Grid]
    links: Points
    """The (n, 2, 2) centres of the pairs of cells that the line joins."""


def without_pen_lines(picture: Pixels) -> RubbedOut | None:
    """None unless a thin coloured line runs from cell to cell of a grid. Coloured walls run between them."""
    small = search_picture(picture)
    coloured = _coloured(small)
    strokes = _long_strokes(coloured)
    if not 0 < np.count_nonzero(strokes) < MOST_COVER * strokes.size:
        return None
    if not (grids := find_grids(_rubbed(small, strokes, THIN_STROKE))):
        return None
    centres = grids[0].centres
    area, links = _area_of(centres, strokes.shape), _links(strokes, centres)
    room = WIDEST_LINE * len(links) * np.prod(pitches(centres))
    if len(links) < FEWEST_LINKS or np.count_nonzero(coloured[area]) > room:  # the print itself is in colour
        return None
    if len(links) > MOST_LINKS * len(np.unique(links.reshape(-1, 2), axis=0)):
        return None
    scale = np.array(picture.shape[1::-1]) / small.shape[1::-1]
    mask = cv2.resize((strokes & area).astype(np.uint8), picture.shape[1::-1]) > 0
    return RubbedOut(
        _rubbed(picture, mask, round(THIN_STROKE * scale.max()) | 1),
        [replace(grid, centres=(grid.centres + 0.5) * scale - 0.5) for grid in grids],
        links * scale,
    )


def clearest_channel(picture: Pixels, centres: Points) -> int | None:
    """Red, green or blue, if it hides some of a grid's ink but not its print: marker, crayon or rings."""
    cell = cell_shape(centres, SIDE)
    sheet = flatten(picture, centres, cell)
    inks = (ink_of(grey, SIDE // 2 + 1) for grey in (to_grey(sheet), *np.moveaxis(sheet, 2, 0).copy()))
    usual, *amounts = (_amount(split(ink, cell)) for ink in inks)
    return int(np.argmin(amounts)) if min(amounts) < CLEARER * usual else None


def _amount(cells: Grey) -> float:
    """Of ink within the cells, against the darkness of the usual symbol."""
    return float(middles(cells, 0.8).mean() / (np.median(middles(cells, 0.5).max(axis=(2, 3))) + 1))


def _absorbed(picture: Pixels, stroke: int) -> tuple[Pixels, list[Grey]]:
    """The paper, and how much of its red, green and blue the thin strokes take up."""
    paper = np.asarray(cv2.morphologyEx(picture, cv2.MORPH_CLOSE, square(stroke)), np.uint8)
    shares = cv2.divide(cv2.subtract(paper, picture), np.maximum(paper, 32), scale=255)
    return paper, [np.asarray(share, np.uint8) for share in cv2.split(shares)]


def _coloured(picture: Pixels) -> Grey:
    """The thin strokes that are not black or grey, with their soft edges."""
    red, green, blue = _absorbed(picture, THIN_STROKE)[1]
    chroma = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    return np.asarray(cv2.dilate((chroma > LEAST_CHROMA).astype(np.uint8), square(3)), np.uint8)


def _long_strokes(coloured: Grey) -> NDArray[np.bool_]:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(coloured, square(BRIDGED)))
    long = stats[:, 2:4].max(axis=1) > SHORTEST_LINE * max(labels.shape)
    return np.asarray(long.take(labels) & (coloured > 0), np.bool_)


def _rubbed(picture: Pixels, mask: NDArray[np.bool_], stroke: int) -> Pixels:
    """A pen lets one colour through. Whatever takes up that one too is print."""
    paper, shares = _absorbed(picture, stroke)
    least = np.min([share[mask] for share in shares], axis=0) / 255
    pen = np.quantile(least, 0.7)
    clean = picture.copy()
    clean[mask] = paper[mask] * np.minimum((1 - least) / max(1 - pen, 0.01), 1)[:, None]
    # An opaque pen cuts the ruling, whose pieces would pass for parts of symbols.
    for line in (np.ones((stroke + 4, 1), np.uint8), np.ones((1, stroke + 4), np.uint8)):
        bridged = cv2.morphologyEx(clean, cv2.MORPH_OPEN, line)
        ruling = cv2.morphologyEx(bridged, cv2.MORPH_CLOSE, line, iterations=RULING)
        clean[mask] = np.minimum(clean[mask], ruling[mask])
    return clean


def _area_of(centres: Points, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    """A grid without its frame."""
    area, hull = np.zeros(shape, np.uint8), cv2.convexHull(centres.reshape(-1, 2).astype(np.int32))
    cv2.fillConvexPoly(area, hull, (1,))
    cv2.polylines(area, [hull], True, (1,), round(4 * WOBBLE * min(pitches(centres))))
    return area > 0


def _links(strokes: NDArray[np.bool_], centres: Points) -> Points:
    """The (n, 2, 2) pairs of neighbouring cells that the strokes join."""
    spacing, places = pitches(centres), centres.reshape(-1, 2)
    first, second = np.broadcast_arrays(np.arange(len(places))[:, None], nearest(places, places, 9)[1])
    pairs = places[np.column_stack([first[first < second], second[first < second]])]
    pairs = pairs[np.linalg.norm(pairs[:, 0] - pairs[:, 1], axis=1) < 1.5 * max(spacing)]
    along = np.linspace(pairs[:, 0], pairs[:, 1], 9)[2:-2]
    x, y = np.clip(np.rint(along), 0, np.array(strokes.shape[::-1]) - 1).astype(int).T
    away = cv2.distanceTransform((~strokes).astype(np.uint8), cv2.DIST_L2, 3)
    return np.asarray(pairs[(away[y, x] < WOBBLE * min(spacing)).all(axis=1)], np.float64)
