"""A clean drawing of a grid of symbols, fit to print."""

from collections.abc import Mapping

import numpy as np

from mazelens.solver.places import column_name
from mazelens.solver.symbols.grid import ARROWS, EMPTY, GOAL, WILDCARD, SymbolMaze, Tile
from mazelens.vision.readings import Pixels
from mazelens.vision.symbols import GridPlacement

from .shapes import INK, Colour, Disc, Drawing, Line, Patch, Place, Ring, Shape, Text, arrowhead

LARGEST_CELL, SMALLEST_CELL, USUAL_SIDE = 110, 48, 1400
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
    "black": INK,
    "white": LABEL,
}


def clean_grid(maze: SymbolMaze, key: Mapping[str, Pixels] | None = None) -> tuple[Drawing, GridPlacement]:
    """The maze with its columns lettered and its rows numbered, and where its cells lie."""
    pitch = int(np.clip(USUAL_SIDE // max(maze.rows, maze.columns), SMALLEST_CELL, LARGEST_CELL))
    centres = (np.mgrid[: maze.rows, : maze.columns][::-1].transpose(1, 2, 0) + 1.5) * pitch
    shapes, inks = _ruling(maze, pitch), _inks(maze)
    for cell, tile in maze.filled.items():
        x, y = map(float, centres[cell])
        if key and tile.symbol in key:
            shapes.append(Patch((x, y), key[tile.symbol], 0.7 * pitch))
        else:
            shapes += _symbol(tile, (x, y), pitch, inks.get(tile.colour, INK))
    return Drawing((maze.columns + 2) * pitch, (maze.rows + 2) * pitch, shapes), GridPlacement(centres)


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
    labels = [((column + 1.5, 0.72), column_name(column)) for column in range(maze.columns)]
    labels += [((0.7, row + 1.5), str(row + 1)) for row in range(maze.rows)]
    return [
        *(Line(np.array(line) * pitch, RULING, 1.5) for line in lines),
        Line(frame * pitch, INK, 3),
        *(Text((x * pitch, y * pitch), label, 0.24 * pitch, LABEL) for (x, y), label in labels),
    ]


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
    elif tile.symbol != EMPTY:
        shapes.append(Text(centre, tile.symbol, pitch * min(0.52, 0.9 / len(tile.symbol)), ink))
    return shapes
