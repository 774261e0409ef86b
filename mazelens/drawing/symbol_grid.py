"""A clean drawing of a grid of symbols, fit to print."""

from collections.abc import Mapping

import numpy as np

from mazelens.solver.geometry import Points
from mazelens.solver.places import column_name
from mazelens.solver.symbols.grid import ARROWS, GOAL, WILDCARD, SymbolMaze, Tile
from mazelens.vision.readings import Pixels
from mazelens.vision.symbols import GridPlacement

from .shapes import INK, Colour, Disc, Drawing, Line, Patch, Place, Ring, Shape, Text, arrowhead

LARGEST_CELL, SMALLEST_CELL, USUAL_SIDE = 110, 48, 1400
LONGEST_SIDE = 60_000
"""In pixels, within what a JPEG can hold. Only a strip of over a thousand cells meets it."""
RULING: Colour = (170, 170, 175)
LABEL: Colour = (120, 120, 128)
COLOURS: Mapping[str, Colour] = {
    "red": (205, 30, 35),
    "blue": (25, 70, 200),
    "green": (15, 135, 60),
    "orange": (230, 120, 0),
    "purple": (130, 45, 165),
    "cyan": (0, 150, 170),
    "yellow": (195, 160, 0),
    "pink": (225, 90, 160),
    "brown": (125, 75, 35),
    "black": INK,
    "white": LABEL,
}


def clean_grid(maze: SymbolMaze, key: Mapping[str, Pixels] | None = None) -> tuple[Drawing, GridPlacement]:
    """The maze with its columns lettered and its rows numbered, and where its cells lie."""
    pitch = int(np.clip(USUAL_SIDE // max(maze.rows, maze.columns), SMALLEST_CELL, LARGEST_CELL))
    pitch = min(pitch, LONGEST_SIDE // (max(maze.rows, maze.columns) + 2))
    placement = GridPlacement.regular(maze, pitch, 1.5)
    centres, inks = placement.centres, _inks(maze)
    shapes = _comb(maze, centres, pitch) if maze.layout.is_honeycomb else _ruling(maze, pitch)
    shapes += _labels(centres, pitch)
    for cell, tile in maze.filled.items():
        x, y = map(float, centres[cell])
        if key and tile.symbol in key:
            shapes.append(Patch((x, y), key[tile.symbol], 0.7 * pitch))
        else:
            shapes += _symbol(tile, (x, y), pitch, inks.get(tile.colour, INK))
    width, height = (round(side + 1.5 * pitch) for side in centres.max(axis=(0, 1)))
    return Drawing(width, height, shapes), placement


def _inks(maze: SymbolMaze) -> dict[str, Colour]:
    """A colour that has no known name takes one that the maze does not use."""
    spare = [ink for name, ink in COLOURS.items() if name not in maze.colours] or [INK]
    unknown = [name for name in maze.colours if name not in COLOURS]
    return {**COLOURS, **{name: spare[index % len(spare)] for index, name in enumerate(unknown)}}


def _ruling(maze: SymbolMaze, pitch: int) -> list[Shape]:
    right, bottom = maze.columns + 1.0, maze.rows + 1.0
    lines: list[list[Place]] = [[(x, 1), (x, bottom)] for x in range(2, maze.columns + 1)]
    lines += [[(1, y), (right, y)] for y in range(2, maze.rows + 1)]
    frame = np.array([(1, 1), (right, 1), (right, bottom), (1, bottom), (1, 1)])
    return [*(Line(np.array(line) * pitch, RULING, 1.5) for line in lines), Line(frame * pitch, INK, 3)]


def _comb(maze: SymbolMaze, centres: Points, pitch: int) -> list[Shape]:
    angles = np.radians(np.arange(7) * 60 + 30 * maze.layout.endswith("rows"))
    hexagon = np.column_stack([np.cos(angles), np.sin(angles)]) * pitch / np.sqrt(3)
    return [Line(centres[cell] + hexagon, RULING, 1.5) for cell in maze.filled]


def _labels(centres: Points, pitch: int) -> list[Shape]:
    labels = [((x, 0.72 * pitch), column_name(column)) for column, x in enumerate(centres[0, :, 0].tolist())]
    labels += [((0.7 * pitch, y), str(row)) for row, y in enumerate(centres[:, 0, 1].tolist(), 1)]
    return [Text(at, label, 0.24 * pitch, LABEL) for at, label in labels]


def _symbol(tile: Tile, centre: Place, pitch: int, ink: Colour) -> list[Shape]:
    shapes: list[Shape] = [Ring(centre, 0.38 * pitch, ink, 0.025 * pitch)] if tile.circled else []
    if tile.symbol == GOAL:
        shapes.append(Disc(centre, 0.2 * pitch, ink))
    elif tile.symbol in ARROWS:
        way = np.array(ARROWS[tile.symbol][::-1]) / np.hypot(*ARROWS[tile.symbol]) * pitch
        shapes.append(Line(centre + np.outer((-0.25, 0.08), way), ink, 0.08 * pitch))
        shapes.append(arrowhead(centre + 0.29 * way, way, 0.27 * pitch, ink))
    elif tile.symbol == WILDCARD:
        raised = np.subtract(centre, (0, 0.09 * pitch))
        arms = [(np.sin(angle), np.cos(angle)) for angle in np.radians([0, 60, 120])]
        shapes += [Line(raised + np.outer((-0.13, 0.13), arm) * pitch, ink, 0.045 * pitch) for arm in arms]
    else:
        shapes.append(Text(centre, tile.symbol, pitch * _type_size(len(tile.symbol)), ink))
    return shapes


def _type_size(length: int) -> float:
    """In cells. Words of four to six letters share one size, so that a grid of them looks even."""
    return min(0.52, 0.9 / length) if length < 4 else min(0.25, 1.5 / length)
