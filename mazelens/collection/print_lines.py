"""Finding the lines of print above and below a maze, before any of them is read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.vision.readings import Pixels

Grey = NDArray[np.uint8]

_REACH = 0.4  # of the maze's longer side, as is the next
_TALLEST_LETTER = 0.22
_SHORTEST_LETTER = 5  # pixels
_LEAST_CONTRAST = 35  # grey levels
_THUMBNAIL, _PAPER_WINDOW = 64, 15  # the paper's own tone is the median of this window on a thumbnail
_MOST_LETTERS = 2000
# These are in letter heights.
_WIDEST_LETTER = 6.0
_WIDEST_SPACE = 2.0
_UNLIKE_HEIGHT = 2.1
_PADDING = 0.35
_READING_HEIGHT = 28  # pixels; the size of type that Tesseract reads best
_FEWEST_FOR_SLOPE = 5  # letters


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

    @property
    def box(self) -> Box:
        edges = np.array(self.letters)
        return Box(*edges[:, :2].min(axis=0).tolist(), *edges[:, 2:].max(axis=0).tolist())

    @property
    def size(self) -> float:
        """The height of its taller letters."""
        return float(np.quantile([letter.height for letter in self.letters], 0.8))

    def straightened(self) -> Grey:
        """The line alone: level, dark on white, and at the size for reading."""
        edges = np.array(self.letters) - np.tile(self.corner, 2)
        x, y = (edges[:, :2] + edges[:, 2:]).T / 2
        slope = float(np.polyfit(x, y, 1)[0]) if len(x) >= _FEWEST_FOR_SLOPE and np.ptp(x) else 0.0
        left, right = (
            edges[:, 0].min() - 2 * _PADDING * self.size,
            edges[:, 2].max() + 2 * _PADDING * self.size,
        )
        top = np.min(edges[:, 1] - slope * x) - _PADDING * self.size
        bottom = np.max(edges[:, 3] - slope * x) + _PADDING * self.size
        level = cv2.warpAffine(
            self.ink,
            np.array([[1, 0, left], [slope, 1, top + slope * left]]),
            (round(right - left), round(bottom - top)),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        )
        zoom = _READING_HEIGHT / self.size
        scaled = cv2.resize(
            level, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
        )
        return np.asarray(255 - cv2.convertScaleAbs(scaled, alpha=255 / max(1, int(scaled.max()))), np.uint8)


def lines_beside(picture: Pixels, maze: Box, others: Sequence[Box]) -> list[PrintLine]:
    """The lines above and below a maze that are nearer to it than to any other."""
    reach = _REACH * maze.span
    left, right = maze.left - reach, maze.right + reach
    zones = Box(left, maze.top - reach, right, maze.top), Box(left, maze.bottom, right, maze.bottom + reach)
    lines = (line for zone in zones for line in _lines_in(picture, zone, maze.span, others))
    return [line for line in lines if all(line.box.distance(maze) < line.box.distance(o) for o in others)]


def _lines_in(picture: Pixels, zone: Box, span: float, mazes: Sequence[Box]) -> list[PrintLine]:
    left, top, right, bottom = (max(0, round(edge)) for edge in zone)
    part = picture[top:bottom, left:right]
    if min(part.shape[:2]) <= _SHORTEST_LETTER:
        return []
    ink = _ink(np.asarray(cv2.cvtColor(part, cv2.COLOR_RGB2GRAY), np.uint8))
    for maze in mazes:
        x0, y0, x1, y1 = (max(0, round(edge)) for edge in np.subtract(maze, (left, top) * 2))
        ink[y0:y1, x0:x1] = 0
    level = max(_LEAST_CONTRAST, cv2.threshold(ink, 0, 255, cv2.THRESH_OTSU)[0])
    if int(ink.max()) <= level:
        return []
    stats = cv2.connectedComponentsWithStats((ink > level).view(np.uint8))[2][1:]
    width, height = stats[:, 2], stats[:, 3]
    fitting = (
        (height >= _SHORTEST_LETTER) & (height <= _TALLEST_LETTER * span) & (width <= _WIDEST_LETTER * height)
    )
    largest = sorted(stats[fitting].tolist(), key=lambda stat: -stat[3])[:_MOST_LETTERS]
    letters = sorted(Box(left + x, top + y, left + x + w, top + y + h) for x, y, w, h, _ in largest)
    return [PrintLine(tuple(line), ink, (left, top)) for line in _chained(letters)]


def _ink(grey: Grey) -> Grey:
    """The difference from the paper, so that light type on a dark page counts too."""
    zoom = _THUMBNAIL / max(grey.shape)
    size = [max(1, round(side * zoom)) for side in grey.shape[::-1]]
    thumbnail = cv2.resize(grey, size, interpolation=cv2.INTER_NEAREST)
    mirrored = cv2.copyMakeBorder(thumbnail, *[_PAPER_WINDOW] * 4, cv2.BORDER_REFLECT)
    paper = cv2.medianBlur(mirrored, _PAPER_WINDOW)[
        _PAPER_WINDOW:-_PAPER_WINDOW, _PAPER_WINDOW:-_PAPER_WINDOW
    ]
    return np.asarray(cv2.absdiff(grey, cv2.resize(paper, grey.shape[::-1])), np.uint8)


def _chained(letters: Sequence[Box]) -> list[list[Box]]:
    """Each letter, from the left, continues a line whose last letters are level with it, and alike."""
    lines: list[list[Box]] = []
    for letter in letters:
        line = next(
            (line for line in reversed(lines) if any(_follows(letter, last) for last in line[-3:])), None
        )
        if line is None:
            lines.append([letter])
        else:
            line.append(letter)
    return lines


def _follows(letter: Box, last: Box) -> bool:
    shared = min(letter.bottom, last.bottom) - max(letter.top, last.top)
    if shared <= 0:
        return False
    smaller, larger = sorted((letter.height, last.height))
    near = letter.left - last.right < _WIDEST_SPACE * larger
    return near and shared > smaller / 2 and larger < _UNLIKE_HEIGHT * smaller
