"""Tilings to carve mazes from. A tiling is a list of polygons about one unit across, centred on 0."""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import Voronoi

Polygon = NDArray[np.float64]


def squares(rows: int, columns: int) -> list[Polygon]:
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) - np.array([columns, rows]) / 2
    return [corners + np.array([column, row]) for row in range(rows) for column in range(columns)]


def hexagons(rows: int, columns: int) -> list[Polygon]:
    angles = np.radians(np.arange(30, 390, 60))
    corners = np.column_stack([np.cos(angles), np.sin(angles)]) / np.sqrt(3)
    return _centred(
        [
            corners + np.array([column + row % 2 / 2, row * np.sqrt(3) / 2])
            for row in range(round(rows * 1.15))
            for column in range(columns)
        ]
    )


def triangles(rows: int, columns: int) -> list[Polygon]:
    half_side, height = 0.75, 1.3
    up = np.array([[0, 0], [half_side, height], [-half_side, height]])
    down = np.array([[0, height], [-half_side, 0], [half_side, 0]])
    return _centred(
        [
            (down if (row + column) % 2 else up) + np.array([column * half_side, row * height])
            for row in range(max(2, round(rows / height)))
            for column in range(round(columns / half_side))
        ]
    )


def rings(count: int, *, room: float = 1.0, sides: int = 0) -> list[Polygon]:
    """Rings round a centre room, which comes first. With `sides`, they are polygons, not circles."""

    def arc(radius: float, first: int, last: int, steps: int) -> Polygon:
        angles = np.arange(first, last + 1) * 2 * np.pi / steps
        radii = radius / np.cos(angles % (2 * np.pi / sides) - np.pi / sides) if sides else radius
        return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])

    counts = [sides or 6]
    for ring in range(count + 1):
        roomy = 2 * np.pi * (room + ring) / counts[-1]
        counts.append(counts[-1] * 2 ** max(0, int(np.log2(roomy / 0.9))))
    steps = [3 * cells for cells in counts[1:]]
    tiling = [arc(room, 0, steps[0] - 1, steps[0])]
    for ring in range(count):
        outer = steps[ring + 1] * 3 // steps[ring]
        for cell in range(counts[ring + 1]):
            inner_arc = arc(room + ring, 3 * cell, 3 * cell + 3, steps[ring])
            outer_arc = arc(room + ring + 1, outer * cell, outer * (cell + 1), steps[ring + 1])
            tiling.append(np.vstack([inner_arc, outer_arc[::-1]]))
    return tiling


def pebbles(rows: int, columns: int, rng: np.random.Generator) -> list[Polygon]:
    """Irregular cells, as in a freehand maze."""
    row, column = np.mgrid[-2 : rows + 2, -2 : columns + 2].reshape(2, -1)
    seeds = np.column_stack([column + row % 2 / 2, row]) + rng.uniform(-0.3, 0.3, (len(row), 2))
    diagram = Voronoi(seeds * 1.15)
    kept = np.flatnonzero((row >= 0) & (row < rows) & (column >= 0) & (column < columns))
    return _centred([diagram.vertices[diagram.regions[diagram.point_region[seed]]] for seed in kept])


def cut_to_blob(tiling: list[Polygon], rng: np.random.Generator) -> list[Polygon]:
    """The cells within a disc, a diamond or a lobed outline."""
    centres = np.array([cell.mean(axis=0) for cell in tiling])
    x, y = (centres / np.abs(centres).max(axis=0)).T
    lobes = rng.choice([0, 0.15, 0.3]) * (
        1 + np.sin(rng.integers(2, 6) * np.arctan2(y, x) + rng.uniform(0, 7))
    )
    power = rng.choice([1.2, 2, 2, 3])
    within = (np.abs(x) ** power + np.abs(y) ** power) ** (1 / power) <= 1.05 - lobes
    return [cell for cell, keep in zip(tiling, within, strict=True) if keep] if within.sum() > 20 else tiling


def cut_notches(tiling: list[Polygon], places: Polygon, reach: float) -> list[Polygon]:
    """The cells that leave room for a picture round each place."""
    return [cell for cell in tiling if np.abs(cell.mean(axis=0) - places).max(axis=1).min() > reach]


def cut_to_islands(tiling: list[Polygon], rng: np.random.Generator) -> list[Polygon]:
    """Square cells in the shape of a few block letters, linked by one corridor."""
    places = np.array([cell[0] for cell in tiling])
    column, row = np.round(places - places.min(axis=0)).astype(int).T
    stroke = int(rng.integers(2, max(3, column.max() // 8)))
    blocks = rng.random((row.max() // stroke + 1, column.max() // stroke + 1)) < 0.55
    blocks[:, 0::4], blocks[:, 3::4] = True, False
    blocks[:, 2::4] &= blocks[:, 1::4][:, : blocks[:, 2::4].shape[1]]
    kept = blocks[row // stroke, column // stroke] | (row == rng.integers(row.max() + 1))
    return [cell for cell, keep in zip(tiling, kept, strict=True) if keep]


def _centred(tiling: list[Polygon]) -> list[Polygon]:
    corners = np.vstack(tiling)
    middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
    return [cell - middle for cell in tiling]
