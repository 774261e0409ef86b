"""Reading the cells of one grid: which way up it is, what sort of symbols it holds, and each of them."""

from collections.abc import Callable

import numpy as np

from mazelens.solver.geometry import Points
from mazelens.solver.symbols.grid import EMPTY, GOAL, Kind

from .artwork import drawn_cells, without_artwork
from .cells import LEGIBLE, ReadCells
from .cutouts import Cutouts
from .labels import BLANK, INDEX, LABELS
from .network import classify
from .pictures import Pictures, colour_tiles, group_pictures, pictorial
from .plausibility import FEWEST_SYMBOLS, is_convincing
from .printed_cells import SURE, WIDEST_PAIR, aspects, long_numbers, read_prints, symbol_of, word_beliefs
from .scripts import START, fit, scripts, twins_of, weigh

SAMPLE = 16
UPRIGHT_BIAS = 0.15
FEWEST_PICTORIAL = 0.1
SAMPLE_OF_WORDS, MOST_WORDS = 5, 300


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
    return next((cells for read in readers if (cells := read()) and is_convincing(cells)), None)


def _read_script(cutouts: Cutouts, chances: Points, quarters: int) -> ReadCells:
    script = max(scripts(), key=lambda script: fit(script, chances[cutouts.inked]))
    legibility = script.legibility(chances)
    printed = cutouts.printed & (chances[..., INDEX[BLANK]] < 0.5)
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
    kept = np.arange(printed.size).reshape(printed.shape)[part].ravel()
    held = (cutouts.inked & ~drawn).ravel()
    beliefs, likeness = weigh(
        script, chances[part].reshape(len(kept), -1), glyphs, held, twins[np.ix_(kept, kept)] * held
    )
    return ReadCells(
        cutouts,
        quarters,
        script,
        script.symbols,
        beliefs,
        legibility[part],
        drawn,
        clipped,
        likeness=likeness,
    )


def _as_pictures(cutouts: Cutouts, quarters: int, pictures: Pictures | None) -> ReadCells | None:
    if pictures is None:
        return None
    shape = cutouts.inked.shape
    grouped = pictures.grouped.reshape(shape) & (cutouts.printed | bool(pictures.colours))
    part = without_artwork(grouped, grouped | cutouts.printed)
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
    lettered = np.mean([len(set(text.lower())) == 1 and text.isalpha() for text, _ in read]) > 0.2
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
