"""Writing .maze.json. docs/formats.md describes it, and `restoring` reads it."""

import base64
import json
import zlib
from typing import Any

import numpy as np

from mazelens.solver.places import Cell
from mazelens.solver.walls.plan import Mask
from mazelens.solver.walls.text import format_lattice

from ..drawing.encoding import encode
from ..mazes.base import Json, Maze, doubts_as_json, points_as_json
from ..mazes.lattice import LatticeMaze
from ..mazes.plan import PlanMaze
from ..mazes.symbols import SymbolGrid
from ..mazes.walls import Walls
from ..pages import Page

FORMAT = "mazelens"
VERSION = 1
CAPTION_SWITCHES = ("diagonal", "u_turn", "alternate", "colour_change")


def dump_page(page: Page) -> bytes:
    source = {"name": page.name, "page": page.number, "width": page.width, "height": page.height}
    document = {"format": FORMAT, "version": VERSION, "source": source, "mazes": list(map(_maze, page.mazes))}
    # A file's name may hold bytes that are no text; they are kept as JSON's own escapes.
    return (_laid_out(document) + "\n").encode("utf-8", "backslashreplace")


def _laid_out(value: Any, indent: str = "") -> str:
    """JSON with a line for each field and for each row of a grid, so that it can be read and edited."""
    inner = indent + "  "
    if isinstance(value, dict) and value:
        items = (f"{inner}{json.dumps(key)}: {_laid_out(item, inner)}" for key, item in value.items())
        return "{\n" + ",\n".join(items) + f"\n{indent}}}"
    if isinstance(value, list) and value and not isinstance(value[0], int | float):
        rows = (
            _laid_out(row, inner) if isinstance(row, dict) else json.dumps(row, ensure_ascii=False)
            for row in value
        )
        return "[\n" + ",\n".join(inner + row for row in rows) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False)


def _maze(maze: Maze) -> Json:
    common = {"kind": maze.kind, "title": maze.title}
    match maze:
        case PlanMaze():
            return common | _wall_doubts(maze) | _plan(maze)
        case LatticeMaze():
            return common | _wall_doubts(maze) | _lattice(maze)
        case SymbolGrid():
            return common | _symbols(maze)
    raise TypeError(f"{type(maze).__name__} has no saved form")


def _wall_doubts(maze: Walls) -> Json:
    pairs = zip(doubts_as_json(maze.doubts), maze.doubts, strict=True)
    return {"doubts": [fields | {"about_ends": doubt.about_ends} for fields, doubt in pairs]}


def _plan(maze: PlanMaze) -> Json:
    plan = maze.plan
    return {
        "start": points_as_json(maze.start),
        "goal": points_as_json(maze.goal),
        "any_way_out": maze.any_way_out,
        "placement": {
            "origin": list(map(float, maze.placement.origin)),
            "scale": float(maze.placement.scale),
        },
        "plan": {
            "shape": list(plan.floor.shape),
            "corridor": float(plan.corridor),
            "bridges": np.reshape(plan.bridges, (-1, 2, 2)).tolist(),
            "floor": _packed(plan.floor),
            "inside": _packed(plan.inside),
        },
    }


def _lattice(maze: LatticeMaze) -> Json:
    return {
        "start": _name(maze.first and maze.on_sheet(maze.first)),
        "goal": _name(maze.last and maze.on_sheet(maze.last)),
        "corner": maze.corner.name,
        "pictured": maze.pictured,
        "walls": format_lattice(maze.lattice, None, None).splitlines(),
        "placement": {"knots": points_as_json(maze.mesh.knots)},
    }


def _symbols(maze: SymbolGrid) -> Json:
    puzzle, clues = maze.puzzle, maze.puzzle.clues
    said = {name: getattr(clues, name) for name in ("family", *CAPTION_SWITCHES)} | {
        "order": list(clues.order) or None
    }
    return {
        "start": _name(puzzle.maze.start),
        "goal": _name(puzzle.maze.goal),
        "rules": None if maze.rules is None else str(maze.rules),
        "caption": {name: value for name, value in said.items() if value is not None},
        "grid": maze.grid,
        "pictured": puzzle.pictured,
        "doubts": [
            *({"message": warning} for warning in puzzle.warnings),
            *(
                {"cell": cell.name, "alternatives": list(map(str, tiles))}
                for cell, tiles in puzzle.alternatives.items()
            ),
        ],
        "placement": {"centres": points_as_json(maze.placement.centres)},
        "key": {
            name: base64.b64encode(encode(cut.copy(), "png")).decode()
            for name, cut in maze.reading.key.items()
        },
    }


def _name(cell: Cell | None) -> str | None:
    return cell and cell.name


def _packed(mask: Mask) -> str:
    return base64.b64encode(zlib.compress(np.packbits(mask).tobytes())).decode()
