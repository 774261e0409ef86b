"""What the user has changed in a maze, drawn over its picture, which still shows it as it was."""

from mazelens import Maze, PlanMaze, SymbolGrid

from ..drawing.shapes import GOAL, INK, PAPER, Disc, Patch, Ring, Shade, Shape, Text

_RUBBED_OUT = (255, 244, 180)
_COVER = 0.4  # of a cell, as a radius


def edit_shapes(before: Maze, after: Maze) -> list[Shape]:
    match before, after:
        case PlanMaze(), PlanMaze() if before.plan is not after.plan and before.placement == after.placement:
            return _wall_edits(before, after)
        case SymbolGrid(), SymbolGrid() if before.shape == after.shape:
            return _symbol_edits(before, after)
    return []


def _wall_edits(before: PlanMaze, after: PlanMaze) -> list[Shape]:
    old, new, placement = before.plan, after.plan, after.placement
    if old.floor.shape != new.floor.shape:
        return []
    # Where the walls have been taken for the path, showing that as a change would hide the whole picture.
    floor = max(old.floor, old.walls, key=lambda mask: (mask & new.floor).sum())
    changes = (new.floor & ~floor, _RUBBED_OUT), (floor & ~new.floor, INK)
    return [
        Shade(mask, placement.origin, placement.scale, colour, 1) for mask, colour in changes if mask.any()
    ]


def _symbol_edits(before: SymbolGrid, after: SymbolGrid) -> list[Shape]:
    shapes: list[Shape] = []
    radius, key = _COVER * after.placement.pitch, after.reading.key
    for cell in after.puzzle.maze.cells():
        if (tile := after.puzzle.maze[cell]) != before.puzzle.maze[cell]:
            centre, words = after.centre(cell), str(tile)
            shapes += [Disc(centre, radius, PAPER), Ring(centre, radius, GOAL, radius / 14)]
            if tile.symbol in key:
                shapes.append(Patch(centre, key[tile.symbol], 1.3 * radius))
            elif words:
                shapes.append(Text(centre, words, radius * min(1.4, 2.8 / len(words)), INK))
    return shapes
