"""Steps between the cells of a lattice."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..places import Cell
from .lattice import Lattice
from .plan import Mask


def distances_from(lattice: Lattice, sources: Sequence[Cell]) -> NDArray[np.float64]:
    """For each cell, the fewest steps from any of the sources, or infinity."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import dijkstra

    numbers = np.arange(lattice.solid.size, dtype=np.int32).reshape(lattice.shape)
    upper, left = numbers[:-1][~lattice.above[1:-1]], numbers[:, :-1][~lattice.beside[:, 1:-1]]
    pairs = np.concatenate([upper, left]), np.concatenate([upper + lattice.shape[1], left + 1])
    steps = coo_array((np.ones(len(pairs[0])), pairs), shape=(numbers.size, numbers.size)).tocsr()
    origins = [int(numbers[cell]) for cell in sources]
    return np.reshape(dijkstra(steps, directed=False, indices=origins, min_only=True), lattice.shape)


def on_shortest_routes(lattice: Lattice, starts: Sequence[Cell], goals: Sequence[Cell]) -> tuple[Mask, float]:
    """The cells that any shortest route passes, and its moves. With no route, no cells and infinity."""
    if not starts or not goals:
        return np.zeros(lattice.shape, bool), np.inf
    through = distances_from(lattice, starts) + distances_from(lattice, goals)
    return (through == through.min()) & np.isfinite(through), float(through.min())


def nearest_of(lattice: Lattice, cells: Sequence[Cell], sources: Sequence[Cell]) -> Cell:
    """The cell that is the fewest steps from a source. The first wins a tie."""
    if len(cells) == 1:
        return cells[0]
    distances = distances_from(lattice, sources)
    return min(cells, key=lambda cell: distances[cell])
