"""The corrections that the page sends. Each is one call of the public API."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from mazelens import BadInput, LineMaze, Maze, PlanMaze, SymbolGrid, Walls

from ..formats.maze_json.fields import XY
from ..mazes import attempt

MOST_STROKE_POINTS = 500

Words = Annotated[str, Field(max_length=10_000)]


class MoveEnds(BaseModel):
    type: Literal["ends"]
    start: XY | None = None
    goal: XY | None = None

    def apply(self, maze: Maze) -> Maze:
        return maze.with_ends(self.start, self.goal)


class SwapEnds(BaseModel):
    type: Literal["swap"]

    def apply(self, maze: Maze) -> Maze:
        """Turning a route round says nothing about whether it is the right one, so every doubt stays."""
        if maze.start is None or maze.goal is None:
            raise BadInput("There are not two ends to swap: place the start and the goal.")
        swapped = maze.with_ends(maze.goal, maze.start)
        if isinstance(maze, Walls) and isinstance(swapped, Walls):
            return replace(swapped, flagged=maze.flagged, estimate=maze.estimate)
        if any(doubt.about_ends for doubt in maze.solve().doubts):
            raise BadInput("The ends are in doubt: place them, or say that they are right.")
        return swapped


class ToggleVia(BaseModel):
    type: Literal["via"]
    at: XY

    def apply(self, maze: Maze) -> Maze:
        reach = walls_of(maze).corridor / 2
        others = [place for place in maze.via if math.dist(place, self.at) > reach]
        return maze.with_via(others if len(others) < len(maze.via) else [*others, self.at])


class Invert(BaseModel):
    type: Literal["invert"]

    def apply(self, maze: Maze) -> Maze:
        if not isinstance(maze, PlanMaze):
            raise BadInput("Only walls that were read from a picture can be taken for the path.")
        return maze.inverted()


class Stroke(BaseModel):
    type: Literal["wall", "rubber"]
    points: Annotated[list[XY], Field(min_length=1, max_length=MOST_STROKE_POINTS)]
    width: Annotated[float, Field(gt=0)] | None = None

    def apply(self, maze: Maze) -> Maze:
        walls = walls_of(maze)
        return (
            walls.with_wall(self.points)
            if self.type == "wall"
            else walls.without_wall(self.points, self.width)
        )


class SetSymbol(BaseModel):
    type: Literal["symbol"]
    cell: Words
    symbol: Words

    def apply(self, maze: Maze) -> Maze:
        return _grid_of(maze).with_symbol(self.cell, self.symbol)


class SetRule(BaseModel):
    type: Literal["rule"]
    words: Words | None

    def apply(self, maze: Maze) -> Maze:
        return _grid_of(maze).with_rules(self.words)


class ChangeCrossing(BaseModel):
    type: Literal["crossing"]
    at: XY

    def apply(self, maze: Maze) -> Maze:
        if not isinstance(maze, LineMaze):
            raise BadInput("This maze has no strands that cross: choose tangled lines.")
        return maze.with_crossing_changed(self.at)


class SetTitle(BaseModel):
    type: Literal["title"]
    title: Words

    def apply(self, maze: Maze) -> Maze:
        return maze.with_title(self.title.strip())


class SettleDoubt(BaseModel):
    type: Literal["settle"]
    doubt: Annotated[int, Field(ge=0)]

    def apply(self, maze: Maze) -> Maze:
        doubts = attempt(maze).doubts
        if self.doubt >= len(doubts):
            raise BadInput("That doubt is settled already: choose one that is still listed.")
        return maze.without_doubt(doubts[self.doubt])


Correction = (
    MoveEnds
    | SwapEnds
    | ToggleVia
    | Invert
    | Stroke
    | SetSymbol
    | SetRule
    | ChangeCrossing
    | SetTitle
    | SettleDoubt
)


def completed(ends: MoveEnds, earlier: Sequence[Correction], maze: Maze) -> MoveEnds:
    """With the other end too if the user has placed that before, since choosing both settles their doubts."""
    if not any(doubt.about_ends for doubt in attempt(maze).doubts):
        return ends
    standing = takewhile(lambda each: not isinstance(each, SwapEnds | Invert), earlier[::-1])
    placed = [each for each in standing if isinstance(each, MoveEnds)]
    start = ends.start or (maze.start if any(each.start for each in placed) else None)
    goal = ends.goal or (maze.goal if any(each.goal for each in placed) else None)
    return MoveEnds(type="ends", start=start, goal=goal)


def walls_of(maze: Maze) -> Walls:
    if not isinstance(maze, Walls):
        raise BadInput("This maze has no walls: choose a wall maze.")
    return maze


def _grid_of(maze: Maze) -> SymbolGrid:
    if not isinstance(maze, SymbolGrid):
        raise BadInput("This maze has no rules or symbols: correct its walls or ends.")
    return maze
