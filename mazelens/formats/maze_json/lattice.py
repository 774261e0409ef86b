"""A saved wall maze of cells."""

from dataclasses import replace
from typing import Annotated, Self

import numpy as np
from pydantic import Field

from mazelens.solver.places import Cell
from mazelens.solver.text_lines import numbered_lines
from mazelens.solver.typed.ruled import parse_plus_posts
from mazelens.solver.walls.mesh import Mesh
from mazelens.solver.walls.text import format_lattice

from ...model.walls import LatticeData
from .fields import XY, Count, Saved, SavedDoubt, SavedMaze, cell_named, damaged, reading


class _Knots(Saved):
    knots: Annotated[list[Annotated[list[XY], Field(min_length=2)]], Field(min_length=2)]


class SavedLattice(SavedMaze):
    doubts: tuple[SavedDoubt, ...] = ()
    start: str | None = None
    goal: str | None = None
    other_goals: tuple[str, ...] = ()
    via: tuple[str, ...] = ()
    corner: str
    hidden_rows: tuple[Count, ...] = ()
    hidden_columns: tuple[Count, ...] = ()
    pictured: bool = False
    walls: list[str]
    placement: _Knots

    @classmethod
    def of(cls, maze: LatticeData) -> Self:
        return cls(
            kind=maze.kind,
            title=maze.title,
            confidence=maze.estimate,
            doubts=tuple(map(SavedDoubt.of, maze.doubts)),
            start=maze.first and maze.on_sheet(maze.first).name,
            goal=maze.last and maze.on_sheet(maze.last).name,
            other_goals=tuple(maze.on_sheet(goal).name for goal in maze.other_goals),
            via=tuple(maze.on_sheet(cell).name for cell in maze.via_cells),
            corner=maze.corner.name,
            hidden_rows=tuple(row + 1 for row in maze.hidden_rows),
            hidden_columns=tuple(column + 1 for column in maze.hidden_columns),
            pictured=maze.pictured,
            walls=format_lattice(maze.lattice, None, None).splitlines(),
            placement=_Knots(knots=maze.mesh.knots.tolist()),
        )

    def restored(self) -> LatticeData:
        with reading("walls"):
            lattice = parse_plus_posts(numbered_lines("\n".join(self.walls))).lattice
        with reading("corner"):
            corner = Cell.named(self.corner)
        with reading("knots"):
            knots = np.array(self.placement.knots)
        down, across = np.diff(knots, axis=0)[:, :-1], np.diff(knots, axis=1)[:-1]
        if not (across[..., 0] * down[..., 1] > across[..., 1] * down[..., 0]).all():
            raise damaged('"knots" fold over')
        mesh = Mesh(knots, lattice.shape)
        maze = LatticeData(
            title=self.title,
            lattice=lattice,
            mesh=mesh,
            corner=corner,
            pictured=self.pictured,
            hidden_rows=tuple(sorted({row - 1 for row in self.hidden_rows if row - 1 > corner.row})),
            hidden_columns=tuple(sorted({at - 1 for at in self.hidden_columns if at - 1 > corner.column})),
        )
        maze = maze.with_ends(cell_named(self.start, "start"), cell_named(self.goal, "goal"))
        with reading("other_goals"):
            others = [maze.in_lattice(Cell.named(name)) for name in self.other_goals]
            for goal in others:
                lattice.require_floor(goal)
        maze = maze.with_goals([*maze.goals, *others])
        with reading("via"):
            maze = maze.with_via(list(map(Cell.named, self.via)))
        return replace(
            maze, flagged=tuple(doubt.restored() for doubt in self.doubts), estimate=self.confidence
        )
