import io
import zipfile

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.formatting.rule import CellIsRule, ColorScaleRule, FormulaRule, Rule
from openpyxl.styles import Border, Color, Font, GradientFill, PatternFill, Side
from openpyxl.styles.differential import DifferentialStyle

import mazelens
from mazelens import BadInput
from tests.helpers import saved

PLAN = ["#######", "#S    #", "##### #", "#G    #", "#######"]
"""From B2. The route takes 10 moves, and 2 if C4 is open."""
BLACK = PatternFill("solid", fgColor="FF000000")
TURNS_BLACK = PatternFill(bgColor="FF000000")
FILLS = {"#": BLACK, "S": PatternFill("solid", fgColor="FFFF00"), "G": PatternFill("solid", fgColor="FF0000")}


def drawn(plan=PLAN, without=(), fills=FILLS):
    sheet = Workbook().active
    for row, line in enumerate(plan, 2):
        for column, mark in enumerate(line, 2):
            if mark in fills and f"{chr(64 + column)}{row}" not in without:
                sheet.cell(row, column).fill = fills[mark]
    return sheet


def typed(symbols):
    sheet = Workbook().active
    sheet["A1"] = "A maze for Tuesday"
    for row, line in enumerate(PLAN, 2):
        for column, mark in enumerate(line, 2):
            sheet.cell(row, column, symbols.get(mark, mark))
    return sheet


def rezipped(data, change):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    change(parts)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def outcome(sheet, **options):
    solution = mazelens.solve(sheet if isinstance(sheet, bytes) else saved(sheet), **options).solution
    return solution.status, solution.moves, solution.cells[0].name, solution.cells[-1].name


RIGHT = ("solved", 10, "C3", "C5")


def test_merged_cells_show_the_first_ones_fill():
    sheet = drawn(without=["C4", "D4"])
    sheet.merge_cells("B4:D4")
    assert outcome(sheet) == RIGHT


def test_a_merged_start_is_one_mark():
    sheet = drawn()
    sheet.merge_cells("C3:D3")
    assert outcome(sheet) == ("solved", 9, "D3", "C5")


def test_whole_rows_and_columns():
    sheet = drawn(without=[f"{column}{row}" for column in "BCDEFGH" for row in (2, 4)] + ["B3", "B5", "B6"])
    sheet.row_dimensions[2].fill = sheet.row_dimensions[4].fill = sheet.column_dimensions["B"].fill = BLACK
    sheet["G4"].font = Font(bold=True)
    assert outcome(sheet) == RIGHT
    assert mazelens.read(saved(sheet)).maze.shape == (5, 7)


def test_corridors_cleared_in_a_black_sheet():
    sheet = drawn(fills={" ": PatternFill("solid", fgColor="FFFFFF"), "S": FILLS["S"], "G": FILLS["G"]})
    sheet.column_dimensions["A"].fill = BLACK
    sheet.column_dimensions["A"].min, sheet.column_dimensions["A"].max = 1, 16384
    assert outcome(sheet) == RIGHT


@pytest.mark.parametrize(
    "wall",
    [GradientFill(stop=("000000", "808080")), PatternFill("darkGray"), PatternFill("darkTrellis")],
    ids=range(3),
)
def test_dark_gradients_and_patterns_are_wall_and_a_few_dots_are_floor(wall):
    sheet = drawn()
    sheet["C4"].fill, sheet["G4"].fill = wall, PatternFill("gray125")
    assert outcome(sheet) == RIGHT
    assert outcome(drawn(fills=FILLS | {"#": wall})) == RIGHT


def test_a_palette_of_the_workbooks_own():
    sheet = drawn(fills=FILLS | {"#": PatternFill("solid", fgColor=Color(indexed=9))})
    sheet.parent._colors = ["00000000"] * 64
    assert outcome(sheet) == RIGHT


def test_hidden_rows_and_columns_are_skipped_and_cells_keep_their_names():
    plan = [line[:3] + " " + line[3:] for line in PLAN]
    sheet = drawn([*plan[:2], " " * 8, *plan[2:]])
    sheet.column_dimensions["E"].hidden = sheet.row_dimensions[4].hidden = True
    page = mazelens.read(saved(sheet))
    route = "C3 D3 F3 G3 H3 H5 H6 G6 F6 D6 C6"
    for data in (saved(sheet), page.to_bytes("json"), page.to_bytes("xlsx"), page.solve().to_bytes("xlsx")):
        assert " ".join(cell.name for cell in mazelens.solve(data).solution.cells) == route
    assert outcome(sheet, start="H5") == ("solved", 5, "H5", "C6")
    with pytest.raises(BadInput, match="E3 is hidden"):
        mazelens.read(saved(sheet), start="E3")


@pytest.mark.parametrize(
    ("value", "rule"),
    [
        (1, CellIsRule("equal", ["1"], fill=TURNS_BLACK)),
        ("W", CellIsRule("equal", ['"w"'], fill=TURNS_BLACK)),
        (7, CellIsRule("between", ["5", "9"], fill=TURNS_BLACK)),
        (3, FormulaRule(["B2>2"], fill=TURNS_BLACK)),
        ("a wall", Rule("containsText", text="wall", dxf=DifferentialStyle(fill=TURNS_BLACK))),
        (9, ColorScaleRule("num", 0, "FFFFFF", end_type="max", end_color="000000")),
    ],
    ids=range(6),
)
def test_conditional_formats_are_applied(value, rule):
    sheet = drawn(without=["C4"])
    sheet["C4"] = value
    sheet.conditional_formatting.add("B2:XFD1048576", rule)
    assert outcome(sheet) == RIGHT


def test_a_conditional_format_that_is_not_worked_out_matters_only_on_the_maze():
    sheet, rule = drawn(), FormulaRule(["MOD(ROW(),2)=0"], fill=TURNS_BLACK)
    sheet.conditional_formatting.add("J1:K9", rule)
    sheet.parent.create_sheet().conditional_formatting.add("A1:Z99", rule)
    sheet.conditional_formatting.add("A1:Z99", FormulaRule(["ISODD(ROW())"], font=Font(bold=True)))
    assert outcome(sheet) == RIGHT
    sheet.conditional_formatting.add("D3:E3", rule)
    with pytest.raises(BadInput, match="conditional formats of D3"):
        mazelens.read(saved(sheet))


def test_a_dark_cell_on_the_route_is_doubted_and_a_pale_one_is_not():
    sheet = drawn(without=["C4"])
    sheet["C4"].fill = PatternFill("solid", fgColor="7030A0")
    sheet["E4"].fill = PatternFill("solid", fgColor="7030A0")
    assert (
        mazelens.solve(saved(sheet), goal="D5").solution.doubts[0].message.startswith("C4 is taken for floor")
    )
    sheet["C4"].fill = PatternFill("solid", fgColor="DDEBF7")
    assert outcome(sheet)[:2] == ("solved", 2)


def with_a_line_over(data, column, row):
    def change(parts):
        place = f"<col>{column}</col><row>{row}</row>"
        parts["xl/drawings/drawing1.xml"] = (
            f"<wsDr><twoCellAnchor><from>{place}</from><to>{place}</to><cxnSp/></twoCellAnchor></wsDr>"
        )
        parts["xl/worksheets/_rels/sheet1.xml.rels"] = (
            '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
            '<Relationship Id="rId1" Type="a/drawing" Target="../drawings/drawing1.xml"/></Relationships>'
        )

    return rezipped(data, change)


def test_a_shape_across_the_route_is_doubted():
    assert outcome(with_a_line_over(saved(drawn()), 6, 3))[0] == "unsure"
    assert outcome(with_a_line_over(saved(drawn()), 1, 2)) == RIGHT


@pytest.mark.parametrize(
    "symbols", [{"#": 1, " ": 0}, {"#": 0, " ": 1}, {"#": "x", " ": None}, {"#": True, " ": False}]
)
def test_walls_typed_into_the_cells(symbols):
    sheet = typed(symbols)
    assert outcome(sheet) == RIGHT
    for row in sheet["B2:H6"]:
        for cell in row:
            cell.border = Border(*[Side("thin")] * 4)
    assert outcome(sheet, start="G3") == ("solved", 6, "G3", "C5")


def test_a_legend_beside_the_maze_is_no_part_of_it():
    fills, values = drawn(), typed({"#": "x", " ": "o"})
    for row, mark in enumerate("#SG", 3):
        fills.cell(row, 10).fill, values.cell(row, 10).value = FILLS[mark], mark
    assert outcome(fills) == outcome(values) == RIGHT


def test_values_name_the_ends_where_fills_do_not():
    sheet = typed({"#": 1, " ": 0, "S": 2, "G": 3})
    sheet.conditional_formatting.add("A1:Z99", CellIsRule("equal", ["1"], fill=TURNS_BLACK))
    assert outcome(sheet) == RIGHT


def test_an_empty_row_between_typed_ones_is_passed_over():
    sheet = typed({"#": 1, " ": 0})
    sheet.insert_rows(4)
    assert outcome(sheet) == ("solved", 10, "C3", "C6")


def test_a_path_of_fills_is_a_guess():
    sheet = drawn(
        ["S####", "    #", "    #", "#####", "#    ", "#    ", "####G"],
        fills=FILLS | {"#": PatternFill("solid", fgColor="00B0F0")},
    )
    assert outcome(sheet) == ("unsure", 18, "B2", "F8")


def test_a_grid_under_a_title_keeps_its_ends_and_rule():
    page = mazelens.read(["a b c", "b c a", "c a b"], start="B1", goal="A3", rules="sequence,diagonal")
    sheet = load_workbook(io.BytesIO(page.to_bytes("xlsx"))).active
    sheet.insert_rows(1)
    sheet["A1"] = "Follow the letters"
    assert mazelens.solve(saved(sheet)).to_dict() == page.solve().to_dict()


def test_a_solved_workbook_keeps_all_that_the_user_had():
    sheet = drawn()
    sheet.parent.create_sheet("Solving")["A1"] = "=1+1"

    def as_excel_saves_it(parts):
        parts["xl/worksheets/sheet2.xml"] = (
            parts["xl/worksheets/sheet2.xml"].replace("<v />", "<v>2</v>").replace("<v></v>", "<v>2</v>")
        )
        parts["xl/vbaProject.bin"] = "a macro"

    data = with_a_line_over(rezipped(saved(sheet), as_excel_saves_it), 20, 20)
    solved = mazelens.solve(data).to_bytes("xlsx")
    book = load_workbook(io.BytesIO(solved), data_only=True)
    assert (book.sheetnames, book.active.title) == (["Sheet", "Solving", "Solving 2"], "Solving 2")
    assert [each.sheet_view.tabSelected for each in book] == [None, None, True]
    assert (book["Solving"]["A1"].value, book.active["C3"].value) == (2, "→")
    assert (book.active["C3"].fill.fgColor.rgb, book.active["B2"].fill.fgColor.rgb) == (
        "FFFFFF00",
        "FF000000",
    )
    names = zipfile.ZipFile(io.BytesIO(solved)).namelist()
    assert "xl/drawings/drawing1.xml" in names
    assert "xl/vbaProject.bin" not in names
    assert outcome(solved) == RIGHT
