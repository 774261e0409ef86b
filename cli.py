"""The command line: parse, call mazelens, print."""

import gc
import io
import json
import os
import sys
import warnings
from collections.abc import Iterable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import mazelens
from mazelens.files import check_destination
from mazelens.solver.errors import BadInput, ExitCode, MazeError, NoMazeOnPage

if TYPE_CHECKING:
    from mazelens.model.base import Status

_INTERRUPTED = 130
_OBJECTS_BETWEEN_SWEEPS = 100_000  # imports and long routes make many objects, and no garbage

app = typer.Typer(
    help="Read a maze from a picture and draw the answer back on it.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


class Method(StrEnum):
    shortest = "shortest"
    explore = "explore"


def _option(*names: str, takes: str, help: str) -> Any:
    return typer.Option(*names, metavar=takes, help=help, show_default=False)


Input = Annotated[
    Path,
    typer.Argument(
        metavar="INPUT", readable=False, help="A picture, PDF, workbook, typed maze or .maze.json."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Start = Annotated[
    str | None, _option(takes="P", help="A pixel X,Y or a cell such as C1. Alone: find the way out.")
]
Goal = Annotated[str | None, _option(takes="P", help="A pixel X,Y, a cell such as C1, or centre.")]
Rules = Annotated[
    str | None, _option(takes="WORDS", help="A symbol maze's whole rule, such as jump,diagonal.")
]
SetCells = Annotated[
    list[str] | None, _option("--set", takes="CELL=SYMBOL", help="Correct a cell, as in C4=b.")
]
PageNumber = Annotated[int, _option("--pages", takes="N", help="The page of a PDF or TIFF, from 1.")]
MazeNumber = Annotated[int | None, _option(takes="N", help="Only this maze of the page, from 1.")]
Debug = Annotated[Path | None, _option(takes="DIR", help="Write a numbered picture of each stage here.")]


@app.command()
def solve(
    source: Input,
    out: Annotated[
        Path | None, _option("-o", "--out", takes="OUT", help="A .jpg, .png, .svg, .xlsx or .gif.")
    ] = None,
    as_json: AsJson = False,
    start: Start = None,
    goal: Goal = None,
    rules: Rules = None,
    set_cells: SetCells = None,
    page: PageNumber = 1,
    maze: MazeNumber = None,
    via: Annotated[
        list[str] | None, _option(takes="P", help="A place to visit on the way. Repeat it for more.")
    ] = None,
    method: Annotated[
        Method, typer.Option(help="The shortest route, or the escape on foot.")
    ] = Method.shortest,
    priority: Annotated[
        str, _option(takes="ORDER", help="The explorer's order of ways.")
    ] = "down,right,left,up",
    debug: Debug = None,
) -> ExitCode:
    """Solve each maze and draw its route."""
    from mazelens.pages import ANSWER_FORMATS, WALK_FORMATS

    formats = WALK_FORMATS if method is Method.explore else ANSWER_FORMATS
    check_destination(out or _default_name(source, page, "png"), formats, source)
    answer = mazelens.solve(
        source,
        page=page,
        maze=maze,
        start=start,
        goal=goal,
        rules=rules,
        symbols=_symbols(set_cells),
        via=via or (),
        method=method.value,
        priority=priority,
        debug=debug,
    )
    out = out or _default_name(source, page, "jpg" if answer.page.is_photo else "png")
    answer.save(out)
    _remark(answer.page)
    if as_json:
        _print_json(answer.to_dict() | {"output": str(out)})
    else:
        _print_each([solution.describe() for solution in answer.solutions])
        print(f"Wrote {out}")
    return _exit_code([answer.status])


@app.command()
def read(
    source: Input,
    out: Annotated[
        Path | None,
        _option("-o", "--out", takes="OUT", help="A .maze.json, .svg, .png, .txt, .xlsx or .graphml."),
    ] = None,
    as_json: AsJson = False,
    start: Start = None,
    goal: Goal = None,
    rules: Rules = None,
    set_cells: SetCells = None,
    page: PageNumber = 1,
    maze: MazeNumber = None,
    debug: Debug = None,
) -> ExitCode:
    """Give each maze as data, unsolved."""
    from mazelens.pages import PAGE_FORMATS
    from mazelens.reports.doubts import doubt_lines
    from mazelens.reports.walls import is_listed

    if out:
        check_destination(out, PAGE_FORMATS, source)
    found = mazelens.read(
        source,
        page=page,
        maze=maze,
        start=start,
        goal=goal,
        rules=rules,
        symbols=_symbols(set_cells),
        debug=debug,
    )
    fields = found.to_dict() if as_json else {}
    if out:
        found.save(out)
    _remark(found)
    if as_json:
        _print_json(fields | ({"output": str(out)} if out else {}))
    elif out:
        _print_each([[f"{each.describe()}.", *doubt_lines(each.doubts)] for each in found.mazes])
        print(f"Wrote {out}")
    else:
        # Standard output holds only the text form, so that it can be saved and solved.
        texts = [each.to_text() if is_listed(each) else f"{each.describe()}.\n" for each in found.mazes]
        headed = [f"Maze {number}\n{text}" for number, text in enumerate(texts, 1)]
        print("\n".join(headed if len(texts) > 1 else texts), end="")
        _warn(line for each in found.mazes for line in doubt_lines(each.doubts))
    return _exit_code([found.status])


@app.command()
def check(
    source: Input,
    as_json: AsJson = False,
    route: Annotated[str | None, _option(takes="CELLS", help="An answer to judge, such as A1,B2,C2.")] = None,
    start: Start = None,
    goal: Goal = None,
    rules: Rules = None,
    set_cells: SetCells = None,
    page: PageNumber = 1,
    maze: MazeNumber = None,
) -> ExitCode:
    """Report on a maze for its author, and judge a printed answer."""
    found = mazelens.read(
        source, page=page, maze=maze, start=start, goal=goal, rules=rules, symbols=_symbols(set_cells)
    )
    reports = found.check(route)
    _remark(found)
    if as_json:
        _print_json({"mazes": [report.to_dict() for report in reports]})
    else:
        _print_each([report.describe() for report in reports])
    return _exit_code(report.solution.status for report in reports)


@app.command()
def digitize(
    inputs: Annotated[
        list[Path], typer.Argument(metavar="INPUT...", readable=False, help="Files, folders and PDFs.")
    ],
    out: Annotated[Path, _option("-o", "--out", takes="DIR", help="The collection to make or update.")],
    jobs: Annotated[int | None, _option(takes="N", help="Pages read at once. One for each core.")] = None,
    timeout: Annotated[float | None, _option(takes="SECONDS", help="The most that a page may take.")] = None,
    reread: Annotated[bool, typer.Option("--reread", help="Read every page anew. Corrections stay.")] = False,
) -> ExitCode:
    """Turn books into data, drawings, an answer book and a gallery."""
    from mazelens.collection.command import run_digitize

    return run_digitize(inputs, out, jobs, timeout, reread=reread)


@app.command()
def serve(
    collection: Annotated[
        Path | None, typer.Argument(metavar="[COLLECTION]", help="A folder that digitize wrote, to review.")
    ] = None,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free one.")] = 8642,
    lan: Annotated[bool, typer.Option("--lan", help="Let a phone on this network in, by QR code.")] = False,
) -> ExitCode:
    """Solve, correct and walk mazes in a browser."""
    from mazelens.web import serving

    serving.serve(collection, port, lan=lan)
    return ExitCode.SOLVED


def run(arguments: Sequence[str]) -> int:
    """Run one command and give its exit code. Every error that a user can cause is printed here."""
    try:
        return int(app(list(arguments) or ["--help"], prog_name="mazelens", standalone_mode=False))
    except NoMazeOnPage as error:
        message, code = f"{error} --pages chooses one, and digitize reads them all.", error.exit_code
    except MazeError as error:
        message, code = str(error), error.exit_code
    except typer.TyperException as error:
        message, code = f"{error.format_message().rstrip('.')}. See mazelens --help.", ExitCode.BAD_INPUT
    except MemoryError:
        message, code = (
            "There is not enough memory for this input: scale it down or crop it.",
            ExitCode.BAD_INPUT,
        )
    except typer.Abort:
        return _INTERRUPTED
    except Exception as error:  # Python would exit with 1, which means "no route"
        message = f"mazelens failed through a fault of its own ({error!r}): please report it, with the input."
        code = ExitCode.BAD_INPUT
    _warn([message])
    if "--json" in arguments:
        _print_json({"mazes": [], "error": message})
    return code


def main() -> None:
    # Starting a thread for each core takes longer than all the linear algebra that mazelens does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(_OBJECTS_BETWEEN_SWEEPS)
    warnings.filterwarnings("ignore", module="PIL|openpyxl")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    code = run(sys.argv[1:])
    gc.freeze()  # spares the last sweep, of objects that end with the process anyway
    sys.exit(code)


def _default_name(source: Path, page: int, extension: str) -> Path:
    later_page = f".page-{page}" if page > 1 else ""
    return Path(f"{source.stem.removesuffix('.maze')}{later_page}.solved.{extension}")


def _symbols(set_cells: list[str] | None) -> dict[str, str]:
    symbols = {}
    for setting in set_cells or []:
        cell, equals, symbol = setting.partition("=")
        if not equals:
            raise BadInput(f"{setting!r} sets nothing: give a cell and its symbol, as in --set C4=b.")
        symbols[cell] = symbol
    return symbols


def _exit_code(statuses: Iterable["Status"]) -> ExitCode:
    from mazelens.model.base import overall_status

    codes = {"unsure": ExitCode.UNSURE, "no-route": ExitCode.NO_ROUTE}
    return codes.get(overall_status(statuses), ExitCode.SOLVED)


def _remark(page: "mazelens.Page") -> None:
    if page.page_count > 1:
        _warn([f"This is page {page.number} of {page.page_count}; --pages chooses another."])
    _warn(dict.fromkeys(note for maze in page.mazes for note in maze.notes))


def _print_each(blocks: list[list[str]]) -> None:
    for number, lines in enumerate(blocks, 1):
        print((f"Maze {number}. " if len(blocks) > 1 else "") + "\n".join(lines))


def _print_json(fields: dict[str, Any]) -> None:
    print(json.dumps(fields))


def _warn(lines: Iterable[str]) -> None:
    for line in lines:
        print(line, file=sys.stderr)
