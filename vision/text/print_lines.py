"""Finding the lines of print above and below a maze, before any of them is read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ..readings import Pixels

Grey = NDArray[np.uint8]

# These are shares of the maze's longer side.
_ABOVE, _BELOW, _ASIDE = 0.8, 0.3, 0.3
_INSET = 0.06  # a maze's outline may take in part of its title
_TALLEST_LETTER = 0.22

_SHORTEST_LETTER = 5  # pixels
_LEAST_CONTRAST = 35  # grey levels
_THUMBNAIL, _PAPER_WINDOW = 64, 15  # the paper's own tone is the median of this window on a thumbnail
_MOST_LETTERS = 2000

# These are in letter heights.
_WIDEST_LETTER = 6.0
_WIDEST_SPACE = 2.0
_UNLIKE_HEIGHT = 2.1
_LINE_END = _WIDEST_SPACE * _UNLIKE_HEIGHT
_PADDING = 0.35
_PARAGRAPH_GAP, _SAME_TYPE = 1.2, 1.3

_READING_HEIGHT = 28  # pixels; the size of type that Tesseract reads best
_FEWEST_FOR_SLOPE, _FEWEST_FOR_CURVE = 5, 16  # letters
_WIDEST_ZONE = 32_000  # pixels; OpenCV warps no more


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def span(self) -> float:
        return max(self.right - self.left, self.height)

    def distance(self, other: "Box") -> float:
        across = max(self.left - other.right, other.left - self.right, 0)
        return float(np.hypot(across, max(self.top - other.bottom, other.top - self.bottom, 0)))


@dataclass(frozen=True, eq=False)
class PrintLine:
    letters: tuple[Box, ...]
    """From left to right, in the page's pixels."""
    ink: Grey
    """How far each pixel round the line is from the paper's tone. Its first pixel lies at `corner`."""
    corner: tuple[int, int]

    @cached_property
    def box(self) -> Box:
        edges = np.array(self.letters)
        return Box(*edges[:, :2].min(axis=0).tolist(), *edges[:, 2:].max(axis=0).tolist())

    @cached_property
    def size(self) -> float:
        """The height of its taller letters."""
        return float(np.quantile([letter.height for letter in self.letters], 0.8))

    def adjoins(self, other: "PrintLine") -> bool:
        """Whether the two are in the same type, and as close as the lines of a paragraph."""
        smaller, larger = sorted((self.size, other.size))
        near = self.box.distance(other.box) < _PARAGRAPH_GAP * larger
        return other is not self and near and larger < _SAME_TYPE * smaller

    def straightened(self) -> Grey:
        """The line alone: level although its page tilts or curls, dark on white, and sized for reading."""
        left, top, right, bottom = (np.array(self.letters) - np.tile(self.corner, 2)).T
        middles, padding = (left + right) / 2, _PADDING * self.size
        degree = sum(len(set(middles)) >= fewest for fewest in (_FEWEST_FOR_SLOPE, _FEWEST_FOR_CURVE))
        course = np.poly1d(np.polyfit(middles, (top + bottom) / 2, degree))
        along = np.arange(left.min() - 2 * padding, right.max() + 2 * padding)
        across = np.arange(min(top - course(middles)) - padding, max(bottom - course(middles)) + padding)
        places = np.stack(np.broadcast_arrays(along, course(along) + across[:, None]), dtype=np.float32)
        level = cv2.remap(self.ink, places[0], places[1], cv2.INTER_LINEAR)
        zoom = _READING_HEIGHT / self.size
        smoothing = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
        scaled = cv2.resize(level, None, fx=zoom, fy=zoom, interpolation=smoothing)
        return np.asarray(255 - cv2.convertScaleAbs(scaled, alpha=255 / max(1, int(scaled.max()))), np.uint8)


def lines_beside(picture: Pixels, maze: Box, others: Sequence[Box]) -> list[PrintLine]:
    """The lines above and below a maze that are nearer to it than to any other."""
    up, down, aside, inset = (share * maze.span for share in (_ABOVE, _BELOW, _ASIDE, _INSET))
    left, right = maze.left - aside, maze.right + aside
    above = _lines_in(picture, Box(left, maze.top - up, right, maze.top + inset), maze.span, others)
    below = _lines_in(picture, Box(left, maze.bottom - inset, right, maze.bottom + down), maze.span, others)
    return [
        line
        for line in (*above, *below)
        if (line.box.top < maze.top or line.box.bottom > maze.bottom)
        and (line.box.right > maze.left - inset and line.box.left < maze.right + inset)
        and all(line.box.distance(maze) < line.box.distance(other) for other in others)
    ]


def _lines_in(picture: Pixels, zone: Box, span: float, mazes: Sequence[Box]) -> list[PrintLine]:
    left, top, right, bottom = (max(0, round(edge)) for edge in zone)
    part = picture[top:bottom, left:right]
    if min(part.shape[:2]) <= _SHORTEST_LETTER or max(part.shape) > _WIDEST_ZONE:
        return []
    ink = _ink(np.asarray(cv2.cvtColor(part, cv2.COLOR_RGB2GRAY), np.uint8))
    for maze in mazes:
        x0, y0, x1, y1 = (max(0, round(edge)) for edge in np.subtract(maze, (left, top) * 2))
        ink[y0:y1, x0:x1] = 0
    level = max(_LEAST_CONTRAST, cv2.threshold(ink, 0, 255, cv2.THRESH_OTSU)[0])
    if int(ink.max()) <= level:
        return []
    stats = cv2.connectedComponentsWithStats((ink > level).view(np.uint8))[2][1:]
    _, first_row, width, height, _ = stats.T
    uncut = (first_row > 0) & (first_row + height < len(ink))
    fitting = (
        (height >= _SHORTEST_LETTER) & (height <= _TALLEST_LETTER * span) & (width <= _WIDEST_LETTER * height)
    )
    largest = sorted(stats[fitting & uncut].tolist(), key=lambda stat: -stat[3])[:_MOST_LETTERS]
    letters = sorted(Box(left + x, top + y, left + x + w, top + y + h) for x, y, w, h, _ in largest)
    return [PrintLine(tuple(line), ink, (left, top)) for line in _chained(letters)]


def _ink(grey: Grey) -> Grey:
    """The difference from the paper, so that light type on a dark page counts too."""
    zoom = _THUMBNAIL / max(grey.shape)
    size = [max(1, round(side * zoom)) for side in grey.shape[::-1]]
    thumbnail = cv2.resize(grey, size, interpolation=cv2.INTER_NEAREST)
    mirrored = np.pad(thumbnail, _PAPER_WINDOW, "symmetric")
    paper = cv2.medianBlur(mirrored, _PAPER_WINDOW)[
        _PAPER_WINDOW:-_PAPER_WINDOW, _PAPER_WINDOW:-_PAPER_WINDOW
    ]
    return np.asarray(cv2.absdiff(grey, cv2.resize(paper, grey.shape[::-1])), np.uint8)


def _chained(letters: Sequence[Box]) -> list[list[Box]]:
    """Each letter, from the left, continues the line whose last letters are most nearly level with it."""
    lines: list[list[Box]] = []
    unended: list[list[Box]] = []
    for letter in letters:
        unended = [line for line in unended if letter.left - line[-1].right < _LINE_END * line[-1].height]
        fits = [max(_fit(letter, last) for last in line[-3:]) for line in unended]
        if any(fits):
            unended[fits.index(max(fits))].append(letter)
        else:
            lines.append([letter])
            unended.append(lines[-1])
    return lines


def _fit(letter: Box, last: Box) -> float:
    """How well a letter follows another, or 0 if it is of another line."""
    shared = min(letter.bottom, last.bottom) - max(letter.top, last.top)
    if shared <= 0:
        return 0
    smaller, larger = sorted((letter.height, last.height))
    gap = max(0, letter.left - last.right) / larger
    follows = gap < _WIDEST_SPACE and shared > smaller / 2 and larger < _UNLIKE_HEIGHT * smaller
    return shared / larger / (1 + gap) if follows else 0
