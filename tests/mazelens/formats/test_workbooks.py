import io
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Border, Color, PatternFill, Side

import mazelens
from mazelens import BadInput, Cell, LatticeMaze, NoMazeFound
from mazelens.solver.walls.lattice import Direction, Lattice
from tests.helpers import LETTERS, WALLS, random_cell, random_lattice, same_walls, saved, square_maze
from training.synthetic import camera, pages

SIDES = dict(zip(Direction, ("bottom", "right", "left", "top"), strict=True))
BLOCKS = np.array(
    [
        [mark == "#" for mark in row]
        for row in ("#.#####", "#.....#", "###.#.#", "#...#.#", "#.###.#", "#####.#")
    ]
)


def new_sheet(title="Task"):
    sheet = Workbook().active
    sheet.title = title
    return sheet


def fill(sheet, name, colour="FFFF00"):
    sheet[name].fill = PatternFill("solid", fgColor=colour)


def rule(sheet, cell, side, style):
    drawn = sheet[cell.name]
    drawn.border = Border(**{name: getattr(drawn.border, name) for name in SIDES.values()} | {side: style})


def draw(sheet, lattice, corner="C3", style="thin", colour="000000", rng=None):
    """Rule the walls. With `rng`, each is stored on just one of its two cells, inside the maze or not."""
    top, left = Cell.named(corner)
    stored = set()
    for way, side in SIDES.items():
        for row, column in np.argwhere(lattice.walls_towards(way)).tolist():
            cell, (down, right) = Cell(top + row, left + column), way.value
            other = Cell(cell.row + down, cell.column + right)
            if rng and frozenset((cell, other)) in stored:
                continue
            stored.add(frozenset((cell, other)))
            holder = (
                (other, SIDES[Direction((-down, -right))]) if rng and rng.random() < 0.5 else (cell, side)
            )
            rule(sheet, *holder, Side(style, color=colour))


def full_grid(rows, columns):
    return Lattice(
        np.ones((rows + 1, columns), bool),
        np.ones((rows, columns + 1), bool),
        np.zeros((rows, columns), bool),
    )


def blocks_sheet(colour="000000", solid=BLOCKS):
    sheet = new_sheet("Sheet1")
    for row, column in np.argwhere(solid).tolist():
        fill(sheet, Cell(row + 1, column + 1).name, colour)
    return sheet


def test_a_wall_may_be_stored_on_either_cell_and_an_escape_ends_outside():
    rng = np.random.default_rng(0)
    for _ in range(60):
        lattice, sheet = random_lattice(rng), new_sheet()
        if not all(side.any() for side in (*lattice.above[[0, -1]], *lattice.beside.T[[0, -1]])):
            continue
        start = random_cell(rng, lattice)
        draw(sheet, lattice, rng=rng)
        fill(sheet, Cell(start.row + 2, start.column + 2).name)
        found, truth = (
            mazelens.read(saved(sheet)).maze,
            LatticeMaze.unplaced(lattice, start, None, Cell(2, 2)),
        )
        assert same_walls(found.lattice, lattice)
        cells = found.solve().cells
        assert cells == truth.solve().cells
        assert cells is None or [found.holds(cell) for cell in cells[-2:]] == [True, False]


def test_the_sheet_named_task_comes_first_and_titles_and_tables_are_passed_over():
    other, (_, truth) = new_sheet("Old"), square_maze(1, 5, 6)
    draw(other, square_maze(2, 4, 4)[1])
    sheet = other.parent.create_sheet("TASK")
    sheet["C1"] = "Find the way out"
    rule(sheet, Cell.named("C1"), "bottom", Side("thick"))
    draw(sheet, truth)
    draw(sheet, full_grid(4, 3), "K3")
    fill(sheet, "E5")
    sheet["XFD90000"].border = Border(top=Side("thin"))
    (maze,) = mazelens.read(saved(sheet)).mazes
    assert same_walls(maze.lattice, truth)
    assert maze.solve().cells[0].name == "E5"


@pytest.mark.parametrize(
    ("grid", "walls"),
    [(("thin", "000000"), "thick"), (("thin", "CCCCCC"), "thin"), (("hair", "000000"), "thin")],
)
def test_heavier_walls_over_a_grid(grid, walls):
    sheet, (_, truth) = new_sheet("Sheet1"), square_maze(1, 5, 6)
    draw(sheet, full_grid(9, 10), "A1", *grid)
    draw(sheet, truth, style=walls)
    assert same_walls(mazelens.read(saved(sheet)).maze.lattice, truth)


@pytest.mark.parametrize(
    "colour", ["000000", "1F4E79", Color(theme=1), Color(theme=0, tint=-0.5), Color(indexed=8)], ids=str
)
def test_walls_of_fills_run_from_gap_to_gap(colour):
    solution = mazelens.solve(saved(blocks_sheet(colour))).solution
    assert np.array_equal(solution.maze.lattice.solid, BLOCKS)
    assert (solution.cells[0].name, solution.cells[-1].name, solution.moves) == ("C2", "G7", 9)


def test_a_start_marked_in_one_gap_leads_to_the_other():
    sheet = blocks_sheet()
    fill(sheet, "G7", "00B050")
    cells = mazelens.solve(saved(sheet)).solution.cells
    assert (cells[0].name, cells[-1].name) == ("G7", "C2")


def test_a_field_with_no_outer_wall_runs_between_two_like_marks():
    sheet = blocks_sheet(solid=np.array([[0, 1, 0, 0, 0], [0, 1, 0, 1, 0], [0, 1, 0, 1, 0], [0, 0, 0, 1, 0]]))
    fill(sheet, "B2", "FF0000"), fill(sheet, "F5", "FF0000")
    assert mazelens.solve(saved(sheet)).solution.moves == 13


def test_unclear_ends_ask_for_a_start():
    sheet = new_sheet()
    draw(sheet, square_maze(1, 5, 6)[1])
    fill(sheet, "D4"), fill(sheet, "F5")
    assert mazelens.read(saved(sheet)).maze.start is None
    with pytest.raises(BadInput, match="--start"):
        mazelens.solve(saved(sheet))
    assert mazelens.solve(saved(sheet), start="F5").solution.cells[0].name == "F5"


def test_other_marks_are_only_a_guess():
    sheet = blocks_sheet(solid=np.pad(BLOCKS[1:-1], ((1, 1), (0, 0)), constant_values=True))
    sheet["C3"] = "■"
    fill(sheet, "G6", "2060C0")
    solution = mazelens.solve(saved(sheet)).solution
    assert (solution.status, solution.moves) == ("unsure", 7)
    assert mazelens.solve(saved(sheet), start="C3").status == "solved"


def test_a_table_is_no_maze():
    sheet = new_sheet("Sales")
    draw(sheet, full_grid(6, 6))
    fill(sheet, "D4")
    with pytest.raises(NoMazeFound):
        mazelens.read(saved(sheet))


def test_a_workbook_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr("mazelens.formats.workbooks.stored.LARGEST_UNPACKED", 1000)
    with pytest.raises(BadInput, match="too large"):
        mazelens.read(saved(blocks_sheet()))


def test_the_answer_is_a_sheet_with_the_route_and_the_added_walls():
    sheet = new_sheet()
    draw(sheet, mazelens.read(WALLS.encode()).maze.lattice)
    fill(sheet, "C3"), fill(sheet, "D5", "FF0000")
    page = mazelens.read(saved(sheet))
    data = page.with_mazes(page.maze.with_title("=1+1")).solve("explore").to_bytes("xlsx")
    book = load_workbook(io.BytesIO(data))
    assert book.sheetnames == ["Task", "Solving"]
    assert [book["Solving"][name].value for name in ("C3", "D3", "D4", "E4", "E5")] == list("→↓→↓←")
    assert (book["Solving"]["C4"].border.top.style, book["Task"]["C4"].border.top.style) == (
        "mediumDashed",
        None,
    )
    assert ("=1+1", "s") in {(cell.value, cell.data_type) for row in book["Solving"] for cell in row}
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet2.xml")
    assert mazelens.solve(data).to_dict() == page.solve().to_dict()


def test_filled_walls_and_symbols_read_back_the_same():
    blocks = mazelens.read(saved(blocks_sheet()))
    assert mazelens.solve(blocks.to_bytes("xlsx")).to_dict() == blocks.solve().to_dict()
    letters = mazelens.read(LETTERS.encode(), goal="C1")
    assert mazelens.solve(letters.solve().to_bytes("xlsx")).to_dict() == letters.solve().to_dict()


@pytest.mark.parametrize("seed", range(3))
def test_a_maze_survives_print_photo_workbook_and_reading_again(seed):
    design, truth = square_maze(seed, 9 + seed, 12, loops=0.05 * seed)
    printed = pages.plain_page(design, 44, wall=4).pixels
    page = mazelens.read(camera.photograph(printed, np.random.default_rng(seed), 0.6).pixels)
    again = mazelens.read(page.to_bytes("xlsx")).maze
    assert same_walls(again.lattice, truth)
    assert replace(again, corner=Cell(0, 0)).solve().cells == page.maze.solve().cells
