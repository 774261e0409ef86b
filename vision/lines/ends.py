"""The ends of pieces, and the facts by which each is judged to be a tip, a break or a stray.

Piece k has the ends 2k (its first point) and 2k + 1 (its last).
"""

import cv2
import numpy as np
from scipy.ndimage import maximum_filter
from scipy.spatial import KDTree

from mazelens.solver.geometry import Points
from mazelens.solver.lines.curves import cross, headings, unit

from ..readings import Pixels
from .network import Layers, at_half_size, chance, pixels_of
from .pen import Pen

TAIL = 45  # points behind an end that are looked at
AHEAD = np.array([-4, 0, 4, 9, 15, 22])  # pixels beyond an end
LEADERS = 12  # the ends of the longest pieces, which are surely strands


class Ends:
    def __init__(self, pieces: list[Points], layers: Layers, pixels: Pixels, pen: Pen) -> None:
        inward = [way for piece in pieces for way in (piece, piece[::-1])]
        self.length = np.array([len(way) for way in inward])
        steps = np.minimum(np.arange(TAIL), self.length[:, None] - 1)
        self.tails = tails = np.array([way[step] for way, step in zip(inward, steps, strict=True)])
        self.at, self.way = tails[:, 0], unit(tails[:, 0] - tails[:, 7])
        x, y = pixels_of(tails[:, 1:], pixels.shape)
        self.colour = np.median(cv2.cvtColor(pixels[y, x], cv2.COLOR_RGB2LAB), axis=1)
        self.width = np.median(at_half_size(layers.width, tails), axis=1)
        ways = np.array([headings(way)[step] for way, step in zip(inward, steps, strict=True)])
        self.ink = _ink(pen.sections(tails[:, 6::2], ways[:, 6::2]), self.length)
        """The logarithm of the ink across the tail, or NaN where that is short or varies, as dots do."""
        strength = chance(layers.lines[y, x].max(axis=2))
        whole = np.repeat([_summary(piece, layers, pen) for piece in pieces], 2, axis=0)
        leaders = np.argsort(-self.length)[:LEADERS]
        unlike = np.linalg.norm(self.colour[:, None] - self.colour[leaders], axis=2)
        self.facts = np.column_stack(
            [
                np.log(self.length) / 2 - 2,
                np.log(self.width) - 1.5,
                strength[:, :4].mean(axis=1),
                strength[:, :24].mean(axis=1),
                pen.likeness(tails[:, :12:3], ways[:, :12:3], 1)[0].mean(axis=1),
                whole,
                np.log(self.width / np.median(self.width[leaders])) * 3,
                np.sqrt(np.quantile(unlike, [0.1, 0.5], axis=1).T) / 5,
                self._facts_ahead(layers, pen),
                self._surroundings(pieces),
            ]
        )
        self.page_facts = np.append(np.median(whole[leaders], axis=0), pen.usual)
        """What is usual for this picture's strands."""

    def _facts_ahead(self, layers: Layers, pen: Pen) -> Points:
        """Whether a tip lies straight ahead, or more line."""
        ahead = self.at[:, None] + self.way[:, None] * AHEAD[:, None]
        x, y = pixels_of(ahead[:, 2:5], layers.lines.shape)
        likeness, contrast = pen.likeness(ahead[:, 2:], self.way[:, None], 2)
        return np.column_stack(
            [
                np.sqrt(at_half_size(maximum_filter(layers.tips, 3), ahead[:, [0, 1, 3, 5]])),
                at_half_size(layers.shared, ahead[:, [0, 2]]),
                chance(layers.lines[y, x].max(axis=2)),
                likeness,
                contrast[:, :2] / 2,
            ]
        )

    def _surroundings(self, pieces: list[Points]) -> Points:
        """How far the nearest piece is from spots ahead, and how much line lies further on and further out.

        Tips point into the open.
        """
        points = np.concatenate(pieces)
        ahead = self.at[:, None] + self.way[:, None] * np.array([10, 25, 50])[:, None]
        beyond = [
            (way @ points[::10].T > (way * self.at).sum(axis=1, keepdims=True)).mean(axis=1)
            for way in (self.way, self.at - points.mean(axis=0))
        ]
        return np.column_stack([np.log(KDTree(points[::2]).query(ahead)[0] + 2) - 2, *np.sqrt(beyond) * 2])


def _ink(sections: Points, lengths: Points) -> Points:
    paper = np.median(sections[..., [0, -1]], axis=(1, 2), keepdims=True)
    amounts = np.abs(sections - paper).sum(axis=2)
    low, middle, high = np.log(np.quantile(amounts, [0.2, 0.4, 0.6], axis=1) + 1)
    return np.where((high - low < 0.12) & (lengths >= TAIL), middle, np.nan)


def _summary(piece: Points, layers: Layers, pen: Pen) -> list[float]:
    """How clearly a whole piece was seen, how far it is shared, how like the pen it is, and how bent."""
    points, ways = piece[1::3], headings(piece)[1::3]
    x, y = pixels_of(points, layers.lines.shape)
    likeness, contrast = pen.likeness(points, ways)
    return [
        float(chance(layers.lines[y, x].max(axis=1)).mean()),
        float(at_half_size(layers.shared, points).mean()),
        float(likeness.mean()),
        float(contrast.mean()),
        3 * float(np.sqrt(np.abs(cross(ways[1:], ways[:-1]))).sum()) / max(1, len(ways) - 1),
    ]
