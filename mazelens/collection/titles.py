"""Each maze's title or number, from the print beside it. No title is better than a wrong one."""

import math
import re
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from mazelens.vision.loading_pdf import opened_pdf
from mazelens.vision.readings import Pixels
from mazelens.vision.words import LINE, read_text

from ..mazes.base import Maze
from .print_lines import Box, PrintLine, lines_beside
from .records import Matrix

_NEAREST, _LARGEST = 4, 2  # lines of each maze that are read
_LEADING = 12  # pixels between the lines that are set for Tesseract
_LEAST_CONFIDENCE, _LEAST_MEAN_CONFIDENCE = 40, 75
_MOST_WORDS, _MOST_CAPTION_WORDS = 9, 18
_CLOSE = 0.12  # of the maze's span

_NAMES = (
    r"maze|labyrinthe?|laberinto|labirinto|doolhof|irrgarten|puzzle|plate|fig(?:ure)?|problem|level|n[or°º]|#"
)
_NUMBERED = re.compile(
    rf"(?<![a-z])(?:{_NAMES})\W{{0,3}}(?:\w+ )?(?:\d+|(?-i:[IVXL]+)\b)|^\d+[.):] +\w", re.I
)
_CAPTION = re.compile(rf"\W?(?:{_NAMES})\W{{0,3}}\d", re.I)
_NUMBER = re.compile(r"\W?\d{1,4}\W?")
_NO_TITLE = re.compile(
    r"^(?:\W*(?:start|begin|finish|end|goal|exit|entrance|enter|entry|in|out|home|here)\b\W*)+$"
    r"|^(?:name|date|time|score|class)\W*(?:[:_]|$)|^page \d|©|copyright|www|https?:|\.(?:com|org|net)\b",
    re.I,
)


def read_titles(
    picture: Pixels, mazes: Sequence[Maze], pdf: tuple[Path, int, Matrix] | None = None
) -> list[str]:
    """A title for each maze, or "". `pdf` is the page's file, number and matrix: its own text is read first."""
    boxes = [Box(*maze.bounds[0], *maze.bounds[1]) for maze in mazes]
    beside = [
        _likeliest(lines_beside(picture, box, boxes[:n] + boxes[n + 1 :]), box) for n, box in enumerate(boxes)
    ]
    lines = [line for own in beside for line in own]
    texts = _typeset(*pdf, lines) if pdf and lines else {}
    titles = [_choose(own, texts, box, len(boxes)) for own, box in zip(beside, boxes, strict=True)]
    unread = [
        line
        for own, title in zip(beside, titles, strict=True)
        for line in own
        if not (title or line in texts)
    ]
    texts |= _recognised(unread) if unread else {}
    return [_choose(own, texts, box, len(boxes)) for own, box in zip(beside, boxes, strict=True)]


def _likeliest(lines: Sequence[PrintLine], maze: Box) -> list[PrintLine]:
    """A lone mark is a line only close to the maze, where it may be its number."""
    lines = [line for line in lines if len(line.letters) > 2 or line.box.distance(maze) < _CLOSE * maze.span]
    worded = [line for line in lines if len(line.letters) > 2]
    nearest = sorted(lines, key=lambda line: (line not in worded, line.box.distance(maze)))
    largest = sorted(lines, key=lambda line: -line.size)
    return list(dict.fromkeys([*nearest[:_NEAREST], *largest[:_LARGEST]]))


def _typeset(path: Path, number: int, to_pdf: Matrix, lines: Sequence[PrintLine]) -> dict[PrintLine, str]:
    matrix, texts = np.reshape(to_pdf, (3, 2)), {}
    with path.open("rb") as file, opened_pdf(file) as document, closing(document[number - 1]) as page:
        layer = page.get_textpage()
        for line in lines:
            left, top, right, bottom = line.box
            # Stops and dashes are too small to count as letters, and may end the line.
            corners = np.array([[left - line.size / 2, top, 1], [right + line.size / 2, bottom, 1]]) @ matrix
            text = " ".join(layer.get_text_bounded(*corners.min(axis=0), *corners.max(axis=0)).split())
            if text and text.isprintable():
                texts[line] = text
    return texts


def _recognised(lines: Sequence[PrintLine]) -> dict[PrintLine, str]:
    return {line: read_text(line.straightened(), layout=LINE) for line in lines}


def _choose(lines: Sequence[PrintLine], texts: dict[PrintLine, str], maze: Box, maze_count: int) -> str:
    """The best of the lines that could be a title: numbered, large, near, and above rather than below."""
    merits = {}
    for line in lines:
        text, gap = texts.get(line, ""), line.box.distance(maze) / maze.span
        above = line.box.top < maze.top
        if _NUMBER.fullmatch(text):
            # Beneath the only maze of a page, a bare number is that of the page.
            fits = gap < _CLOSE and (above or maze_count > 1)
        else:
            fits = could_be_title(text) and (above or gap < _CLOSE or bool(_CAPTION.match(text)))
        if fits:
            merits[text] = 2 * bool(_NUMBERED.search(text)) + math.log2(line.size) - 4 * gap + above / 2
    return max(merits, key=lambda text: merits[text], default="").strip(" |_~")


def could_be_title(text: str) -> bool:
    """Whether a line is a heading or a caption, rather than prose, an end's label or a form to fill in.

    >>> could_be_title("Fig. 12.—Maze at Hatfield."), could_be_title("The Minotaur's Lair")
    (True, True)
    >>> any(map(could_be_title, ["START HERE", "Name: ____", "shown in Fig. 3, and", "Move up or down."]))
    False
    """
    words = text.split()
    if _NO_TITLE.search(text) or not re.search(r"[^\W\d_]{3}|\d", text):
        return False
    if _CAPTION.match(text):
        return len(words) <= _MOST_CAPTION_WORDS
    in_lower_case = sum(word.islower() for word in words) > len(words) / 2
    is_prose = text[0].islower() or (
        in_lower_case and (text[-1] in ".,;:-" or bool(re.search(r"[a-z][.;] ", text)))
    )
    return len(words) <= _MOST_WORDS and not is_prose
