"""Asking the text reader, and then Tesseract, about the cells that the network is least sure of."""

from string import ascii_letters

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.geometry import Points
from mazelens.solver.symbols.grid import ARROWS, GOAL, Kind, kind_of

from ..text.tesseract import read_words
from .labels import SIDE
from .printed_cells import DIGITS, WIDEST_PAIR, aspects, read_prints, symbol_of
from .printed_cells import SURE as SURE_PRINT
from .scripts import START, Script
from .spots import Floats, Grey

SURE = 0.98
MOST_ASKED = 24
MOST_REREAD, MOST_WIDE = 40, 300
WIDEST_LETTER = 1.8
"""Against its height."""
REREAD, UNFORESEEN = 12.0, 0.1
"""How many times likelier a symbol becomes when the text reader reads it, and the least that it gains."""
REPEATS = 3
LINE_PITCH = SIDE * 3 // 2
AGREEING, DISSENTING = 6.0, 2.0
"""How many times likelier a symbol becomes when Tesseract reads it. It errs more than the network."""


def ask_text_reader(
    script: Script,
    beliefs: Points,
    legibility: Points,
    prints: Grey,
    inked: NDArray[np.bool_],
    likeness: Points,
) -> tuple[tuple[str, ...], Points, Points]:
    """The symbols, beliefs and legibility once the text reader has seen the unsure and the wide cells.

    It knows many fonts but not this one, so it is heeded only as far as their `likeness` allows.
    """
    counting = script.kind is Kind.NUMBER
    wide = (aspects(prints) > (WIDEST_PAIR if counting else WIDEST_LETTER)) & inked
    if script.kind is Kind.ARROW:  # only a label is worth reading
        inked = wide = wide & (beliefs[:, : len(ARROWS)].sum(axis=1) * legibility < 0.9)
    asked = _worth_asking(script, beliefs, legibility, inked, wide)
    symbols, beliefs = list(script.symbols), np.pad(beliefs, ((0, 0), (0, len(asked))))
    legibility = legibility.copy()
    for cell in asked:
        only = "" if wide[cell] else DIGITS if counting else ascii_letters + GOAL
        ((text, score),) = read_prints(prints[cell : cell + 1], only)
        if score < 0.5 or not (symbol := symbol_of(text, sight_words=False)):
            continue
        belief, known = beliefs[cell], symbol in symbols
        beyond_the_network = counting and symbol.isdecimal() and (len(text) > 2 or not known)
        if score < SURE_PRINT:
            if known:
                belief[symbols.index(symbol)] *= 1 + score**2 * REREAD / 3
        elif symbol in (START, GOAL) or beyond_the_network:
            symbols += [] if known else [symbol]
            belief[:] = np.arange(len(belief)) == symbols.index(symbol)
        elif symbol in script.symbols and kind_of(symbol):
            index = symbols.index(symbol)
            if kind_of(symbols[belief.argmax()]):
                gain = (REREAD - 1) * belief[index] + UNFORESEEN * (score > SURE)
                belief[index] += gain * likeness[cell, index]
            elif legibility[cell] < 0.3:  # the network took it for a mark, for want of anything better
                belief[index] = REREAD * (belief[index] + 1)
        if score >= SURE_PRINT and symbols[belief.argmax()] == symbol:
            legibility[cell] = max(legibility[cell], score)
    beliefs = beliefs[:, : len(symbols)]
    return tuple(symbols), np.asarray(beliefs / beliefs.sum(axis=1, keepdims=True), np.float64), legibility


def _worth_asking(
    script: Script, beliefs: Points, legibility: Points, inked: NDArray[np.bool_], wide: NDArray[np.bool_]
) -> list[int]:
    """The wide cells, and then the least sure."""
    sureness = np.where(wide, 0, np.minimum(beliefs.max(axis=1), np.where(inked, legibility + 0.3, 1)))
    least_sure = np.argsort(sureness)[: MOST_REREAD + wide.sum()].tolist()
    asked = [cell for cell in least_sure if sureness[cell] < SURE and inked[cell]]
    if inked[-1] and script.symbols[beliefs[-1].argmax()] in ("a", "e", "o", "q"):  # the network knows no @
        asked.append(len(beliefs) - 1)
    return list(dict.fromkeys(asked))[:MOST_WIDE]


def ask_tesseract(script: Script, symbols: tuple[str, ...], beliefs: Points, glyphs: Floats) -> Points:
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
    dark_on_white = (255 - 255 * page.reshape(-1, page.shape[2])).astype(np.uint8)
    return np.pad(dark_on_white, SIDE // 4, constant_values=255)
