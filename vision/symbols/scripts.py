"""From the network's scores to symbols, by what the rest of the grid holds."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.geometry import Points
from mazelens.solver.symbols.grid import ARROWS, EMPTY, GOAL, WILDCARD, Kind

from . import labels
from .labels import INDEX, LABELS
from .spots import Floats

START = "start"
"""The word START in a cell. It marks an end, and is no symbol of the maze."""

OTHER_CASE = 0.02
BOTH_CASES = -0.15
"""The cost, in `fit`, of taking a grid to mix capitals and small letters."""
SPECK = 0.2
"""A mark with less than this share of the usual ink may be dirt in an empty cell."""
FULL = 0.9
TWINS = 4
TWIN_DISTANCE = 0.07
"""Glyphs this close, as one less their correlation, are probably prints of one symbol."""

_MARKS: Mapping[str, Mapping[str, float]] = {
    WILDCARD: {labels.ASTERISK: 1, labels.PICTURE: 0.02, labels.DOT: 0.02},
    GOAL: {labels.DOT: 1, labels.TARGET: 1, labels.HOUSE: 1, labels.GOAL_WORD: 1, labels.PICTURE: 0.1},
    START: {labels.START_WORD: 1},
    EMPTY: {labels.BLANK: 1, labels.PICTURE: 0.01, labels.TURNED: 0.01},
}
_TWIN_SHAPES = {"o": "0", "i": "l1", "l": "I1", "0": "Oo", "1": "Il"}


@dataclass(frozen=True, eq=False)
class Script:
    """The symbols that one grid may hold, and how much each of the network's labels speaks for each."""

    kind: Kind
    symbols: tuple[str, ...]
    weights: Points
    case: Literal["upper", "lower", "both"] | None = None

    def legibility(self, chances: Points, *, marks: bool = True) -> Points:
        """How well each glyph passes for one of these symbols, from 0 to 1. `marks` are those of the ends."""
        counted = [marks or symbol not in (GOAL, START, EMPTY) for symbol in self.symbols]
        return np.asarray(chances @ self.weights[:, counted].max(axis=1), np.float64)


def _script(kind: Kind, own: Mapping[str, Mapping[str, float]]) -> Script:
    marks = dict(_MARKS)
    if kind is not Kind.LETTER:
        # Any other letter is likelier a mark than an empty cell.
        letters = dict.fromkeys(labels.UPPER + labels.LOWER, 0.01) | dict.fromkeys("GFEXx", 0.9)
        marks[GOAL] = {**marks[GOAL], **letters}
        marks[START] = {**marks[START], "S": 0.3, "s": 0.3}  # less, since it is so like a 5
    table = {**own, **marks}
    weights = np.zeros((len(LABELS), len(table)))
    for column, (symbol, sources) in enumerate(table.items()):
        weights[[INDEX[twin] for twin in _TWIN_SHAPES.get(symbol, "")], column] = 0.3
        weights[[INDEX[label] for label in sources], column] = list(sources.values())
    return Script(kind, tuple(table), weights)


@cache
def scripts() -> tuple[Script, ...]:
    """Capitals, small letters, both, numbers and arrows."""

    def letters(case: Literal["upper", "lower", "both"]) -> Script:
        upper, lower = {"upper": (1, OTHER_CASE), "lower": (OTHER_CASE, 1), "both": (1, 1)}[case]
        same = "cjopsuvwxz"
        own = {a: {a.upper(): 1 if a in same else upper, a: 1 if a in same else lower} for a in labels.LOWER}
        script = _script(Kind.LETTER, own)
        if upper != lower:  # a bare stroke is an I among capitals, and an l among small letters
            meant, other = map(script.symbols.index, "il" if upper > lower else "li")
            script.weights[[INDEX[twin] for twin in "Il1"], other] = 0.01
            script.weights[[INDEX[twin] for twin in "Il"], meant] = 1
        return replace(script, case=case)

    numbers = _script(Kind.NUMBER, {number: {number: 1} for number in labels.NUMBERS})
    arrows = _script(Kind.ARROW, {arrow: {arrow: 1} for arrow in ARROWS})
    return letters("upper"), letters("lower"), letters("both"), numbers, arrows


def fit(script: Script, chances: Points) -> float:
    """How well (n, labels) glyphs suit a script; 0 is best."""
    return float(np.log(script.legibility(chances) + 0.02).mean()) + BOTH_CASES * (script.case == "both")


def shape_distances(glyphs: Floats) -> Points:
    """One less the correlation of each pair of (n, side, side) glyphs."""
    soft = np.array([cv2.GaussianBlur(glyph, (0, 0), 1.2)[::2, ::2].ravel() for glyph in glyphs])
    soft -= soft.mean(axis=1, keepdims=True)
    soft /= np.linalg.norm(soft, axis=1, keepdims=True) + 1e-6
    return np.asarray(np.maximum(1 - soft @ soft.T, 0), np.float64)


def weigh(
    script: Script, chances: Points, glyphs: Floats, inked: NDArray[np.bool_], twins: Floats
) -> tuple[Points, Points]:
    """For n cells in reading order, the chance of each of the script's symbols, and their `_likeness`.

    A symbol is likelier if the grid is full of it, and if the cells that look the same hold it.
    """
    evidence = chances @ script.weights + 1e-7
    if script.case == "both":  # a bare stroke is an I where there are dotted ones, and an l among Ls
        others = (chances[:, [INDEX["i"], INDEX["L"]]] > 0.9).sum(axis=0) + 1
        shares = np.minimum(3 * others / others.max(), 1)
        evidence[:, [script.symbols.index(letter) for letter in "il"]] *= shares**2
    masses = (glyphs > 0.2).sum(axis=(1, 2))
    empty, usual = script.symbols.index(EMPTY), np.median(masses[inked]) if inked.any() else 0
    evidence[masses < SPECK * usual, empty] += 0.3
    if inked.mean() > FULL:  # then it is a pale drawing, and no print from the back of the page
        evidence[masses > usual / 2, script.symbols.index(GOAL)] += evidence[masses > usual / 2, empty]
        evidence[masses > usual / 2, empty] /= 10
    evidence[~inked] = [symbol == EMPTY for symbol in script.symbols]
    beliefs = _normalised(evidence)
    likeness = _likeness(glyphs, beliefs, inked)
    evidence *= likeness
    for _ in range(3):
        beliefs = _normalised(evidence * _prior(script, beliefs) * (0.15 + twins @ beliefs))
    return beliefs, likeness


def _likeness(glyphs: Floats, beliefs: Points, inked: NDArray[np.bool_]) -> Points:
    """From 0 to 1, how like each glyph is to the grid's plain prints of each symbol that it holds often."""
    shares, plain = np.ones_like(beliefs), beliefs[inked] > 0.9
    if len(common := np.flatnonzero(plain.sum(axis=0) > 2 * TWINS)) > 1:
        distances = shape_distances(glyphs[inked]) + np.eye(len(plain))
        nearest = [np.sort(distances[:, plain[:, symbol]])[:, :TWINS].mean(axis=1) for symbol in common]
        away = np.transpose(nearest) + 0.02
        least = away.min(axis=1, keepdims=True)
        # What is like none of them may be the other case, or another font.
        shares[np.ix_(inked, common)] = np.where(least < 2 * TWIN_DISTANCE, (least / away) ** 6, 1)
    return shares


def _prior(script: Script, beliefs: Points) -> Points:
    counts = beliefs.sum(axis=0)
    lonely = np.mean(counts[beliefs.argmax(axis=1)] < 1.5)
    prior = np.maximum(counts - beliefs, 0) + 0.1 + 5 * lonely * np.not_equal(script.symbols, WILDCARD)
    goal = script.symbols.index(GOAL)
    prior[:, goal] = 0.5 + (counts[goal] - beliefs[:, goal] < 0.5)
    prior[-1, goal] += len(beliefs) / 4
    return np.asarray(prior**0.7, np.float64)


def twins_of(glyphs: Floats, inked: NDArray[np.bool_]) -> NDArray[np.float32]:
    """Weights that average, for each cell, over the few others most like it."""
    twins = np.zeros((len(glyphs), len(glyphs)), np.float32)
    cells = np.flatnonzero(inked)
    if len(cells) > TWINS:
        distances = shape_distances(glyphs[cells]) + np.eye(len(cells))
        near = np.argpartition(distances, TWINS, axis=1)[:, :TWINS]
        close = np.take_along_axis(distances, near, axis=1)
        twins[cells[:, None], cells[near]] = (close < TWIN_DISTANCE) / TWINS
    return twins


def _normalised(weights: Points) -> Points:
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float64)
