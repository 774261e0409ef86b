"""Asking Tesseract about the cells that the network is least sure of."""

import cv2
import numpy as np

from mazelens.solver.symbols.grid import Kind, kind_of

from ..text.tesseract import read_words
from .labels import SIDE
from .lattice import Points
from .naming import Script
from .spots import Floats, Grey

SURE = 0.98
MOST_ASKED = 24
REPEATS = 3
LINE_PITCH = SIDE * 3 // 2
AGREEING, DISSENTING = 6.0, 2.0
"""How many times likelier a symbol becomes when Tesseract reads it. It errs more than the network."""


def reconsidered(script: Script, beliefs: Points, glyphs: Floats) -> Points:
    """The beliefs after one call: agreement settles a doubt, and disagreement raises one."""
    sureness = beliefs.max(axis=1)
    asked = [cell for cell in np.argsort(sureness)[:MOST_ASKED] if sureness[cell] < SURE]
    asked = [cell for cell in asked if kind_of(script.symbols[beliefs[cell].argmax()])]
    if not asked or script.kind not in (Kind.LETTER, Kind.NUMBER):
        return beliefs
    own = "".join(symbol for symbol in script.symbols if kind_of(symbol) and len(symbol) == 1)
    allowed = own.upper() if script.capitals else own + own.upper()
    lines = [""] * len(asked)
    for word in read_words(_set_as_lines(glyphs[asked]), only=allowed):
        lines[min(int(word.middle // LINE_PITCH), len(asked) - 1)] += word.text.lower()
    beliefs = beliefs.copy()
    for cell, line in zip(asked, lines, strict=True):
        symbol = line[: len(line) // REPEATS]
        if symbol and line == symbol * REPEATS and symbol in script.symbols:
            index = script.symbols.index(symbol)
            beliefs[cell, index] *= AGREEING if index == beliefs[cell].argmax() else DISSENTING
    return np.asarray(beliefs / beliefs.sum(axis=1, keepdims=True), np.float64)


def _set_as_lines(glyphs: Floats) -> Grey:
    """Each glyph a few times over on a line of its own, since Tesseract is poor at lone characters."""
    page = np.zeros((len(glyphs), LINE_PITCH, SIDE * REPEATS), np.float32)
    for line, glyph in zip(page, glyphs, strict=True):
        left, _, width, _ = cv2.boundingRect((glyph > 0.4).astype(np.uint8))
        word = np.tile(glyph[:, max(0, left - 2) : left + width + 2], REPEATS)
        line[:SIDE, : word.shape[1]] = word
    return np.pad(255 - 255 * page.reshape(-1, page.shape[2]), SIDE // 4, constant_values=255).astype(
        np.uint8
    )
