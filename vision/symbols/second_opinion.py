"""Asking the text reader, and then Tesseract, about the cells that the network is least sure of."""

from string import ascii_letters

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.symbols.grid import ARROWS, GOAL, Kind, kind_of

from ..text.tesseract import read_words
from .labels import SIDE
from .lattice import Points
from .printed_cells import DIGITS, WIDEST_PAIR, aspects, read_prints, symbol_of
from .printed_cells import SURE as SURE_PRINT
from .scripts import START, Script
from .spots import Floats, Grey

SURE = 0.98
MOST_ASKED = 24
MOST_REREAD, MOST_WIDE = 40, 300
REREAD, UNFORESEEN = 12.0, 0.1
"""How many times likelier a symbol becomes when the text reader reads it, and the least that it gains."""
REPEATS = 3
LINE_PITCH = SIDE * 3 // 2
AGREEING, DISSENTING = 6.0, 2.0
"""How many times likelier a symbol becomes when Tesseract reads it. It errs more than the network."""


def reread(
    script: Script, beliefs: Points, legibility: Points, prints: Grey, inked: NDArray[np.bool_]
) -> tuple[tuple[str, ...], Points]:
    """The symbols and beliefs once the text reader has seen the unsure cells and the long numbers."""
    counting = script.kind is Kind.NUMBER
    wide = (aspects(prints) > (WIDEST_PAIR if counting else 1.8)) & inked
    if script.kind is Kind.ARROW:  # only a label is worth reading
        inked = wide = wide & (beliefs[:, : len(ARROWS)].sum(axis=1) * legibility < 0.9)
    sureness = np.where(wide, 0, np.minimum(beliefs.max(axis=1), np.where(inked, legibility + 0.3, 1)))
    asked = [
        cell
        for cell in np.argsort(sureness)[: MOST_REREAD + wide.sum()]
        if sureness[cell] < SURE and inked[cell]
    ]
    if script.symbols[beliefs[-1].argmax()] in ("a", "e", "o", "q") and inked[-1]:  # the network knows no @
        asked = list(dict.fromkeys([*asked, len(beliefs) - 1]))
    symbols, beliefs = list(script.symbols), np.pad(beliefs, ((0, 0), (0, len(asked))))
    for cell in asked[:MOST_WIDE]:
        held = symbols[beliefs[cell].argmax()]
        only = "" if wide[cell] else DIGITS if counting else ascii_letters + GOAL
        ((text, score),) = read_prints(prints[cell : cell + 1], only)
        if score < 0.5 or not (symbol := symbol_of(text)):
            continue
        if score < SURE_PRINT:
            beliefs[cell, : len(symbols)] *= [
                1 + (other == symbol) * score**2 * REREAD / 3 for other in symbols
            ]
        elif symbol in (START, GOAL) or (
            counting and symbol.isdecimal() and (len(text) > 2 or symbol not in symbols)
        ):
            symbols += [symbol] * (symbol not in symbols)
            beliefs[cell] = np.eye(beliefs.shape[1])[symbols.index(symbol)]
        elif symbol in symbols and kind_of(symbol) and (kind_of(held) or legibility[cell] < 0.3):
            index = symbols.index(symbol)
            beliefs[cell, index] = REREAD * beliefs[cell, index] + (
                UNFORESEEN * (score > 0.98) if kind_of(held) else REREAD
            )
    beliefs = beliefs[:, : len(symbols)]
    return tuple(symbols), np.asarray(beliefs / beliefs.sum(axis=1, keepdims=True), np.float64)


def reconsidered(script: Script, symbols: tuple[str, ...], beliefs: Points, glyphs: Floats) -> Points:
    """The beliefs after one call: agreement settles a doubt, and disagreement raises one."""
    sureness = beliefs.max(axis=1)
    asked = [cell for cell in np.argsort(sureness)[:MOST_ASKED] if sureness[cell] < SURE]
    asked = [cell for cell in asked if kind_of(symbols[beliefs[cell].argmax()])]
    if not asked or script.kind not in (Kind.LETTER, Kind.NUMBER):
        return beliefs
    own = "".join(symbol for symbol in script.symbols if kind_of(symbol) and len(symbol) == 1)
    allowed = own.upper() if script.case == "upper" else own + own.upper()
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
