"""The results of the public API: a page with its mazes, and the same page solved."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from mazelens.solver.errors import BadInput, CannotWrite
from mazelens.vision.readings import Pixels

from .drawing.doubt_marks import with_doubts
from .drawing.encoding import encode
from .drawing.painters import painter_for
from .drawing.raster import render, scaled
from .drawing.route_colour import set_off
from .drawing.shapes import Drawing, Shape, with_caption
from .files import AnyPath, check_destination, choose_format, write_atomically
from .mazes import Maze, Solution, Walls, as_maze
from .model.base import PageData, Status, overall_status
from .model.escape import DEFAULT_PRIORITY
from .model.places import NamedRoute, Where
from .reports.fields import Json

if TYPE_CHECKING:
    from .reports.checks import Report

Method = Literal["shortest", "explore"]

PAGE_FORMATS = ("json", "svg", "png", "jpg", "txt", "xlsx", "graphml")
ANSWER_FORMATS = ("jpg", "png", "svg", "xlsx")
WALK_FORMATS = (*ANSWER_FORMATS, "gif")

_PREVIEW_SIDE = 1200


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Page(PageData):
    """The mazes of one input, in reading order, with the picture or the drawing that they lie on."""

    mazes: tuple[Maze, ...]
    picture: Pixels | None = None
    is_photo: bool = False
    """Whether the picture came in a camera's format, so that JPEG suits its overlay."""
    backdrop: Sequence[Shape] = ()
    """In place of a picture, the clean drawing that the mazes lie on."""
    page_count: int = 1
    path: Path | None = None
    """The file that was opened, which `save` will not write over."""
    workbook: bytes | None = None
    """The workbook that the mazes were read from, which an answer's .xlsx is a copy of."""

    @property
    def maze(self) -> Maze:
        """The first maze, which is usually the only one."""
        return self.mazes[0]

    @property
    def status(self) -> Status:
        return overall_status(maze.status for maze in self.mazes)

    def with_mazes(self, *mazes: Maze) -> "Page":
        """The same page with other mazes on it: corrected ones, or fewer."""
        page = replace(self, mazes=mazes)
        return page.redrawn() if self.backdrop else page

    def redrawn(self) -> "Page":
        """The mazes on a clean, upright drawing, one beneath another."""
        mazes: list[Maze] = []
        shapes: list[Shape] = []
        width = height = 0
        for maze in self.mazes:
            placed, drawing = painter_for(maze).redrawn(height)
            mazes.append(as_maze(placed))
            shapes += drawing.shapes
            width, height = max(width, drawing.width), drawing.height
        return replace(
            self,
            mazes=tuple(mazes),
            width=width,
            height=height,
            picture=None,
            is_photo=False,
            backdrop=shapes,
        )

    def solve(
        self, method: Method = "shortest", priority: str = DEFAULT_PRIORITY, via: Sequence[Where] = ()
    ) -> "Answer":
        """Solve every maze by a shortest route, or escape from each wall maze on foot.

        With places to go `via`, only the maze that holds them is solved.
        """
        if via and method == "explore":
            raise BadInput("The explorer finds its own way: leave out --via or --method.")
        if via:
            maze = max(self.mazes, key=lambda maze: sum(map(maze.holds, via))).with_via(via)
            return replace(self, mazes=(maze,)).solve()
        if method not in ("shortest", "explore"):
            raise BadInput(f"{method!r} is no method: choose shortest or explore.")
        if method == "explore" and not any(isinstance(maze, Walls) for maze in self.mazes):
            raise BadInput("The explorer walks wall mazes, and this is none: leave out --method.")
        solutions = (
            maze.explore(priority) if method == "explore" and isinstance(maze, Walls) else maze.solve()
            for maze in self.mazes
        )
        return Answer(self, tuple(solutions), method, priority)

    def check(self, route: NamedRoute | None = None) -> "list[Report]":
        return [maze.check(route) for maze in (self.mazes if route is None else [self.only("--route")])]

    def only(self, purpose: str) -> Maze:
        if len(self.mazes) > 1:
            raise BadInput(
                f"There are {len(self.mazes)} mazes and {purpose} takes one: choose it with --maze N."
            )
        return self.maze

    def drawing(self) -> Drawing:
        """The picture, or the clean drawing, with nothing added."""
        page = self.redrawn() if self.picture is None and not self.backdrop else self
        return Drawing(page.width, page.height, page.backdrop, page.picture)

    def to_dict(self) -> Json:
        return {"mazes": [maze.to_dict() for maze in self.mazes]}

    def to_bytes(self, extension: str) -> bytes:
        """The unsolved mazes as a file of one of `PAGE_FORMATS`. Pictures are clean drawings."""
        match choose_format(extension, PAGE_FORMATS):
            case "json":
                from .formats.maze_json import dump_page

                return dump_page(self)
            case "txt":
                return self.only("a .txt file").to_text().encode()
            case "graphml":
                from .formats.graphml import to_graphml

                return to_graphml(self.mazes)
            case "xlsx":
                from .formats.workbooks.writing import write_workbook

                return write_workbook(self.mazes)
            case picture_format:
                clean = self.redrawn()
                ends = [shape for maze in clean.mazes for shape in painter_for(maze).end_shapes()]
                drawing = Drawing(clean.width, clean.height, [*clean.backdrop, *ends])
                return _encoded(_instructed(drawing, clean.mazes), picture_format, False)

    def save(self, path: AnyPath, *, over_source: bool = False) -> None:
        """Write the format that the extension picks. `over_source` lets a saved maze be replaced."""
        chosen = check_destination(path, PAGE_FORMATS, None if over_source else self.path)
        write_atomically(path, self.to_bytes(chosen))

    def _repr_png_(self) -> bytes:
        page = self.redrawn() if self.picture is None else self
        marks = [
            shape
            for maze in page.mazes
            for shape in with_doubts(maze, painter_for(maze).end_shapes(), maze.doubts)
        ]
        return _preview(replace(page.drawing(), shapes=[*page.backdrop, *marks]))

    def __repr__(self) -> str:
        return f"<Page {self.name!r}: {'; '.join(maze.describe() for maze in self.mazes)}>"


@dataclass(frozen=True, eq=False, repr=False)
class Answer:
    """A page with a solution for each of its mazes."""

    page: Page
    solutions: tuple[Solution, ...]
    method: Method = "shortest"
    priority: str = DEFAULT_PRIORITY

    @property
    def solution(self) -> Solution:
        """The first maze's, which is usually the only one."""
        return self.solutions[0]

    @property
    def status(self) -> Status:
        return overall_status(solution.status for solution in self.solutions)

    def shapes(self) -> list[Shape]:
        """The routes, the ends and the rings round doubts, in the page's pixels."""
        return [
            shape
            for s in self.solutions
            for shape in set_off(
                with_doubts(s.maze, painter_for(s.maze).solution_shapes(s), s.doubts),
                self.page.picture,
                s.maze.bounds,
            )
        ]

    def drawing(self) -> Drawing:
        """The overlay: the shapes on the picture, or on a clean drawing where there is none."""
        answer = self._drawable()
        drawing = replace(answer.page.drawing(), shapes=[*answer.page.backdrop, *answer.shapes()])
        if drawing.picture is None:
            drawing = _instructed(drawing, answer.page.mazes)
        for solution in answer.solutions:
            drawing = painter_for(solution.maze).with_legend(drawing)
        return drawing

    def render(self) -> Pixels:
        return render(self.drawing())

    def to_dict(self) -> Json:
        return {"mazes": [solution.to_dict() for solution in self.solutions]}

    def to_bytes(self, extension: str) -> bytes:
        """The overlay as a file of one of `ANSWER_FORMATS`, or the explorer's walk as a "gif"."""
        match choose_format(extension, WALK_FORMATS):
            case "xlsx":
                from .formats.workbooks.writing import write_answer

                return write_answer(self.solutions, self.page.workbook)
            case "gif":
                from .drawing.animation import animate

                answer = self._drawable()
                maze = answer.page.only("a .gif")
                if self.method != "explore" or not isinstance(maze, Walls):
                    raise CannotWrite("A .gif shows the explorer's walk: add --method explore.")
                return animate(answer.page.drawing(), maze, self.priority)
            case picture_format:
                return _encoded(self.drawing(), picture_format, self.page.is_photo)

    def save(self, path: AnyPath) -> None:
        write_atomically(path, self.to_bytes(check_destination(path, WALK_FORMATS, self.page.path)))

    def _drawable(self) -> "Answer":
        if self.page.picture is None and not self.page.backdrop:
            return self.page.redrawn().solve(self.method, self.priority)
        return self

    def _repr_png_(self) -> bytes:
        return _preview(self.drawing())

    def __repr__(self) -> str:
        return f"<Answer {self.page.name!r}: {' '.join(s.describe()[0] for s in self.solutions)}>"


def _instructed(drawing: Drawing, mazes: Sequence[Maze]) -> Drawing:
    for maze in mazes:
        drawing = with_caption(drawing, painter_for(maze).instructions())
    return drawing


def _encoded(drawing: Drawing, picture_format: str, is_photo: bool) -> bytes:
    if picture_format == "svg":
        from .drawing.svg import to_svg

        return to_svg(drawing, "jpg" if is_photo else "png").encode()
    return encode(render(drawing), picture_format)


def _preview(drawing: Drawing) -> bytes:
    return encode(scaled(render(drawing), min(_PREVIEW_SIDE, max(drawing.width, drawing.height))), "png")
