"""What a workbook stores for each sheet. Only cells and styles are read, so no macro or formula is run."""

import io
import posixpath
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from typing import Any
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray
from openpyxl import load_workbook
from openpyxl.packaging.relationship import get_dependents
from openpyxl.worksheet._reader import WorkSheetParser

from mazelens.solver.errors import BadInput
from mazelens.solver.places import Cell

from .conditions import NOT_CALCULATED, Condition, conditions_of, unreadable_condition
from .looks import PLAIN, CellLook, Palette
from .ranges import SHEET_COLUMNS, CellRange

MOST_CELLS = 1_000_000
LARGEST_UNPACKED = 256 * 2**20  # bytes of XML


@dataclass(frozen=True, eq=False)
class StoredSheet:
    name: str
    cells: NDArray[np.int32]
    """Row, column and `CellLook` of each cell that shows anything or undoes its row's or column's look."""
    values: dict[Cell, object]
    row_looks: dict[int, CellLook]
    column_looks: dict[int, CellLook]
    hidden_rows: list[int]
    hidden_columns: list[int]
    merged: list[CellRange]
    conditions: list[Condition]
    shapes: list[CellRange]
    """Where lines and boxes are drawn over the cells."""


def is_task(name: str) -> bool:
    return name.strip().lower() == "task"


def too_large() -> BadInput:
    return BadInput(
        f"The workbook is too large (a sheet may use {MOST_CELLS:,} cells): copy the maze to a new one."
    )


def stored_sheets(data: bytes) -> Iterator[StoredSheet]:
    """The sheets, Task first and hidden ones last."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [item for item in archive.infolist() if item.filename.endswith((".xml", ".rels"))]
        if sum(item.file_size for item in parts) > LARGEST_UNPACKED:
            raise too_large()
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        with closing(book):
            sheets = sorted(book.worksheets, key=lambda s: (not is_task(s.title), s.sheet_state != "visible"))
            yield from map(_read_sheet, sheets)
    except (BadInput, MemoryError):
        raise
    except Exception as error:  # on a damaged archive, openpyxl raises errors of many classes
        raise BadInput("This is a damaged workbook: save it again as .xlsx.") from error


class _Parser(WorkSheetParser):
    """openpyxl's streaming parser. Its public reader drops merges, row styles and conditional formats."""

    newer_conditions: tuple[str, ...] = ()

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        if cell["value"] is None and element.get("t") != "str" and element.find("{*}f") is not None:
            cell["value"] = NOT_CALCULATED
        return cell

    def parse_extensions(self, element: Any) -> None:
        for each in element.iterfind(".//{*}conditionalFormatting"):
            if any(each.find(f".//{{*}}{part}") is not None for part in ("fill", "border", "colorScale")):
                self.newer_conditions += tuple(each.findtext("{*}sqref", "").split())


def _read_sheet(sheet: Any) -> StoredSheet:
    book = sheet.parent
    palette = Palette.of(book.loaded_theme, book._colors)

    @cache
    def look_of(style: int | str) -> CellLook:
        parts = book._cell_styles[int(style)]
        return palette.look(book._borders[parts.borderId], book._fills[parts.fillId])

    with sheet._get_source() as xml:
        parser: Any = _Parser(xml, sheet._shared_strings, data_only=True)
        cells, values = _read_cells(parser, look_of)
    rows = {int(number) - 1: row for number, row in parser.row_dimensions.items()}
    columns = _columns(parser)
    conditions = conditions_of(parser.formatting, book._differential_styles, palette, values)
    return StoredSheet(
        name=sheet.title,
        cells=np.array(cells, np.int32).reshape(-1, 2 + len(PLAIN)),
        values=values,
        row_looks={at: look_of(row.get("s", 0)) for at, row in rows.items() if _is_set(row, "customFormat")},
        column_looks={at: look_of(column.get("style", 0)) for at, column in columns.items()},
        hidden_rows=sorted(at for at, row in rows.items() if _is_hidden(row, "ht")),
        hidden_columns=sorted(at for at, column in columns.items() if _is_hidden(column, "width")),
        merged=[CellRange.named(merge.ref) for merge in getattr(parser.merged_cells, "mergeCell", ())],
        conditions=[unreadable_condition(list(map(CellRange.named, parser.newer_conditions))), *conditions],
        shapes=list(_shapes(book._archive, sheet._worksheet_path)),
    )


def _read_cells(
    parser: Any, look_of: Callable[[int | str], CellLook]
) -> tuple[list[tuple[int, ...]], dict[Cell, object]]:
    cells: list[tuple[int, ...]] = []
    values: dict[Cell, object] = {}
    styled_columns = None
    for number, row in parser.parse():
        if styled_columns is None:  # columns come before the first row
            styled_columns = {at for at, c in _columns(parser).items() if look_of(c.get("style", 0)) != PLAIN}
        styled_row = look_of(parser.row_dimensions.get(str(number), {}).get("s", 0)) != PLAIN
        for stored in row:
            cell, value = Cell(stored["row"] - 1, stored["column"] - 1), stored["value"]
            look = look_of(stored["style_id"] or 0)
            if value is not None and str(value).strip():
                values[cell] = value
            if cell in values or look != PLAIN or styled_row or cell.column in styled_columns:
                cells.append((*cell, *look))
        if len(cells) > MOST_CELLS:
            raise too_large()
    return cells, values


def _columns(parser: Any) -> dict[int, dict[str, str]]:
    return {
        at: column
        for column in parser.column_dimensions.values()
        for at in range(int(column["min"]) - 1, min(int(column["max"]), SHEET_COLUMNS))
    }


def _is_set(attributes: dict[str, str], name: str) -> bool:
    return attributes.get(name) in ("1", "true")


def _is_hidden(attributes: dict[str, str], size: str) -> bool:
    return _is_set(attributes, "hidden") or float(attributes.get(size, 1)) == 0


def _shapes(archive: zipfile.ZipFile, sheet_path: str) -> Iterator[CellRange]:
    if (links := "{}/_rels/{}.rels".format(*posixpath.split(sheet_path))) not in archive.namelist():
        return
    for link in get_dependents(archive, links):
        if not link.Type.endswith("/drawing") or link.target not in archive.namelist():
            continue
        for anchor in ElementTree.fromstring(archive.read(link.target)).iterfind(".//{*}from/.."):
            if any(anchor.find(f"{{*}}{kind}") is not None for kind in ("sp", "cxnSp", "grpSp")):
                top, left = (int(anchor.findtext(f"{{*}}from/{{*}}{axis}", "0")) for axis in ("row", "col"))
                bottom = int(anchor.findtext("{*}to/{*}row") or top)
                yield CellRange(top, left, bottom + 1, int(anchor.findtext("{*}to/{*}col") or left) + 1)
