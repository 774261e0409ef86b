"""Setting a lattice of hexagons out in rows and columns, every second one shifted by half a cell."""

import numpy as np

from mazelens.solver.geometry import Points

from .lattice import Indices, SpotLattice

MOST_DIAGONAL = 1.17
"""A honeycomb's shorter diagonal is as long as its sides, where a square grid's is 1.41 times that."""
FEWEST_CELLS, LEAST_FULLNESS, USUAL_MISS = 18, 0.7, 0.09


def honeycomb_centres(lattice: SpotLattice) -> Points | None:
    """The (rows, columns, 2) centres, or None if the spots lie in no honeycomb."""
    if len(lattice.places) < FEWEST_CELLS or min(lattice.occupied.shape) < 3:
        return None
    centres = lattice.centres()
    axes = np.array([np.diff(centres, axis=axis).mean(axis=(0, 1)) for axis in (0, 1)])
    third = np.array([1, -1 if axes[0] @ axes[1] > 0 else 1])
    lengths = np.linalg.norm([*axes, third @ axes], axis=1)
    misses = np.linalg.norm(lattice.spots.centres - centres[tuple(lattice.places.T)], axis=1)
    if lengths[2] > MOST_DIAGONAL * lengths[:2].max() or lengths.max() > 1.4 * lengths.min():
        return None
    # Three directions, each 60 degrees on from the last.
    ways = np.array([(0, -third[1]), (1, 0), third])
    places = _huddled(lattice.places, ways)
    if len(places) < FEWEST_CELLS or np.median(misses) > USUAL_MISS * lengths.min():
        return None
    bases = [ways[:2], ways[1:], np.array([ways[2], -ways[0]])]
    wanted = min(
        (_in_lines(places, basis) for basis in bases), key=lambda w: w[..., 0].size * _slant(w, axes)
    )
    if len(places) < LEAST_FULLNESS * wanted[..., 0].size or min(wanted.shape[:2]) < 3:
        return None
    margin = int(max(-wanted.min(), (wanted - lattice.occupied.shape).max() + 1, 0))
    return _upright(lattice.centres(margin)[tuple(np.moveaxis(wanted + margin, -1, 0))])


def _huddled(places: Indices, ways: Indices) -> Indices:
    """Without the spots that only hang on to the edge, as the letters of a title may."""
    for _ in range(2):
        known = set(map(tuple, places.tolist()))
        beside = [
            sum(tuple(other) in known for other in (place + np.vstack([ways, -ways])).tolist())
            for place in places
        ]
        places = places[np.array(beside, np.intp) >= 2]
    return places


def _in_lines(places: Indices, basis: Indices) -> Indices:
    """The lattice places of the least block that covers them, with its lines along the first direction."""
    along, line = np.rint(places @ np.linalg.inv(basis)).astype(np.intp).T
    halves = 2 * along + line
    lines = np.arange(line.min(), line.max() + 1)[:, None]
    across = halves.min() + (lines - halves.min()) % 2 + 2 * np.arange(np.ptp(halves) // 2 + 1)
    return np.asarray(np.dstack(np.broadcast_arrays((across - lines) // 2, lines)) @ basis, np.intp)


def _slant(block: Indices, axes: Points) -> float:
    """A little over 1 unless its lines are level or upright."""
    way = np.abs((block[0, 1] - block[0, 0]) @ axes)
    return float(1 + 0.3 * way.min() / way.max())


def _upright(centres: Points) -> Points:
    way = np.abs(centres[0, -1] - centres[0, 0])
    centres = centres.swapaxes(0, 1) if way[1] > way[0] else centres
    down, right = np.sign(centres[-1, 0, 1] - centres[0, 0, 1]), np.sign(centres[0, -1, 0] - centres[0, 0, 0])
    return centres[:: int(down) or 1, :: int(right) or 1]
