"""Each maze's title or number, from the print beside it. No title is better than a wrong one."""

import math
import re
from collections.abc import Sequence
from contextlib import closing
from heapq import nlargest
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ..loading.pdf import opened_pdf
from ..readings import Pixels
from .print_lines import Box, PrintLine, lines_beside
from .tesseract import RecognisedWord, read_words

_NEAREST, _LARGEST = 3, 3  # lines of each maze that are read
_LEADING = 20  # pixels between the lines that are set for Tesseract
_LEAST_CONFIDENCE, _LEAST_MEAN_CONFIDENCE = 40, 75
_MOST_WORDS, _MOST_CAPTION_WORDS = 9, 18
_CLOSE = 0.12  # of the maze's span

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


class _Candidate(NamedTuple):
    line: PrintLine
    gap: float
    """Its distance from the maze, as a share of the maze's span."""
    above: bool
    in_paragraph: bool


def read_titles(
    picture: Pixels, boxes: list[Box], pdf: tuple[Path, int, Sequence[float]] | None = None
) -> list[str]:
    """A title for each maze's box, or "". The text of a PDF page (file, number, matrix) comes first."""
    beside = [_candidates(picture, box, boxes[:n] + boxes[n + 1 :]) for n, box in enumerate(boxes)]
    texts = _typeset(*pdf, [each.line for own in beside for each in own]) if pdf else {}
    untitled = (own for own in beside if not _choose(own, texts, len(boxes)))
    if unread := [each.line for own in untitled for each in own if each.line not in texts]:
        texts |= _recognised(unread)
    return [_choose(own, texts, len(boxes)) for own in beside]


def _candidates(picture: Pixels, maze: Box, others: Sequence[Box]) -> list[_Candidate]:
    """The nearest lines and the largest. A mark or two is a line only close by, where it may be a number."""
    lines = lines_beside(picture, maze, others)
    worded = sorted(
        (line for line in lines if len(line.letters) > 2), key=lambda line: line.box.distance(maze)
    )
    marks = [
        line for line in lines if len(line.letters) <= 2 and line.box.distance(maze) < _CLOSE * maze.span
    ]
    largest = (
        line for group in (worded, marks) for line in nlargest(_LARGEST, group, lambda line: line.size)
    )
    return [
        _Candidate(
            line, line.box.distance(maze) / maze.span, line.box.top < maze.top, any(map(line.adjoins, worded))
        )
        for line in dict.fromkeys([*worded[:_NEAREST], *largest])
    ]


def _typeset(
    path: Path, number: int, to_pdf: Sequence[float], lines: Sequence[PrintLine]
) -> dict[PrintLine, str]:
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
    """Tesseract is slow to start, so it gets all the lines at once, set one beneath another."""
    strips = [line.straightened() for line in lines]
    ends = np.cumsum([len(strip) + _LEADING for strip in strips])
    sheet = np.full(
        (ends[-1] + _LEADING, max(strip.shape[1] for strip in strips) + 2 * _LEADING), 255, np.uint8
    )
    for strip, end in zip(strips, ends, strict=True):
        sheet[end - len(strip) : end, _LEADING : _LEADING + strip.shape[1]] = strip
    words: dict[PrintLine, list[RecognisedWord]] = {line: [] for line in lines}
    for word in read_words(sheet):
        words[lines[min(int(np.searchsorted(ends, word.middle)), len(lines) - 1)]].append(word)
    return {
        line: " ".join(_respelled(word.text) for word in own)
        for line, own in words.items()
        if _is_legible(own)
    }


def _respelled(word: str) -> str:
    """Tesseract takes small capitals for letters of either case.

    >>> _respelled("MazE,"), _respelled("McKay"), _respelled("ABC")
    ('Maze,', 'McKay', 'ABC')
    """
    return word.capitalize() if re.fullmatch(r"[A-Z]+[a-z]+[A-Z]+\W*", word) else word


def _is_legible(words: Sequence[RecognisedWord]) -> bool:
    confidences = [word.confidence for word in words if any(map(str.isalnum, word.text))]
    return (
        bool(confidences)
        and min(confidences) >= _LEAST_CONFIDENCE
        and fmean(confidences) >= _LEAST_MEAN_CONFIDENCE
    )


def _choose(candidates: Sequence[_Candidate], texts: dict[PrintLine, str], maze_count: int) -> str:
    """The best of the lines that could be a title: numbered, large, near, and above rather than below."""
    merits = {}
    for line, gap, above, in_paragraph in candidates:
        text = texts.get(line, "").strip(" |_~")
        if _NUMBER.fullmatch(text):
            # Beneath the only maze of a page, a bare number is that of the page.
            fits = gap < _CLOSE and (above or maze_count > 1)
        else:
            stands_out = (above or gap < _CLOSE) and not in_paragraph
            fits = could_be_title(text) and (stands_out or bool(_CAPTION.match(text)))
        if fits:
            merits[text] = 2 * bool(_NUMBERED.search(text)) + math.log2(line.size) - 3 * gap + above / 2
    return max(merits, key=lambda text: merits[text], default="")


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
