"""Reading cells with the text reader: words, numbers of any length, and sums."""

import operator
import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.geometry import Points
from mazelens.solver.symbols.grid import GOAL, kind_of

from ..text.end_words import Role, meaning_of
from ..text.ocr import Recognised, TextReaderError, recognise
from .scripts import START
from .spots import Grey

SURE = 0.85
"""The score above which the text reader seldom errs on a cell."""
WIDEST_PAIR = 1.55
"""Against its height, print that is wider than this is a word or has three digits."""
DIGITS = "0123456789"

_SUM = re.compile(r"(\d{1,3})([-+x\u00d7\u00f7])(\d{1,3})=?")
_OPERATIONS = {"+": operator.add, "-": operator.sub, "x": operator.mul, "\u00d7": operator.mul}


def sizes(prints: Grey) -> tuple[Points, Points]:
    """For (n, height, width) cells of ink, the width and the height of the print in each."""
    boxes = np.array([_box(ink) for ink in prints], np.float64).reshape(-1, 4)
    return boxes[:, 2], np.maximum(boxes[:, 3], 1)


def aspects(prints: Grey) -> Points:
    """How many times wider than high the print in each cell is."""
    widths, heights = sizes(prints)
    return widths / heights


def long_numbers(prints: Grey, plain: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which cells hold print as high as the `plain` ones do, but three digits wide."""
    widths, heights = sizes(prints)
    level = np.abs(heights / np.median(heights[plain]) - 1) < 0.2
    return np.asarray(level & (widths > WIDEST_PAIR * heights), np.bool_)


def read_prints(prints: Sequence[Grey] | Grey, only: str = "") -> list[Recognised]:
    """What each cell says, or nothing if the text reader is not to be had."""
    try:
        return recognise([_as_crop(ink) for ink in prints], only=only)
    except TextReaderError:
        return [Recognised("", 0.0)] * len(prints)


def symbol_of(text: str, *, initials: bool = False, sight_words: bool = True) -> str | None:
    """The symbol that some print stands for. A sum stands for its result, and `initials` such as S for ends.

    Unless the grid may hold `sight_words`, such words as "in" and "home" stand for ends too.

    >>> [symbol_of(text) for text in ("The", "120", "3 + 4", "Bb", "FINISH", "?!")]
    ['the', '120', '7', 'b', '@', None]
    """
    plain = re.sub(r"[\s.,'\u2019]", "", text.lower())
    meaning = meaning_of(text.upper())
    if meaning and (initials if len(plain) == 1 else meaning.strength > (0.65 if sight_words else 0.5)):
        return START if meaning.role is Role.START else GOAL
    if plain == GOAL:
        return GOAL
    if re.fullmatch(r"[0-9]{1,4}", plain):
        return str(int(plain))
    if (sum_ := _SUM.fullmatch(plain)) and (int(sum_[3]) or sum_[2] in _OPERATIONS):
        result = _OPERATIONS.get(sum_[2], operator.truediv)(int(sum_[1]), int(sum_[3]))
        return str(int(result)) if result == int(result) and 0 <= result < 10_000 else None
    if re.fullmatch(r"([a-z])\1|li", plain):  # in "Ii" and "Ll", the bare stroke may be read as either
        return "l" if "L" in text else plain[1]
    return plain if re.fullmatch(r"[^\W\d_]{1,20}", plain) else None


def word_beliefs(names: Sequence[str], scores: Points) -> tuple[tuple[str, ...], Points]:
    """The symbols, commonest first, and each cell's chance of each. A rare word may be a misread one."""
    counts = Counter(names)
    symbols = tuple(sorted(counts, key=lambda name: (kind_of(name) is None, -counts[name])))
    beliefs = np.array([[name == symbol for symbol in symbols] for name in names], np.float64)
    for row, name, score in zip(beliefs, names, scores, strict=True):
        common = [symbol for symbol in symbols if counts[symbol] > 3 * counts[name] and kind_of(symbol)]
        if kind_of(name) and score < 0.97 and (close := get_close_matches(name, common, 1, 0.5)):
            row[symbols.index(close[0])] = 2.0 if score < SURE else 0.3
    return symbols, np.asarray(beliefs / beliefs.sum(axis=1, keepdims=True), np.float64)


def _box(ink: Grey) -> cv2.typing.Rect:
    """Round the strong ink, without specks and scraps of the border."""
    strong = (ink > 0.45 * ink.max()).astype(np.uint8)
    _, labels, stats, middles = cv2.connectedComponentsWithStats(strong)
    central = (np.abs(middles / ink.shape[::-1] - 0.5) < (0.44, 0.36)).all(axis=1)
    kept = central & (stats[:, 4] > 0.08 * stats[1:, 4].max(initial=0))
    kept[0] = False
    return cv2.boundingRect(kept[labels].astype(np.uint8))


def _as_crop(ink: Grey) -> Grey:
    """Dark on white, with the margin that a line of print has."""
    left, top, width, height = _box(ink)
    part = ink[max(top - 2, 0) : top + height + 2, max(left - 2, 0) : left + width + 2]
    dark = cv2.convertScaleAbs(part, alpha=255 / max(int(part.max()), 1))
    return np.asarray(255 - np.pad(dark, round(0.2 * height)), np.uint8)
