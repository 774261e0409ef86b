"""Reading the cells of one grid: which way up it is, what sort of symbols it holds, and each of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mazelens.solver.geometry import Points
from mazelens.solver.places import Cell
from mazelens.solver.symbols.grid import EMPTY, GOAL, Kind, kind_of
from mazelens.solver.walls.plan import Mask

from .artwork import drawn_cells, without_artwork
from .cutouts import Cutouts
from .labels import BLANK, INDEX, LABELS
from .network import classify
from .pictures import Pictures, colour_tiles, group_pictures, pictorial
from .printed_cells import SURE, WIDEST_PAIR, aspects, long_numbers, read_prints, symbol_of, word_beliefs
from .scripts import START, Script, fit, likeness, scripts, twins_of, weigh
from .second_opinion import ask_tesseract, ask_text_reader

SAMPLE = 16
UPRIGHT_BIAS = 0.15
LEGIBLE = 0.3
USUAL_LEGIBILITY, FEWEST_SURE = 0.7, 0.6
"""Below these, it is text or texture that lined up by chance."""
SMALL_GRID = 16
FEWEST_SYMBOLS = 7
FEWEST_PICTORIAL = 0.1
SAMPLE_OF_WORDS, MOST_WORDS = 5, 300
STRONG_INK = 0.6


@dataclass(frozen=True, eq=False)
class ReadCells:
    """A grid set upright, with each cell's chance of each symbol."""

    cutouts: Cutouts
    quarters: int
    """How far it was turned anticlockwise."""
    script: Script | None
    """None for pictures and words."""
    symbols: tuple[str, ...]
    beliefs: Points
    """In reading order: (cells, symbols)."""
    legibility: Points
    drawn: Mask
    """The cells that are given over to a drawing."""
    clipped: bool = False
    """Whether an outer line was left out although some of it could be read."""
    colours: tuple[str, ...] = ()
    """In reading order, if the cells are of plain colours."""

    @cached_property
    def names(self) -> NDArray[np.str_]:
        """The likeliest symbols, as (rows, columns)."""
        names = [self.symbols[index] for index in self.beliefs.argmax(axis=1)]
        return np.array(names).reshape(self.cutouts.inked.shape)

    @property
    def sureness(self) -> Points:
        """The chance of each likeliest symbol, as (rows, columns)."""
        return np.asarray(self.beliefs.max(axis=1).reshape(self.cutouts.inked.shape), np.float64)

    @property
    def worth(self) -> float:
        """For choosing between two views of one grid."""
        filled = self.names != EMPTY
        legible = np.where(self.legibility[filled] > LEGIBLE, 1, -2).sum() + 0.01 * (~filled).sum()
        # Anything that repeats passes for pictures, even the gaps among the cells of the true grid.
        return float(legible * (0.45 if self.holds_pictures else 1))

    @property
    def holds_pictures(self) -> bool:
        return kind_of(self.symbols[0]) is Kind.PICTURE

    def part(self, rows: slice, columns: slice) -> "ReadCells":
        kept = np.arange(self.drawn.size).reshape(self.drawn.shape)[rows, columns].ravel()
        return replace(
            self,
            cutouts=self.cutouts.part(rows, columns),
            beliefs=self.beliefs[kept],
            legibility=self.legibility[rows, columns],
            drawn=self.drawn[rows, columns],
            colours=self.colours and tuple(self.colours[cell] for cell in kept),
        )

    def with_symbol(self, cell: Cell, symbol: str) -> "ReadCells":
        symbols = tuple(dict.fromkeys((*self.symbols, symbol)))
        beliefs = np.pad(self.beliefs, ((0, 0), (0, len(symbols) - len(self.symbols))))
        beliefs[np.ravel_multi_index(cell, self.names.shape)] = [other == symbol for other in symbols]
        legibility = self.legibility.copy()
        legibility[cell] = 1
        return replace(self, symbols=symbols, beliefs=beliefs, legibility=legibility)

    def with_second_opinion(self) -> "ReadCells":
        if self.script is None:
            return self
        glyphs, prints = np.vstack(list(self.cutouts.glyphs)), np.vstack(list(self.cutouts.prints))
        printed = (_printed(self.cutouts) & ~self.drawn).ravel()
        symbols, beliefs, legibility = ask_text_reader(
            self.script,
            self.beliefs,
            self.legibility.ravel(),
            prints,
            printed,
            likeness(glyphs, self.beliefs, printed),
        )
        beliefs = ask_tesseract(self.script, symbols, beliefs, glyphs)
        return replace(
            self, symbols=symbols, beliefs=beliefs, legibility=legibility.reshape(self.drawn.shape)
        )


def read_cells(cutouts: Cutouts, ask_page: Callable[[], int | None]) -> ReadCells | None:
    """None if the cells hold no symbols. `ask_page` says which way up the words around them are."""
    if cutouts.inked.sum() < FEWEST_SYMBOLS:
        cells = _as_pictures(cutouts, 0, colour_tiles(cutouts))
    else:
        cells = _read_turned(cutouts, _quarters_by_glyphs(cutouts))
    if cells is None or (cells.script is not None and cells.script.kind is not Kind.ARROW):
        return cells
    if cells.script is None and not cells.holds_pictures:
        return cells
    # Arrows and pictures read as well any way up.
    quarters = ask_page()
    if quarters is None:
        quarters = _quarters_by_goal(cells)
    return cells if quarters == cells.quarters else _read_turned(cutouts, quarters)


def _quarters_by_glyphs(cutouts: Cutouts) -> int:
    glyphs = cutouts.glyphs[cutouts.inked]
    sample = glyphs[np.linspace(0, len(glyphs) - 1, min(SAMPLE, len(glyphs))).astype(int)]
    fits = []
    for quarters in range(4):
        chances = classify(np.rot90(sample, quarters, (1, 2)))
        fits.append(max(fit(script, chances) for script in scripts()) + UPRIGHT_BIAS * (quarters == 0))
        if quarters == 0 and fits[0] > 0:
            return 0
    best = int(np.argmax(fits))
    # Words and pictures pass for end marks whichever way they are turned, so only true symbols count.
    chances = classify(np.rot90(sample, best, (1, 2)))
    return best if max(script.legibility(chances, marks=False).mean() for script in scripts()) > 0.5 else 0


def _quarters_by_goal(cells: ReadCells) -> int:
    """A goal in a corner belongs at the bottom right."""
    corners = [np.rot90(cells.names, quarters - cells.quarters)[-1, -1] for quarters in range(4)]
    return corners.index(GOAL) if GOAL in corners else 0


def _read_turned(cutouts: Cutouts, quarters: int) -> ReadCells | None:
    cutouts = cutouts.turned(quarters)
    chances = np.zeros((*cutouts.inked.shape, len(LABELS)))
    chances[cutouts.inked] = classify(cutouts.glyphs[cutouts.inked])
    inner = cutouts.inked[1:-1, 1:-1]  # the outer cells may be artwork round the grid
    drawn = inner.any() and pictorial(chances[1:-1, 1:-1][inner]).mean() >= FEWEST_PICTORIAL
    wide = inner.any() and np.median(aspects(cutouts.prints[1:-1, 1:-1][inner])) > WIDEST_PAIR
    readers: tuple[Callable[[], ReadCells | None], ...] = (
        lambda: _read_words(cutouts, quarters) if wide else None,
        lambda: _as_pictures(
            cutouts, quarters, group_pictures(cutouts, chances, surely_pictures=False) if drawn else None
        ),
        lambda: _as_pictures(cutouts, quarters, colour_tiles(cutouts)),
        lambda: _read_script(cutouts, chances, quarters) if inner.any() else None,
        lambda: None if wide else _read_words(cutouts, quarters),
        lambda: _as_pictures(cutouts, quarters, group_pictures(cutouts, chances, surely_pictures=True)),
    )
    return next((cells for read in readers if (cells := read()) and _is_convincing(cells)), None)


def _read_script(cutouts: Cutouts, chances: Points, quarters: int) -> ReadCells:
    script = max(scripts(), key=lambda script: fit(script, chances[cutouts.inked]))
    legibility = script.legibility(chances)
    printed = _printed(cutouts) & (chances[..., INDEX[BLANK]] < 0.5)
    # What the grid holds many times over is a symbol, though the network may not know its font.
    twins = twins_of(np.vstack(list(cutouts.glyphs)), printed.ravel())
    repeated = (twins.sum(axis=1) > 0.7).reshape(printed.shape)
    legibility = np.maximum(legibility, (twins @ legibility.ravel()).reshape(printed.shape))
    plain = printed & (legibility > 2 * LEGIBLE) | repeated
    own = plain & (script.legibility(chances, marks=False) > LEGIBLE) | repeated
    if script.kind is Kind.NUMBER and own.any():  # the network reads up to 100, and the text reader the rest
        long = printed & long_numbers(np.vstack(list(cutouts.prints)), own.ravel()).reshape(own.shape)
        plain, own = plain | long, own | long
    part = without_artwork(plain & ~drawn_cells(cutouts, own), printed)
    clipped = bool(plain.sum() - plain[part].sum() > max(2, 0.6 * (plain.size - plain[part].size)))
    cutouts = cutouts.part(*part)
    drawn = drawn_cells(cutouts, own[part])
    glyphs = cutouts.glyphs.reshape(-1, *cutouts.glyphs.shape[2:])
    beliefs = weigh(script, chances[part].reshape(len(glyphs), -1), glyphs, (cutouts.inked & ~drawn).ravel())
    return ReadCells(cutouts, quarters, script, script.symbols, beliefs, legibility[part], drawn, clipped)


def _as_pictures(cutouts: Cutouts, quarters: int, pictures: Pictures | None) -> ReadCells | None:
    if pictures is None:
        return None
    shape = cutouts.inked.shape
    grouped = pictures.grouped.reshape(shape) & (_printed(cutouts) | bool(pictures.colours))
    part = without_artwork(grouped, grouped | _printed(cutouts))
    kept, cutouts = np.arange(grouped.size).reshape(shape)[part].ravel(), cutouts.part(*part)
    drawn, beliefs = drawn_cells(cutouts, grouped[part], spared=grouped[part]), pictures.beliefs[kept]
    beliefs[drawn.ravel()] = [symbol == EMPTY for symbol in pictures.symbols]
    odd = (beliefs[:, : pictures.groups].sum(axis=1) < 0.5).reshape(drawn.shape) & cutouts.inked & ~drawn
    if odd.sum() == 2 and not odd[1:-1, 1:-1].any():  # a traveller and a prize
        beliefs[odd.ravel()] = [symbol == GOAL for symbol in pictures.symbols]
    colours = tuple(pictures.colours[cell] for cell in kept) if pictures.colours else ()
    return ReadCells(
        cutouts, quarters, None, pictures.symbols, beliefs, np.ones(drawn.shape), drawn, False, colours
    )


def _read_words(cutouts: Cutouts, quarters: int) -> ReadCells | None:
    """Every cell by the text reader, if a few show that it can read them."""
    inked = cutouts.inked
    sample = cutouts.prints[inked][(np.linspace(0.2, 0.8, SAMPLE_OF_WORDS) * inked.sum()).astype(int)]
    legible = (score > SURE and symbol_of(text) and _is_latin(text) for text, score in read_prints(sample))
    if inked.sum() > MOST_WORDS or sum(map(bool, legible)) < SAMPLE_OF_WORDS - 1:
        return None
    read = read_prints(cutouts.prints[inked])
    lettered = np.mean([len(text) == 1 and text.isalpha() for text, _ in read]) > 0.2
    names, scores = np.full(inked.shape, EMPTY, object), np.zeros(inked.shape)
    names[inked] = [(_is_latin(text) and symbol_of(text, initials=not lettered)) or EMPTY for text, _ in read]
    scores[inked] = [score for _, score in read]
    numbers = np.char.isdecimal(names.astype(str))
    own_kind = (numbers == (numbers[inked].mean() > 0.5)) | np.isin(names, [START, GOAL])
    plain = (names != EMPTY) & (scores > 2 * LEGIBLE) & own_kind
    sure = plain & (scores > SURE)
    part = without_artwork(plain & ~drawn_cells(cutouts, plain, spared=sure), inked)
    cutouts = cutouts.part(*part)
    drawn = drawn_cells(cutouts, plain[part], spared=sure[part])
    held = np.where(drawn, EMPTY, np.where(plain[part] | ~cutouts.inked, names[part], GOAL)).ravel().tolist()
    symbols, beliefs = word_beliefs(held, np.where(plain, scores, 1)[part].ravel())
    return ReadCells(cutouts, quarters, None, symbols, beliefs, np.where(plain, 1, LEGIBLE)[part], drawn)


def _is_latin(text: str) -> bool:
    """The text reader takes a drawing for a Chinese character."""
    return all(character < "\u0250" for character in text)


def _printed(cutouts: Cutouts) -> Mask:
    """The cells whose ink is too strong to have come through from the back of the page."""
    return np.asarray(cutouts.inked & (cutouts.glyphs.max(axis=(2, 3)) > STRONG_INK), np.bool_)


def _is_convincing(cells: ReadCells) -> bool:
    filled = cells.names != EMPTY
    if filled.sum() < FEWEST_SYMBOLS or (filled.sum() < SMALL_GRID and not filled.all()):
        return False
    if cells.legibility[filled].mean() < USUAL_LEGIBILITY or (cells.sureness > 0.9).mean() < FEWEST_SURE:
        return False
    if _skips_cells(filled) or (cells.holds_pictures and _alternates(cells.names)):
        return False
    inner = cells.names[1:-1, 1:-1]
    # The gaps among circles and the crossings of walls are all alike, but for their halves at the rim.
    if (
        cells.script is None
        and inner.size > 4
        and np.unique(inner, return_counts=True)[1].max() > 0.85 * inner.size
    ):
        return False
    # Rows of dots, rings or dashes pass for o, l and the like.
    names, counts = np.unique(cells.names[filled], return_counts=True)
    telling = counts[~np.isin(names, [GOAL, "o", "i", "l", "0"])].sum()
    return bool(telling >= 0.3 * filled.sum() and counts.max() < 0.93 * filled.sum())


def _skips_cells(filled: Mask) -> bool:
    """Whether every second line or cell is empty: gaps were taken for cells, or a honeycomb for squares."""
    on_black = (np.argwhere(filled).sum(axis=1) % 2).mean()
    return not (filled[1::2].any() and filled[:, 1::2].any() and 0.1 < on_black < 0.9)


def _alternates(names: NDArray[np.str_]) -> bool:
    """Whether every second line holds pictures of its own: borders, or the other halves of the true ones."""
    return any(np.isin(lines[::2], lines[1::2]).mean() < 0.3 for lines in (names, names.T))
