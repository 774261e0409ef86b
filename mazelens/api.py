"""The two entry points: `read` an input into a page of mazes, and `solve` it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from numbers import Integral
from pathlib import Path

from mazelens.solver.errors import BadInput, CannotWrite, NoMazeFound, NoMazeOnPage
from mazelens.solver.places import Cell
from mazelens.solver.typed.settings import Settings
from mazelens.solver.walls.explorer import parse_priority
from mazelens.vision.loading import Picture
from mazelens.vision.readings import Pixels, ShowStage

from .drawing.encoding import encode
from .files import AnyPath, write_atomically
from .finding import find_mazes, with_ends
from .mazes import Maze, SymbolGrid
from .model.escape import DEFAULT_PRIORITY
from .model.places import Where, parse_place
from .pages import Answer, Method, Page
from .sources import Source, naming, open_source, path_of


def read(
    source: Source,
    *,
    page: int = 1,
    maze: int | None = None,
    start: Where | None = None,
    goal: Where | None = None,
    rules: str | None = None,
    symbols: Mapping[str, str] | None = None,
    debug: AnyPath | None = None,
) -> Page:
    """The mazes in a picture, a page of a PDF, a workbook, a text or a saved .maze.json, unsolved.

    `source` is a path, a file's bytes, an open file, a Pillow image, an RGB, RGBA or grey array, or a typed
    maze as a list of rows. `page` and `maze` count from 1. `symbols` corrects cells, as in {"C4": "b"}.
    `goal` may be "centre". `debug` is a folder for pictures of stages.
    """
    _check_options(maze, rules, symbols)
    to_centre = isinstance(goal, str) and goal.strip().lower() in ("centre", "center")
    first, last = (None if end is None else parse_place(end) for end in (start, None if to_centre else goal))
    cells = [end if isinstance(end, Cell) else None for end in (first, last)]
    want_symbols = rules is not None or bool(symbols)
    with naming(source):
        opened = open_source(source, page, Settings(cells[0], cells[1], rules=rules))
        if isinstance(opened, Page):
            found, placed = opened, False
        else:
            # A maze's number counts all those on the page, so then the ends must wait until it is chosen.
            placed = maze is None
            ends = (first, last) if placed else (None, None)
            show = None if debug is None else _stage_writer(Path(debug))
            with _naming_page(opened, page):
                mazes = find_mazes(opened.pixels, *ends, want_symbols=want_symbols and placed, show=show)
            path, (height, width) = path_of(source), opened.pixels.shape[:2]
            found = Page(
                mazes=tuple(mazes),
                width=width,
                height=height,
                picture=opened.pixels,
                is_photo=opened.is_photo,
                name=path.name if path else "",
                number=page,
                page_count=opened.page_count,
                path=path,
            )
        mazes = _chosen(found, maze)
        mazes = mazes if placed else with_ends(mazes, first, last)
        mazes = [each.with_ends(goal=each.middle) for each in mazes] if to_centre else mazes
        mazes = _corrected(mazes, rules, symbols or {}) if want_symbols else mazes
        return found if tuple(mazes) == found.mazes else found.with_mazes(*mazes)


def solve(
    source: Source,
    *,
    page: int = 1,
    maze: int | None = None,
    start: Where | None = None,
    goal: Where | None = None,
    rules: str | None = None,
    symbols: Mapping[str, str] | None = None,
    via: Sequence[Where] = (),
    method: Method = "shortest",
    priority: str = DEFAULT_PRIORITY,
    debug: AnyPath | None = None,
) -> Answer:
    """`read`, then `Page.solve`."""
    parse_priority(priority)
    if isinstance(via, str) or not isinstance(via, Sequence):
        raise BadInput(f'{via!r} is no list of places: give them as in ["C1", (120, 45)].')
    via = list(map(parse_place, via))
    found = read(
        source, page=page, maze=maze, start=start, goal=goal, rules=rules, symbols=symbols, debug=debug
    )
    with naming(source):
        return found.solve(method, priority, via)


@contextmanager
def _naming_page(picture: Picture, number: int) -> Iterator[None]:
    """The usual remedy for a missing maze, a closer picture, is no help with a document."""
    try:
        yield
    except NoMazeFound:
        if picture.page_count > 1:
            raise NoMazeOnPage(
                f"No maze found on page {number} of {picture.page_count}: try another."
            ) from None
        if picture.is_rendered:
            raise NoMazeFound("No maze found on page 1 of 1: check that this is the right file.") from None
        raise


def _check_options(maze: object, rules: object, symbols: object) -> None:
    if not isinstance(maze, Integral | None):
        raise BadInput(f"{maze!r} is no maze's number: give one from 1.")
    if not isinstance(rules, str | None):
        raise BadInput(f'{rules!r} is no rule: give its words in one string, as in "jump,diagonal".')
    if not isinstance(symbols, Mapping | None):
        raise BadInput(f'{symbols!r} sets no cells: give a dictionary, as in {{"C4": "b"}}.')


def _chosen(page: Page, number: int | None) -> list[Maze]:
    if number is None:
        return list(page.mazes)
    if not 1 <= number <= len(page.mazes):
        raise BadInput(f"There is no maze {number}: give --maze from 1 to {len(page.mazes)}.")
    return [page.mazes[number - 1]]


def _corrected(mazes: list[Maze], rules: str | None, symbols: Mapping[str, str]) -> list[Maze]:
    grids = [maze for maze in mazes if isinstance(maze, SymbolGrid)]
    if not grids:
        raise BadInput("This maze is no grid, so it has no rules or symbols: leave out --rules and --set.")
    if symbols and len(grids) > 1:
        raise BadInput(f"There are {len(grids)} grids and --set takes one: choose it with --maze N.")
    for cell, symbol in symbols.items():
        grids = [grids[0].with_symbol(cell, str(symbol))]
    return [grid if rules is None else grid.with_rules(rules) for grid in grids]


def _stage_writer(folder: Path) -> ShowStage:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CannotWrite(
            f"The folder {folder} cannot be made ({error.strerror}): choose another."
        ) from error
    numbers = count(1)

    def show(stage: str, picture: Pixels) -> None:
        name = f"{next(numbers):02}-{re.sub(r'[^a-z0-9]+', '-', stage.lower())}.png"
        write_atomically(folder / name, encode(picture.copy(), "png"))

    return show
