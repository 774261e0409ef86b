"""Tidying a lattice: dropping the words that it grew into, and refusing text."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from mazelens.solver.geometry import Points

from .flattening import pitches
from .lattice import SpotLattice
from .spots import Spots, nearest

SHORTEST_SIDE = 3
SMALLEST_PITCH = 11
"""In pixels of the search picture."""
SPARSE_LINE = 0.55
"""An outer row or column with a smaller share of spots than this must show that it belongs."""
MOST_LITTER = 0.35
"""Other spots among those of a lattice, for each of its own. Text has more."""
TRUE_PLACE = 0.14
"""In cells."""
MOST_SKEW = np.cos(np.radians(70))
TEXT_STRETCH = 1.45
"""Lines of type are at least this much further apart than their letters."""


def tidied(lattice: SpotLattice, everything: Spots) -> SpotLattice | None:
    """The grid within a lattice, or None if it cannot be one."""
    if min(lattice.occupied.shape) < SHORTEST_SIDE:
        return None
    centres = lattice.centres()
    if _is_skewed(centres) or is_cornerwise(lattice) or min(pitches(centres)) < SMALLEST_PITCH:
        return None
    if lattice.spots.holes and round_outline(lattice) is not None:
        return lattice
    litter = _litter(lattice, centres, everything)
    misses = lattice.misses(centres)
    rows, columns = _core(lattice, litter, misses)
    row, column = lattice.places.T
    kept = (rows.start <= row) & (row < rows.stop) & (columns.start <= column) & (column < columns.stop)
    if kept.sum() < SHORTEST_SIDE**2 - 1:
        return None
    lattice = lattice.only(kept)
    if min(lattice.occupied.shape) < SHORTEST_SIDE:
        return None
    littered = litter[rows, columns].sum() / kept.sum()
    return lattice if lattice.spots.holes or not _is_text(lattice, centres, littered, misses[kept]) else None


def _is_skewed(centres: Points) -> bool:
    down, right = (np.diff(centres, axis=axis).mean(axis=(0, 1)) for axis in (0, 1))
    return not abs(down @ right) < MOST_SKEW * np.linalg.norm(down) * np.linalg.norm(right)


def is_cornerwise(lattice: SpotLattice) -> bool:
    """Whether it runs along a grid's diagonals, by way of the gaps or of a chessboard's white squares."""
    way, occupied = np.abs(_axes(lattice)), lattice.occupied
    corners = occupied[[0, 0, -1, -1], [0, -1, 0, -1]]
    return bool(
        (way.min(axis=1) > 0.5 * way.max(axis=1)).all() and occupied.mean() < 0.8 and corners.sum() < 2
    )


def upright_halves(lattice: SpotLattice) -> Iterator[SpotLattice]:
    """The two grids in a cornerwise lattice: one of cells, and one of whatever stands where four meet."""
    both = np.array([(1, 1), (1, -1)])
    ways = both @ _axes(lattice)
    level = int(np.abs(ways[:, 0]).argmax())
    basis = np.array([both[1 - level] * np.sign(ways[1 - level, 1]), both[level] * np.sign(ways[level, 0])])
    for parity in (0, 1):
        if (chosen := lattice.places.sum(axis=1) % 2 == parity).sum() >= SHORTEST_SIDE**2:
            places = np.rint((lattice.places[chosen] - (parity, 0)) @ np.linalg.pinv(basis)).astype(np.intp)
            yield SpotLattice(places - places.min(axis=0), lattice.spots.only(chosen))


def _axes(lattice: SpotLattice) -> Points:
    """One step down and one to the right, as x and y."""
    terms = np.column_stack([lattice.places, np.ones(len(lattice.places))])
    return np.asarray(np.linalg.lstsq(terms, lattice.spots.centres)[0][:2], np.float64)


def _litter(lattice: SpotLattice, centres: Points, everything: Spots) -> NDArray[np.int64]:
    """For each cell, how many spots like the lattice's own lie in it, away from its middle."""
    counts = np.zeros(centres.shape[:2], np.int64)
    if everything.holes:
        return counts
    size, strength = np.median(lattice.spots.sizes.max(axis=1)), np.median(lattice.spots.strengths)
    notable = (everything.sizes.max(axis=1) > 0.5 * size) & (everything.strengths > 0.6 * strength)
    notable &= everything.sizes.min(axis=1) > 0.25 * size
    if not notable.any():
        return counts
    squares, cells = nearest(everything.centres[notable], centres.reshape(-1, 2), 1)
    distances = np.sqrt(squares)
    spacing = pitches(centres)
    astray = (distances > 0.3 * min(spacing)) & (distances < 0.5 * np.hypot(*spacing))
    return np.bincount(cells[astray], minlength=counts.size).reshape(counts.shape)


def _core(lattice: SpotLattice, litter: NDArray[np.int64], misses: Points) -> tuple[slice, slice]:
    """The rows and columns that remain when stray outer ones are peeled off, sparsest first."""
    occupied = lattice.occupied
    missed = np.zeros(occupied.shape)
    missed[tuple(lattice.places.T)] = misses
    usual_litter = min(float(np.median(litter.mean(axis=axis))) for axis in (0, 1))

    def is_stray(line: tuple[slice, slice]) -> bool:
        count, littered = occupied[line].sum(), litter[line].sum() - usual_litter * litter[line].size
        if occupied[line].mean() >= SPARSE_LINE:
            return bool(littered > MOST_LITTER * count + 1 and missed[line].sum() > TRUE_PLACE * count / 2)
        return bool(lattice.spots.holes or count < 2 or littered > 0.5 or missed[line].max() > TRUE_PLACE)

    top, left, (bottom, right) = 0, 0, occupied.shape
    while bottom > top and right > left and not _is_shape(occupied[top:bottom, left:right]):
        rows, columns = slice(top, bottom), slice(left, right)
        lines = {
            (top + 1, left, bottom, right): (slice(top, top + 1), columns),
            (top, left, bottom - 1, right): (slice(bottom - 1, bottom), columns),
            (top, left + 1, bottom, right): (rows, slice(left, left + 1)),
            (top, left, bottom, right - 1): (rows, slice(right - 1, right)),
        }
        strays = {rest: occupied[line].mean() for rest, line in lines.items() if is_stray(line)}
        if not strays:
            break
        top, left, bottom, right = min(strays, key=strays.__getitem__)
    return slice(top, bottom), slice(left, right)


def round_outline(lattice: SpotLattice) -> NDArray[np.bool_] | None:
    """The cells of a large board with no corners, made whole by its symmetry, or None if it is not one."""
    seen = lattice.occupied
    mirrored = np.sum([seen, seen[::-1], seen[:, ::-1], seen[::-1, ::-1]], axis=0) >= 2
    outline = (
        np.maximum.accumulate(mirrored, axis=1) & np.maximum.accumulate(mirrored[:, ::-1], axis=1)[:, ::-1]
    )
    is_round = min(seen.shape) > 8 and _is_shape(outline) and (seen & ~outline).sum() < 0.03 * seen.sum()
    return outline if is_round and seen.sum() > 0.75 * outline.sum() else None


def _is_shape(occupied: NDArray[np.bool_]) -> bool:
    """Whether the cells fill a symmetric shape with no corners, such as a diamond or a disc."""
    lopsided = (occupied & ~(occupied[::-1] & occupied[:, ::-1])).sum()
    sides = occupied[0], occupied[-1], occupied[:, 0], occupied[:, -1]
    cornerless = all(side.any() and not side[0] and not side[-1] for side in sides)
    return bool(cornerless and lopsided <= 0.15 * (~occupied).sum())


def _is_text(lattice: SpotLattice, centres: Points, litter: float, misses: Points) -> bool:
    """Type is nearly a lattice, and typewriting is one, but their letters crowd, with spaces among them."""
    spacing = pitches(centres)
    crowding = float(np.median(lattice.spots.sizes.max(axis=1))) / min(spacing)
    fullness = 1 if _is_shape(lattice.occupied) else lattice.occupied.mean()
    if np.median(misses) > TRUE_PLACE or (litter > MOST_LITTER and fullness < 0.95):
        return True
    if max(spacing) > TEXT_STRETCH * min(spacing):
        return fullness < 0.93 or crowding > 0.85
    like_type = crowding > 0.7 and np.median(misses) > TRUE_PLACE / 4  # large pictures crowd too
    return crowding > 0.92 or fullness < (0.85 if like_type else 0.5)
