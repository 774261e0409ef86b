"""Each maze's title or number, from the print above or below it. No title is better than a wrong one."""

import math
import re
from collections.abc import Callable, Sequence
from contextlib import closing
from heapq import nlargest, nsmallest
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mazelens.solver.geometry import Box, Point, Points

from ..loading.pdf import opened_pdf
from ..readings import Pixels
from .ocr import TextBox
from .page import PageText

_NEAREST, _LARGEST = 3, 3  # lines of each maze that are read
_WELL_READ = 0.95  # logos and watermarks score less
_MOST_WORDS, _MOST_CAPTION_WORDS = 9, 18
_MOST_RUNS = 200  # of a PDF's text
_LOOSEST_BOX = 10  # a found line, against the height of a run of text within it
_LONGEST_NUMBER, _LEADING, _SAME_TYPE = 2.5, 0.6, 1.3  # line heights

# These are shares of the maze's span.
_ABOVE, _BELOW, _CLOSE = 0.8, 0.3, 0.12
_INSET = 0.06  # a maze's outline may take in part of its title

_NAMES = (
    r"maze|labyrinthe?|laberinto|labirinto|doolhof|irrgarten|puzzle|problem|level"
    r"|plate|fig(?:ure)?|n[or°º]|#"
)
_NUMBERED = re.compile(rf"(?<![a-z])(?:{_NAMES})\W{{0,3}}(?:\w+ )?(?:\d|(?-i:[IVXL]+)\b)|^\d+[.):] +\w", re.I)
_CAPTION = re.compile(rf"\W?(?:{_NAMES})\W{{0,3}}\d", re.I)
_NUMBER = re.compile(r"\W?\d{1,4}\W?")
_NO_TITLE = re.compile(
    r"^(?:\W*(?:start|begin|finish|end|goal|exit|entrance|enter|entry|in|out|home|here)\b\W*)+$"
    r"|^(?:name|date|time|score|class)\W*(?:[:_]|$)|^page \d"
    r"|©|copyright|all rights|www|https?:|\.(?:com|org|net)\b",
    re.I,
)


class PdfPage(NamedTuple):
    path: Path
    number: int
    to_pdf: Sequence[float]
    """The matrix from the picture's pixels to the page's units."""


def read_titles(picture: Pixels, mazes: Sequence[Box], pdf: PdfPage | None = None) -> list[str]:
    """A title for each maze, or "". A PDF's own text is preferred to what is read from its picture."""
    page = PageText(picture)
    lines = [box for box in page.boxes if box.height < 2 * box.width]  # a lone digit is taller than wide
    typeset = _typeset(pdf, lines) if pdf else {}
    lines = sorted(dict.fromkeys([*lines, *typeset]), key=lambda line: line.centre.y)

    def text_of(line: TextBox) -> str:
        if line in typeset:
            return typeset[line]
        return "".join(each.text for each in page.read([line]) if each.score >= _WELL_READ and not each.turns)

    head = _running_head(lines, text_of)
    lines = [line for line in lines if line != head]
    return [_title(maze, _lines_beside(maze, mazes, lines), text_of, len(mazes)) for maze in mazes]


def _bounds(line: TextBox) -> Box:
    return Box(*line.corners.min(axis=0).tolist(), *line.corners.max(axis=0).tolist())


def _is_short(line: TextBox) -> bool:
    return line.width < _LONGEST_NUMBER * line.height


def _in_one_paragraph(line: TextBox, other: TextBox) -> bool:
    smaller, larger = sorted((line.height, other.height))
    return larger < _SAME_TYPE * smaller and _bounds(line).distance(_bounds(other)) < _LEADING * larger


def _typeset(pdf: PdfPage, found: Sequence[TextBox]) -> dict[TextBox, str]:
    """The PDF's own text in each found line, and its lines that were too small to be found."""
    linear, shift = np.reshape(pdf.to_pdf[:4], (2, 2)), np.array(pdf.to_pdf[4:])
    texts = {}
    with pdf.path.open("rb") as file, opened_pdf(file) as document, closing(document[pdf.number - 1]) as page:
        layer = page.get_textpage()
        runs = np.reshape(
            [layer.get_rect(n) for n in range(min(layer.count_rects(), _MOST_RUNS))], (-1, 2, 2)
        )
        own = (_box_round(corners) for corners in (runs - shift) @ np.linalg.inv(linear))
        for line in (*found, *(run for run in own if not any(_is_part(run, line) for line in found))):
            # The middle of the box, which may touch the lines above and below.
            half = np.array([line.width + line.height, line.height / 3]) / 2
            corners = np.array([line.centre - half, line.centre + half]) @ linear + shift
            text = " ".join(layer.get_text_bounded(*corners.min(axis=0), *corners.max(axis=0)).split())
            if text and text.isprintable() and line.width > line.height / 2 > 0:
                texts[line] = text
    return texts


def _box_round(corners: Points) -> TextBox:
    width, height = np.ptp(corners, axis=0).tolist()
    return TextBox(Point(*corners.mean(axis=0).tolist()), width, height)


def _is_part(run: TextBox, line: TextBox) -> bool:
    """A dense maze may be found as one huge line, of which nothing is a part."""
    return _bounds(run).distance(_bounds(line)) == 0 and line.height < _LOOSEST_BOX * run.height


def _running_head(lines: Sequence[TextBox], text_of: Callable[[TextBox], str]) -> TextBox | None:
    """The book's or the chapter's name: the top line, if the page's number stands level with it."""
    top = [line for line in lines if abs(line.centre.y - lines[0].centre.y) < lines[0].height]
    if len(top) != 2:
        return None
    folio, head = sorted(top, key=lambda line: line.width)
    if not _is_short(folio) or _is_short(head) or not _NUMBER.fullmatch(text_of(folio)):
        return None
    return None if _NUMBERED.search(text_of(head)) else head


def _lines_beside(maze: Box, mazes: Sequence[Box], lines: Sequence[TextBox]) -> list[TextBox]:
    """The lines above and below a maze that are nearer to it than to any other."""
    up, down, inset = (share * maze.span for share in (_ABOVE, _BELOW, _INSET))

    def is_beside(line: Box) -> bool:
        above = maze.top - up < line.top < maze.top and line.bottom < maze.top + inset
        below = maze.bottom < line.bottom < maze.bottom + down and line.top > maze.bottom - inset
        abreast = line.right > maze.left - inset and line.left < maze.right + inset
        return (above or below) and abreast and min(mazes, key=line.distance) is maze

    return [line for line in lines if is_beside(_bounds(line))]


def _title(maze: Box, lines: Sequence[TextBox], text_of: Callable[[TextBox], str], maze_count: int) -> str:
    """The best of the lines that could be a title: numbered, large, near, and above rather than below."""
    gaps = {line: _bounds(line).distance(maze) / maze.span for line in lines}
    worded = [line for line in lines if not _is_short(line)]
    short = [line for line in lines if _is_short(line) and gaps[line] < _CLOSE]
    largest = (line for group in (worded, short) for line in nlargest(_LARGEST, group, lambda x: x.height))
    merits = {}
    for line in (*nsmallest(_NEAREST, worded, gaps.__getitem__), *largest):
        text, gap, above = text_of(line).lstrip(" .").strip(" |_~"), gaps[line], _bounds(line).top < maze.top
        if _NUMBER.fullmatch(text):
            # Beneath the only maze of a page, a bare number is that of the page.
            fits = gap < _CLOSE and (above or maze_count > 1)
        else:
            alone = not any(_in_one_paragraph(line, other) for other in worded if other is not line)
            stands_out = alone and (above or gap < _CLOSE)
            fits = could_be_title(text) and (stands_out or bool(_CAPTION.match(text)))
        if fits:
            merits[text] = 2 * bool(_NUMBERED.search(text)) + math.log2(line.height) - 3 * gap + above / 2
    return max(merits, key=merits.__getitem__, default="")


def could_be_title(text: str) -> bool:
    """Whether a line is a heading or a caption, rather than prose, an end's label or a form to fill in.

    >>> could_be_title("Fig. 12.—Maze at Hatfield."), could_be_title("The Minotaur's Lair")
    (True, True)
    >>> any(map(could_be_title, ["START HERE", "Name: ____", "shown in Fig. 3, and", "Move up or down."]))
    False
    """
    words = text.split()
    if _NO_TITLE.search(text) or not (re.search(r"[^\W\d_]{3}", text) or _NUMBERED.search(text)):
        return False
    if _CAPTION.match(text):
        return len(words) <= _MOST_CAPTION_WORDS
    in_lower_case = sum(word.islower() for word in words) > len(words) / 2
    is_prose = text[0].islower() or (
        in_lower_case and (text[-1] in ".,;:-" or bool(re.search(r"[a-z][.;] ", text)))
    )
    return len(words) <= _MOST_WORDS and not is_prose
