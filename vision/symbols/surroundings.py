"""The words printed round a grid: flattened for Tesseract, and as a sign of which way is up."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ..readings import Pixels
from .cutouts import window
from .labels import INDEX, LOWER, UPPER
from .lattice import Points
from .network import classify
from .sheet import pitches, widened
from .spots import Floats, Grey, Spots, ink_of, separate_marks, square, to_grey

REACH = 1.0
"""How far from a grid its caption may be, in the grid's longer sides."""
GRID_PIXELS = 640
FAINTEST_LETTER = 40
DARKEST_PAPER = 0.3
"""As a share of the paper under the grid. Anything darker is the table."""
LETTER_HEIGHT = 21
"""Tesseract reads best at about this size."""
FEWEST_LETTERS, MOST_LETTERS = 6, 1000
VOTERS, CLEAR_LEAD = 16, 2.5


@dataclass(frozen=True, eq=False)
class Surroundings:
    """Ink on the flattened page, and the letters in it, nearest to the grid first."""

    ink: Grey
    letters: Spots

    def quarters_to_upright(self) -> int | None:
        """How many anticlockwise quarter turns set the words upright, if they tell."""
        if len(self.letters) < FEWEST_LETTERS:
            return None
        sizes = self.letters.sizes[: 10 * VOTERS]
        single = np.flatnonzero(sizes.max(axis=1) < 2 * sizes.min(axis=1))
        chosen = np.union1d(single[:VOTERS], single[np.argsort(-sizes[single].min(axis=1))[:VOTERS]])
        if len(chosen) < FEWEST_LETTERS:
            return None
        glyphs = np.array([self._glyph(index) for index in chosen])
        along = np.abs(
            self.letters.centres[self.letters.nearest(1)[chosen, 0]] - self.letters.centres[chosen]
        )
        level = (along[:, 0] > along[:, 1]).mean()
        text, votes = [INDEX[letter] for letter in LOWER + UPPER], {}
        weights = sizes[chosen].min(axis=1) / sizes[chosen].min(axis=1).mean()  # a title is the clearest
        for quarters in (0, 2) if level > 0.75 else (1, 3) if level < 0.25 else range(4):
            chances = classify(np.rot90(glyphs, quarters, (1, 2)))
            votes[quarters] = float(weights @ chances[:, text].sum(axis=1) ** 2)
        *_, second, best = sorted(votes, key=votes.__getitem__)
        return best if votes[best] > votes[second] + CLEAR_LEAD else None

    def _glyph(self, index: int) -> Floats:
        """One letter without its neighbours."""
        size = self.letters.sizes[index].astype(int) + 2
        letter = cv2.getRectSubPix(self.ink, size.tolist(), self.letters.centres[index].tolist())
        alone = np.pad(letter, size.max()).astype(np.uint8)
        glyph = window(alone, (np.array(alone.shape[::-1]) - 1) / 2, 1.4 * size.max())
        return (glyph / max(1, glyph.max())).astype(np.float32)

    def page(self) -> Grey | None:
        """The words alone, dark on white and at Tesseract's size."""
        letters = self.letters
        if len(letters) < FEWEST_LETTERS:
            return None
        height = float(np.median(letters.sizes[:, 1]))
        kept = np.zeros_like(self.ink)
        for centre, size in zip(letters.centres, letters.sizes / 2 + (3 * height, height), strict=True):
            cv2.rectangle(
                kept, (centre - size).astype(int).tolist(), (centre + size).astype(int).tolist(), 255, -1
            )
        left, top, width, depth = cv2.boundingRect(kept)
        ink = (self.ink & kept)[top : top + depth, left : left + width]
        black = cv2.convertScaleAbs(ink, alpha=235 / float(np.median(letters.strengths)))
        scale = min(LETTER_HEIGHT / height, 3)
        sized = cv2.resize(black, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
        return np.pad(255 - sized, LETTER_HEIGHT, constant_values=255).astype(np.uint8)


def look_around(picture: Pixels, centres: Points, neighbours: Sequence[Points] = ()) -> Surroundings:
    """Words nearer to one of the `neighbours`, the centres of other grids, are theirs."""
    to_flat, size = _flattening(picture, centres)
    grey = cv2.warpPerspective(to_grey(picture), to_flat, size, flags=cv2.INTER_LINEAR, borderValue=0)
    ink = ink_of(np.asarray(grey, np.uint8), GRID_PIXELS // 40 | 1)
    outlines = [_outline(grid, to_flat) for grid in (centres, *neighbours)]
    paper = cv2.dilate(grey, square(9))
    ink[
        paper
        < DARKEST_PAPER * np.median(cv2.getRectSubPix(paper, (200, 200), outlines[0].mean(axis=0).tolist()))
    ] = 0
    for outline in outlines:
        cv2.fillConvexPoly(ink, outline.astype(np.int32), 0)
    letters = _letters(ink)
    away = np.array(
        [[-cv2.pointPolygonTest(o, at.tolist(), True) for o in outlines] for at in letters.centres]
    )
    away = away.reshape(-1, len(outlines))
    order = np.argsort(away[:, 0])
    return Surroundings(ink, letters.only(order[away.argmin(axis=1)[order] == 0][:MOST_LETTERS]))


def _flattening(picture: Pixels, centres: Points) -> tuple[Points, tuple[int, int]]:
    """The map from the picture to a flat page round the grid, and that page's size."""
    spacing = np.array(pitches(centres))[::-1]
    flat = np.argwhere(np.ones(centres.shape[:2]))[:, ::-1] * spacing
    scale = GRID_PIXELS / flat.max()
    to_flat = cv2.findHomography(centres.reshape(-1, 2), flat * scale)[0]
    reach = REACH * GRID_PIXELS
    low, high = np.full(2, -reach), flat.max(axis=0) * scale + reach
    height, width = picture.shape[:2]
    corners = np.array([(0, 0, 1), (width, 0, 1), (width, height, 1), (0, height, 1)]) @ to_flat.T
    if (corners[:, 2] > 0).all():  # else the horizon is in view
        seen = corners[:, :2] / corners[:, 2:]
        low, high = np.maximum(low, seen.min(axis=0)), np.minimum(high, seen.max(axis=0))
    shift = np.array([[1, 0, -low[0]], [0, 1, -low[1]], [0, 0, 1]])
    return shift @ to_flat, (int(high[0] - low[0]) + 1, int(high[1] - low[1]) + 1)


def _outline(centres: Points, to_flat: Points) -> Floats:
    corners = 0.65 * _corners(widened(centres)) + 0.35 * _corners(centres)
    return np.asarray(cv2.perspectiveTransform(corners[None], to_flat)[0], np.float32)


def _corners(centres: Points) -> Points:
    return centres[[0, 0, -1, -1], [0, -1, -1, 0]]


def _letters(ink: Grey) -> Spots:
    """Marks of a letter's or a word's size that stand in close company."""
    spots = separate_marks(ink, FAINTEST_LETTER)
    shortest, longest = spots.sizes.min(axis=1), spots.sizes.max(axis=1)
    spots = spots.only((shortest >= 4) & (shortest < GRID_PIXELS / 9) & (longest < 9 * shortest))
    if len(spots) < FEWEST_LETTERS:
        return spots
    spots = spots.only(np.argsort(-spots.strengths)[: 4 * MOST_LETTERS])
    spots = spots.only(spots.strengths > 0.5 * np.median(spots.strengths[:30]))
    if len(spots) < FEWEST_LETTERS:
        return spots
    near, shortest = spots.nearest(4), spots.sizes.min(axis=1)
    close = np.linalg.norm(spots.centres[near] - spots.centres[:, None], axis=2) < 4 * np.maximum(
        shortest[:, None], shortest[near]
    )
    chunky = spots.sizes.max(axis=1) < 2.5 * shortest  # wood grain is all slivers
    return spots.only((close & chunky[near]).sum(axis=1) >= 2)
