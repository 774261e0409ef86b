"""Reading and writing .maze.json, by one schema. docs/formats.md describes it.

Every field is checked on opening, so that a file which opens cannot break later code.
"""

import json
from typing import Annotated, Any

from pydantic import Discriminator, Field, Tag, ValidationError

from mazelens.solver.errors import BadInput

from ...model.base import MazeData, PageData, Review
from ...model.lines import LinesData
from ...model.plan import PlanData
from ...model.symbols import SymbolData
from ...model.walls import LatticeData
from .fields import Count, Saved, damaged
from .lattice import SavedLattice
from .limits import require_usual_size
from .lines import SavedLines
from .plan import SavedPlan
from .symbols import SavedSymbols

FORMAT = "mazelens"
VERSION = 1


def _body(maze: Any) -> object:
    fields = maze if isinstance(maze, dict) else getattr(maze, "__dict__", {})
    if fields.get("kind") == "walls":
        return "plan" if "plan" in fields else "lattice"
    return str(fields.get("kind"))


_AnyMaze = Annotated[
    Annotated[SavedPlan, Tag("plan")]
    | Annotated[SavedLattice, Tag("lattice")]
    | Annotated[SavedSymbols, Tag("symbols")]
    | Annotated[SavedLines, Tag("lines")],
    Discriminator(_body),
]


def _saved(maze: MazeData) -> _AnyMaze:
    match maze:
        case PlanData():
            return SavedPlan.of(maze)
        case LatticeData():
            return SavedLattice.of(maze)
        case SymbolData():
            return SavedSymbols.of(maze)
        case LinesData():
            return SavedLines.of(maze)
    raise TypeError(f"{type(maze).__name__} has no saved form")


class _Source(Saved):
    name: str = ""
    page: Count
    width: Count
    height: Count


class _Document(Saved):
    format: str
    version: Count
    source: _Source
    review: Review | None = None
    mazes: Annotated[list[_AnyMaze], Field(min_length=1)]


def dump_page(page: PageData) -> bytes:
    source = _Source(name=page.name, page=page.number, width=page.width, height=page.height)
    document = _Document(
        format=FORMAT, version=VERSION, source=source, review=page.review, mazes=list(map(_saved, page.mazes))
    )
    # A file's name may hold bytes that are no text; they are kept as JSON's own escapes.
    return (_laid_out(document.model_dump()) + "\n").encode("utf-8", "backslashreplace")


def load_page(text: str) -> PageData:
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        raise damaged("it is cut off, or is not JSON") from None
    if fields.get("format") != FORMAT:
        raise BadInput("This JSON is not a saved maze: make one with mazelens read INPUT -o NAME.maze.json.")
    if isinstance(version := fields.get("version"), int) and version > VERSION:
        raise BadInput(
            f"The maze has the newer format version {version}, and this is {VERSION}: update mazelens."
        )
    try:
        document = _Document.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        names = [part for part in fault["loc"] if isinstance(part, str)]
        name = "kind" if fault["type"] == "union_tag_invalid" else names[-1]
        raise damaged(f'"{name}" is missing or wrong') from None
    require_usual_size(document.mazes, document.source.width * document.source.height)
    source, mazes = document.source, tuple(maze.restored() for maze in document.mazes)
    return PageData(
        mazes=mazes,
        width=source.width,
        height=source.height,
        name=source.name,
        number=source.page,
        review=document.review,
    )


def _laid_out(value: Any, indent: str = "") -> str:
    """JSON with a line for each field and for each row of a grid, so that it can be read and edited."""
    inner = indent + "  "
    if isinstance(value, dict) and value:
        items = (f"{inner}{json.dumps(key)}: {_laid_out(item, inner)}" for key, item in value.items())
        return "{\n" + ",\n".join(items) + f"\n{indent}}}"
    if isinstance(value, list | tuple) and value and not isinstance(value[0], int | float):
        rows = (
            _laid_out(row, inner) if isinstance(row, dict) else json.dumps(row, ensure_ascii=False)
            for row in value
        )
        return "[\n" + ",\n".join(inner + row for row in rows) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False)
