"""Reading .maze.json. Every field is checked here, so that a file which opens cannot break later code."""

import base64
import io
import json
import math
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from mazelens.solver.errors import BadInput
from mazelens.solver.places import Cell
from mazelens.solver.symbols.grid import SymbolMaze
from mazelens.solver.symbols.inference import Clues
from mazelens.solver.symbols.puzzle import SymbolPuzzle
from mazelens.solver.symbols.rules import Family
from mazelens.solver.symbols.text import parse_tile
from mazelens.solver.walls.mesh import Mesh, Points
from mazelens.solver.walls.plan import FloorPlan, Mask, WallMaze
from mazelens.solver.walls.routing import nearest_floor
from mazelens.solver.walls.text import parse_lattice
from mazelens.vision.loading import MOST_PIXELS, load_picture
from mazelens.vision.readings import Doubt, PlanPlacement, Point
from mazelens.vision.symbols.reading import GridPlacement, SymbolReading

from ..mazes.base import Maze
from ..mazes.lattice import LatticeMaze
from ..mazes.plan import PlanMaze
from ..mazes.symbols import SymbolGrid
from ..pages import Page
from .saving import CAPTION_SWITCHES, FORMAT, VERSION

_FURTHEST = 1e7  # pixels
_SMALLEST_SCALE = 0.01

Value = TypeVar("Value")


class _Damaged(BadInput):
    pass


def _damaged(what: str) -> _Damaged:
    return _Damaged(f"The saved maze is damaged ({what}): mend it, or read the picture again.")


@dataclass(frozen=True)
class _Fields:
    """A JSON object whose faults are reported by the field's name. Unknown fields are passed over."""

    values: dict[str, Any]

    def read(self, name: str, convert: Callable[[Any], Value]) -> Value:
        try:
            return convert(self.values.get(name))
        except _Damaged:
            raise
        except (BadInput, TypeError, ValueError, AttributeError, OverflowError, zlib.error):
            raise _damaged(f'"{name}" is missing or wrong') from None

    def get(self, name: str, kind: type[Value], default: Value | None = None) -> Value:
        return self.read(name, lambda value: _typed(default if value is None else value, kind))

    def optional(self, name: str, convert: Callable[[Any], Value]) -> Value | None:
        return None if self.values.get(name) is None else self.read(name, convert)

    def within(self, name: str) -> "_Fields":
        return _Fields(self.get(name, dict, {}))

    def each(self, name: str, convert: Callable[[Any], Value]) -> tuple[Value, ...]:
        return self.read(
            name, lambda items: tuple(map(convert, _typed([] if items is None else items, list)))
        )

    def numbers(self, name: str, *shape: int, least: float = -_FURTHEST) -> Points:
        """An array of this shape, where 0 stands for any size above one."""

        def convert(value: Any) -> Points:
            array = np.array(value, np.float64)
            fits = all(
                size == wanted or size > 1 > wanted for size, wanted in zip(array.shape, shape, strict=True)
            )
            _require(fits and bool(((array >= least) & (array <= _FURTHEST)).all()))
            return array

        return self.read(name, convert)

    def point(self, name: str) -> Point:
        return Point(*self.numbers(name, 2).tolist())


def load_page(text: str) -> Page:
    try:
        document = _Fields(json.loads(text))
    except (ValueError, RecursionError):
        raise _damaged("it is cut off, or is not JSON") from None
    if document.values.get("format") != FORMAT:
        raise BadInput("This JSON is not a saved maze: make one with mazelens read INPUT -o NAME.maze.json.")
    version = document.get("version", int)
    if version > VERSION:
        raise BadInput(
            f"The maze has the newer format version {version}, and this is {VERSION}: update mazelens."
        )
    mazes = document.each("mazes", lambda fields: _maze(_object(fields)))
    if version < 1 or not mazes:
        raise _damaged("it has no version or no maze")
    source = document.within("source")
    width, height, number = (int(source.numbers(name, least=1)) for name in ("width", "height", "page"))
    return Page(mazes=mazes, width=width, height=height, name=source.get("name", str, ""), number=number)


def _typed(value: Any, kind: type[Value]) -> Value:
    if not isinstance(value, kind):
        raise TypeError(kind)
    return value


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError


def _object(value: Any) -> _Fields:
    return _Fields(_typed(value, dict))


def _maze(fields: _Fields) -> Maze:
    kind = fields.get("kind", str)
    if kind not in ("walls", "symbols"):
        raise _damaged('"kind" is neither walls nor symbols')
    title = fields.get("title", str, "")
    if kind == "symbols":
        return _symbols(fields).with_title(title)
    walls = _plan(fields) if "plan" in fields.values else _lattice(fields)
    return replace(walls, title=title, flagged=fields.each("doubts", lambda doubt: _doubt(_object(doubt))))


def _doubt(fields: _Fields) -> Doubt:
    doubt = Doubt(fields.get("message", str), about_ends=fields.get("about_ends", bool, False))
    if fields.values.get("at") is None:
        return doubt
    return replace(doubt, at=fields.point("at"), radius=float(fields.numbers("radius", least=0)))


def _plan(fields: _Fields) -> PlanMaze:
    placing, stored = fields.within("placement"), fields.within("plan")
    placement = PlanPlacement(placing.point("origin"), float(placing.numbers("scale", least=_SMALLEST_SCALE)))
    rows, columns = stored.numbers("shape", 2, least=1).astype(int).tolist()
    floor, inside = (
        stored.read(name, lambda text: _unpacked(text, rows, columns)) for name in ("floor", "inside")
    )
    corridor = float(stored.numbers("corridor", least=0.5))
    if not floor.any() or not inside.any() or corridor > max(rows, columns):
        raise _damaged("the plan has no floor for its corridors")

    def on_floor(place: Any) -> Cell:
        cell = Cell(*(_typed(number, int) for number in place))
        _require(0 <= cell.row < rows and 0 <= cell.column < columns and floor[cell])
        return cell

    def bridge(ends: Any) -> tuple[Cell, Cell]:
        first, second = map(on_floor, ends)
        return first, second

    plan = FloorPlan(floor, inside, corridor, stored.each("bridges", bridge))
    start, goal = (nearest_floor(plan, placement.to_plan(fields.point(end))) for end in ("start", "goal"))
    any_way_out = fields.get("any_way_out", bool, False)
    return PlanMaze(model=WallMaze(plan, start, goal), placement=placement, any_way_out=any_way_out)


def _unpacked(text: str, rows: int, columns: int) -> Mask:
    _require(rows * columns <= MOST_PIXELS)
    size = math.ceil(rows * columns / 8)
    stream = zlib.decompressobj()
    packed = stream.decompress(base64.b64decode(text, validate=True), size + 1)
    _require(stream.eof and len(packed) == size)
    return (
        np.unpackbits(np.frombuffer(packed, np.uint8), count=rows * columns)
        .reshape(rows, columns)
        .view(np.bool_)
    )


def _lattice(fields: _Fields) -> LatticeMaze:
    lattice = fields.read("walls", lambda lines: parse_lattice("\n".join(lines))[0])
    knots = fields.within("placement").numbers("knots", 0, 0, 2)
    down, across = np.diff(knots, axis=0)[:, :-1], np.diff(knots, axis=1)[:-1]
    if not (across[..., 0] * down[..., 1] > across[..., 1] * down[..., 0]).all():
        raise _damaged('"knots" fold over')
    corner, pictured = fields.read("corner", Cell.named), fields.get("pictured", bool, False)
    maze = LatticeMaze(lattice=lattice, mesh=Mesh(knots, lattice.shape), corner=corner, pictured=pictured)
    return maze.with_ends(fields.optional("start", Cell.named), fields.optional("goal", Cell.named))


def _symbols(fields: _Fields) -> SymbolGrid:
    tiles = fields.each("grid", lambda row: tuple(map(parse_tile, _typed(row, list))))
    maze = SymbolMaze(tiles, fields.optional("start", Cell.named), fields.optional("goal", Cell.named))
    doubts = fields.each("doubts", _object)
    alternatives = {
        d.read("cell", Cell.named): d.each("alternatives", parse_tile) for d in doubts if "cell" in d.values
    }
    if not all(alternatives.values()) or not alternatives.keys() <= set(maze.cells()):
        raise _damaged("a doubt names no cell of the grid, or no alternative")
    warnings = tuple(doubt.get("message", str) for doubt in doubts if "cell" not in doubt.values)
    puzzle = SymbolPuzzle(
        maze, _clues(fields.within("caption")), alternatives, warnings, fields.get("pictured", bool, False)
    )
    placement = GridPlacement(fields.within("placement").numbers("centres", maze.rows, maze.columns, 2))
    key = fields.within("key")
    cuts = {
        name: key.read(name, lambda text: load_picture(io.BytesIO(base64.b64decode(text))).pixels)
        for name in key.values
    }
    grid = SymbolGrid(reading=SymbolReading(puzzle, placement, cuts))
    return fields.optional("rules", grid.with_rules) or grid


def _clues(caption: _Fields) -> Clues:
    switches = {name: caption.optional(name, lambda value: _typed(value, bool)) for name in CAPTION_SWITCHES}
    order = caption.each("order", lambda name: _typed(name, str))
    return Clues(family=caption.optional("family", Family), order=order, **switches)
