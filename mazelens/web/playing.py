"""What the page needs for play: legal moves, a floor to trace, and the explorer's steps."""

import base64
import operator
from dataclasses import replace
from itertools import islice, takewhile

import numpy as np

from mazelens import BadInput, Cell, Maze, PlanMaze, Walk, Walls
from mazelens.solver.walls.routing import gates

from ..reports.fields import Json, points_as_json

MOST_STEPS = 50_000


def resumed(maze: Maze, moves: list[int], last: tuple[Maze, list[int], Walk] | None) -> Walk:
    """The walk after some options. As much of the last one as it shares is not walked again."""
    if last is None or last[0] is not maze:
        return maze.walk().follow(moves)
    _, earlier, walk = last
    shared = len(list(takewhile(bool, map(operator.eq, earlier, moves))))
    return replace(walk, taken=walk.taken[:shared]).follow(moves[shared:])


def walk_view(walk: Walk, *, with_hint: bool = False) -> Json:
    view = {
        "here": walk.here.to,
        "taken": [points_as_json(move.path) for move in walk.taken],
        "options": [
            {"path": points_as_json(move.path), "cell": _cell_name(move.cell)} for move in walk.options
        ],
        "due": walk.due,
        "finished": walk.finished,
    }
    if walk.finished:
        return view | {"fewest": Walk(walk.board).remaining}
    return view | ({"hint": {"option": walk.hint, "remaining": walk.remaining}} if with_hint else {})


def explorer_view(maze: Walls) -> Json:
    steps = [
        {"action": step.action, "points": points_as_json(step.points)}
        for step in islice(maze.steps(), MOST_STEPS + 1)
    ]
    return {"steps": steps[:MOST_STEPS], "whole": len(steps) <= MOST_STEPS}


def floor_view(maze: Maze) -> Json:
    """A plan with no cells is traced by a finger, which the page itself keeps on the floor."""
    if not isinstance(maze, PlanMaze):
        raise BadInput("This maze has no floor to trace: walk it from cell to cell.")
    plan, placement = maze.plan, maze.placement
    exits = placement.to_picture(np.reshape(gates(plan) if maze.any_way_out else [], (-1, 2)))
    return {
        "shape": plan.floor.shape,
        "bits": base64.b64encode(np.packbits(plan.floor).tobytes()).decode(),
        "origin": points_as_json(placement.origin),
        "scale": float(placement.scale),
        "corridor": float(plan.corridor),
        "bridges": np.reshape(plan.bridges, (-1, 2, 2))[..., ::-1].tolist(),
        "goals": [maze.goal, *points_as_json(exits)],
    }


def trace_hint(maze: Maze, at: tuple[float, float]) -> Json:
    """The shortest way on from a point."""
    return {"route": points_as_json(maze.without_via().with_ends(start=at).solve().route)}


def _cell_name(cell: Cell | None) -> str:
    """The last move of an escape may end above or left of every named cell."""
    return cell.name if cell and min(cell) >= 0 else ""
