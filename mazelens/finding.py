"""Finding every maze in a picture, by running the readers and merging what they see."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from mazelens.solver.doubts import EVEN_CHANCE, DoubtKind
from mazelens.solver.errors import BadInput, NoMazeFound
from mazelens.solver.geometry import Point, Points
from mazelens.solver.places import Cell
from mazelens.solver.symbols.grid import Kind, kind_of
from mazelens.vision.readings import Pixels, ShowStage
from mazelens.vision.symbols import read_symbol_mazes

from .mazes import LineMaze, Maze, PlanMaze, SymbolGrid

End = Cell | Point | None

_SAME_PLACE = 0.3  # of the smaller box: a wall maze that shares this much with a grid is its ruling
_RIVAL_TANGLE = 0.32  # what may be no tangle has this confidence only if every view finds the same strands
_FILLS_THE_PICTURE = 0.6  # a grid with this share of the picture leaves no room for another maze


def find_mazes(
    picture: Pixels, start: End, goal: End, *, want_symbols: bool, show: ShowStage | None
) -> list[Maze]:
    """The mazes in reading order. Given ends are put in place, and pick out the maze that holds them."""
    height, width = picture.shape[:2]
    for end in (start, goal):
        if isinstance(end, Point) and not (-1 <= end.x <= width and -1 <= end.y <= height):
            raise BadInput(
                f"{end.x:.0f},{end.y:.0f} is off the picture: give X,Y within {width} by {height} pixels."
            )
    grids = _grids(picture, show)
    ends = [end for end in (start, goal) if end is not None]
    if grids and (want_symbols or any(_is_meant(grid, ends, width * height) for grid in grids)):
        return with_ends(grids, start, goal)
    if want_symbols or any(isinstance(end, Cell) for end in ends):
        return _grids_and_walls(picture, grids, start, goal, show)
    return _tangle_or_others(picture, grids, start, goal, show)


def _tangle_or_others(
    picture: Pixels, grids: list[SymbolGrid], start: End, goal: End, show: ShowStage | None
) -> list[Maze]:
    others: list[Maze] = []
    with suppress(NoMazeFound):
        others = _grids_and_walls(picture, grids, start, goal, show)
    sure = [maze for maze in others if not maze.doubts]
    tangle = _tangle(picture, show) if not sure or _may_be_a_tangle(picture, sure) else None
    if tangle and (tangle.confidence > _RIVAL_TANGLE or not others or _is_plainly(tangle)):
        return with_ends([tangle], start, goal)
    return _found(others)


def _may_be_a_tangle(picture: Pixels, mazes: list[Maze]) -> bool:
    """Outlined tubes can pass for a weave, and the labels down a tangle's sides for two columns of a grid."""
    if any(map(_is_no_tangle, mazes)):
        return False
    from mazelens.vision.lines.glance import sees_crossing_lines

    return sees_crossing_lines(picture)


def _is_no_tangle(maze: Maze) -> bool:
    if isinstance(maze, PlanMaze):
        from mazelens.vision.walls.region_reading import PLAIN

        return maze.confidence > PLAIN and not maze.plan.bridges
    return isinstance(maze, SymbolGrid) and min(maze.shape) > 2


def _tangle(picture: Pixels, show: ShowStage | None) -> LineMaze | None:
    from mazelens.vision.lines.reader import read_tangle

    reading = read_tangle(picture, show=show)
    return LineMaze.from_reading(reading) if reading else None


def _is_plainly(tangle: LineMaze) -> bool:
    """Whether it is a tangle, whatever doubts there are about its strands."""
    return all(doubt.kind is not DoubtKind.MAY_BE_NO_MAZE for doubt in tangle.doubts)


def _grids_and_walls(
    picture: Pixels, grids: list[SymbolGrid], start: End, goal: End, show: ShowStage | None
) -> list[Maze]:
    ends = [end for end in (start, goal) if end is not None]
    if any(isinstance(end, Cell) for end in ends):
        # Cells have places only once the maze is read.
        return with_ends(_found(_walls(picture, None, None, show)), start, goal)
    walls = _walls(picture, start, goal, show)
    if ends:
        return walls or with_ends(_found(list(grids)), start, goal)
    walls = [maze for maze in walls if not any(_is_ruling_of(maze, grid) for grid in grids)]
    if any(not maze.doubts for maze in walls):  # then a sudoku or a word search beside it is passed over
        grids = [grid for grid in grids if not grid.may_be_no_maze]
    return in_reading_order(_found([*grids, *walls]))


def _is_ruling_of(maze: Maze, grid: SymbolGrid) -> bool:
    return _overlap(maze, grid) and (bool(maze.doubts) or not _may_be_walls(grid))


def _is_meant(grid: SymbolGrid, ends: list[Cell | Point], picture_area: int) -> bool:
    """Whether there is no need to look for a wall maze too."""
    if not ends:
        return _area(np.array(grid.bounds)) > _FILLS_THE_PICTURE * picture_area and not _may_be_walls(grid)
    named = any(isinstance(end, Cell) for end in ends)
    return all(map(grid.holds, ends)) and (named or not grid.may_be_no_maze)


def _may_be_walls(grid: SymbolGrid) -> bool:
    """Rocks or trees that stand in rows make a grid of pictures and gaps, which no rule suits."""
    kinds = [kind_of(tile.symbol) for row in grid.puzzle.maze.tiles for tile in row]
    return None in kinds and set(kinds) <= {Kind.PICTURE, None} and grid.may_be_no_maze


def with_ends(mazes: Sequence[Maze], start: End, goal: End) -> list[Maze]:
    """All the mazes if no end is given, else the first that holds the ends, with them in place."""
    ends = [end for end in (start, goal) if end is not None]
    if not ends:
        return list(mazes)
    maze = max(mazes, key=lambda maze: sum(map(maze.holds, ends)))
    return [maze.starting_at(start) if start and not goal else maze.with_ends(start, goal)]


def in_reading_order(mazes: Sequence[Maze]) -> list[Maze]:
    """Row by row, where a row is the mazes that begin above the middle of its highest."""
    pending = sorted(mazes, key=lambda maze: maze.bounds[0].y) if len(mazes) > 1 else list(mazes)
    ordered: list[Maze] = []
    while len(pending) > 1:
        middle = (pending[0].bounds[0].y + pending[0].bounds[1].y) / 2
        row = [maze for maze in pending if maze.bounds[0].y <= middle]
        ordered += sorted(row, key=lambda maze: maze.bounds[0].x)
        pending = pending[len(row) :]
    return ordered + pending


def _found(mazes: list[Maze]) -> list[Maze]:
    if not mazes:
        raise NoMazeFound("No maze found: take the picture closer, with the whole maze in view.")
    return mazes


def _grids(picture: Pixels, show: ShowStage | None) -> list[SymbolGrid]:
    return list(map(SymbolGrid.from_reading, read_symbol_mazes(picture, show=show)))


def _walls(picture: Pixels, start: End, goal: End, show: ShowStage | None) -> list[Maze]:
    from mazelens.vision.walls.reader import read_wall_mazes

    first, last = (end if isinstance(end, Point) else None for end in (start, goal))
    readings = read_wall_mazes(picture, start=first, goal=last, show=show)
    mazes = [PlanMaze.from_reading(reading, lone_start=bool(first and not last)) for reading in readings]
    return [_heeding_instruction(picture, maze, mazes) for maze in mazes]


def _heeding_instruction(picture: Pixels, maze: PlanMaze, all_mazes: list[PlanMaze]) -> PlanMaze:
    """The maze, with a doubt if its page asks for more than the way to the goal."""
    from mazelens.vision.text.instructions import doubts_from_print

    others = [other.bounds for other in all_mazes if other is not maze]
    if doubts := doubts_from_print(picture, maze.bounds, others):
        return replace(maze, flagged=(*maze.flagged, *doubts), estimate=EVEN_CHANCE * maze.confidence)
    return maze


def _area(box: Points) -> float:
    return float((box[1] - box[0]).clip(0).prod())


def _overlap(one: Maze, other: Maze) -> bool:
    boxes = np.array([one.bounds, other.bounds])
    shared = np.array([boxes[:, 0].max(axis=0), boxes[:, 1].min(axis=0)])
    return _area(shared) > _SAME_PLACE * min(map(_area, boxes))
