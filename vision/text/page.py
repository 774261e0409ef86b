"""The lines of print on one picture, each found and read at most once, however many readers ask."""

import weakref
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ..readings import Pixels
from .ocr import DETECTION_SIDE, TextBox, TextReaderError, cut_out, find_boxes, recognise_any_way_up

LEGIBLE = 0.6
"""The least score of a line that is passed on: walls and drawings read as stray letters below it."""


@dataclass(frozen=True)
class TextLine:
    """A line of print, or a word that stands alone."""

    text: str
    box: TextBox
    score: float
    """From 0 to 1."""
    turns: int = 0
    """The quarter turns to the left that would set it upright."""


@dataclass
class _Memory:
    boxes: dict[int, list[TextBox]] = field(default_factory=dict)
    """By the side that they were searched at."""
    lines: dict[TextBox, TextLine] = field(default_factory=dict)
    failure: str | None = None


_memories: dict[int, _Memory] = {}


class PageText:
    """The print on a picture. Every `PageText` of the same array shares what has been read so far.

    Nothing is done until it is asked for. If the text reader is missing or fails, there are no lines, and
    `failure` says why.
    """

    def __init__(self, pixels: Pixels) -> None:
        if id(pixels) not in _memories:
            _memories[id(pixels)] = _Memory()
            weakref.finalize(pixels, _memories.pop, id(pixels), None)
        self._pixels = pixels
        self._memory = _memories[id(pixels)]

    @property
    def failure(self) -> str | None:
        return self._memory.failure

    @property
    def boxes(self) -> list[TextBox]:
        """Where there is print, from the top down. Choose among these to read less."""
        return self.boxes_at(DETECTION_SIDE)

    def boxes_at(self, side: int) -> list[TextBox]:
        """The same from a search at another scale, which misses other lines."""
        if side not in self._memory.boxes:
            self._memory.boxes[side] = self._find(side)
        return list(self._memory.boxes[side])

    def lines(self, wanted: Callable[[TextBox], bool] | None = None) -> list[TextLine]:
        """The legible lines from the top down, or only those whose box is `wanted`."""
        return self.read(filter(wanted, self.boxes))

    def read(self, boxes: Iterable[TextBox]) -> list[TextLine]:
        """The legible lines in these boxes, which may be the caller's own."""
        lines = (self._line(box) for box in boxes)
        return [line for line in lines if line.score >= LEGIBLE]

    def _find(self, side: int) -> list[TextBox]:
        try:
            return find_boxes(self._pixels, side)
        except TextReaderError as error:
            self._memory.failure = str(error)
            return []

    def _line(self, box: TextBox) -> TextLine:
        if box not in self._memory.lines:
            try:
                (text, score), turns = recognise_any_way_up(cut_out(self._pixels, box))
            except TextReaderError as error:
                self._memory.failure = str(error)
                return TextLine("", box, 0.0)
            self._memory.lines[box] = TextLine(text, box, score, turns)
        return self._memory.lines[box]
