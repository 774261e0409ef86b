"""A walk, and the explorer's steps, as the page shows them. The page offers these moves and knows no rule."""

from itertools import islice

from mazelens import Cell, Walk, Walls
from mazelens.solver.geometry import distances_along

from ..reports.fields import Json, points_as_json

MOST_STEPS = 50_000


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
        return view | _against_shortest(walk)
    return view | ({"hint": {"option": walk.hint, "remaining": walk.remaining}} if with_hint else {})


def explorer_view(maze: Walls) -> Json:
    steps = [
        {"action": step.action, "points": points_as_json(step.points)}
        for step in islice(maze.steps(), MOST_STEPS + 1)
    ]
    return {"steps": steps[:MOST_STEPS], "whole": len(steps) <= MOST_STEPS}


def _against_shortest(walk: Walk) -> Json:
    """`detour` is how much longer the walk was, as a share. Moves between junctions differ in length."""
    best = Walk(walk.board)
    fewest = best.remaining or 0
    if walk.here.cell is not None or not fewest:
        return {"fewest": fewest, "detour": walk.moves / fewest - 1 if fewest else 0}
    while best.hint is not None:
        best = best.go(best.hint)
    walked, shortest = (float(distances_along(each.trail)[-1]) for each in (walk, best))
    return {"fewest": fewest, "detour": max(0, round(walked / max(shortest, 1) - 1, 3))}


def _cell_name(cell: Cell | None) -> str:
    """The last move of an escape may end above or left of every named cell."""
    return cell.name if cell and min(cell) >= 0 else ""
