"""What a worksheet looks like: its borders, fills and text, as arrays."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray
from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.styles.colors import COLOR_INDEX

from mazelens.solver.errors import BadInput
from mazelens.solver.places import Cell

MOST_CELLS = 1_000_000
LARGEST_UNPACKED = 256 * 2**20  # bytes of XML
FAINT, THIN, MEDIUM, THICK = 1, 2, 3, 4
WHITE = 0xFFFFFF

_WIDEST_GAP = 3  # empty rows or columns; more part one block of cells from the next
_PALE_LINE, _INVISIBLE = 150, 245  # the darkest channel of a colour
_THEME_ORDER = (
    "lt1",
    "dk1",
    "lt2",
    "dk2",
    *(f"accent{number}" for number in range(1, 7)),
    "hlink",
    "folHlink",
)


@dataclass(frozen=True, eq=False)
class Block:
    """A stretch of a sheet with something in it. A border is here whichever of its two cells stored it."""

    corner: Cell
    above: NDArray[np.uint8]
    """The weight of each border, from 0 to THICK, laid out as in a `Lattice`."""
    beside: NDArray[np.uint8]
    fills: NDArray[np.int32]
    """0xRRGGBB; no fill is white."""
    texts: dict[Cell, str]


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    blocks: list[Block]


class _Look(NamedTuple):
    top: int
    bottom: int
    left: int
    right: int
    fill: int


_PLAIN = _Look(0, 0, 0, 0, WHITE)


def is_task(name: str) -> bool:
    return name.strip().lower() == "task"


def read_sheets(data: bytes) -> Iterator[Sheet]:
    """The sheets, Task first and hidden ones last. Only cells are read, so no macro or formula is run."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if (
                sum(item.file_size for item in archive.infolist() if item.filename.endswith(".xml"))
                > LARGEST_UNPACKED
            ):
                raise _too_large()
        with closing(
            load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        ) as book:
            theme = _theme(book.loaded_theme)
            for sheet in sorted(
                book.worksheets, key=lambda s: (not is_task(s.title), s.sheet_state != "visible")
            ):
                yield Sheet(sheet.title, _blocks(sheet, theme))
    except (BadInput, MemoryError):
        raise
    except Exception as error:  # on a damaged or foreign archive, openpyxl raises errors of many classes
        raise BadInput(
            "This is a damaged workbook or another kind of archive: save the maze as .xlsx."
        ) from error


def has_conditional_formats(data: bytes) -> bool:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sheets = (
            name for name in archive.namelist() if name.startswith("xl/worksheets/") and name.endswith(".xml")
        )
        return any(b"conditionalFormatting" in archive.read(name) for name in sheets)


def channels(colours: NDArray[np.int32] | int) -> NDArray[np.int32]:
    """Red, green and blue along a last axis."""
    return np.asarray(np.asarray(colours)[..., None] >> np.array([16, 8, 0]) & 255, np.int32)


def _too_large() -> BadInput:
    return BadInput(
        f"The workbook is too large (a sheet may use {MOST_CELLS:,} cells): copy the maze to a new one."
    )


def _theme(xml: bytes | None) -> list[int]:
    scheme = ElementTree.fromstring(xml).find(".//{*}clrScheme") if xml else None
    if scheme is None:
        return [WHITE, 0]
    named = {
        entry.tag.rpartition("}")[2]: entry[0].get("lastClr") or entry[0].get("val", "0") for entry in scheme
    }
    return [int(named.get(name, "0"), 16) for name in _THEME_ORDER]


def _colour(colour: Any, theme: list[int]) -> int:
    """An automatic or unknown colour is black."""
    if colour is None or colour.type == "auto":
        return 0
    if colour.type == "theme":
        plain = theme[colour.theme] if colour.theme < len(theme) else 0
    elif colour.type == "indexed":
        plain = int(COLOR_INDEX[colour.indexed][-6:], 16) if colour.indexed < len(COLOR_INDEX) else 0
    else:
        plain = int(colour.rgb[-6:], 16)
    red, green, blue = (
        np.rint(channels(plain) * (1 - abs(colour.tint)) + 255 * max(0, colour.tint)).astype(int).tolist()
    )
    return int(red << 16 | green << 8 | blue)


def _weight(side: Any, theme: list[int]) -> int:
    if side is None or side.style is None:
        return 0
    darkest = channels(_colour(side.color, theme)).min()
    if darkest >= _INVISIBLE:
        return 0
    if side.style in ("thick", "double"):
        return THICK
    if side.style.startswith(("medium", "slant")):
        return MEDIUM
    return THIN if side.style == "thin" and darkest < _PALE_LINE else FAINT


def _look(cell: ReadOnlyCell, theme: list[int]) -> _Look:
    border: Any = cell.border
    fill: Any = cell.fill
    top, bottom, left, right = (
        _weight(side, theme) for side in (border.top, border.bottom, border.left, border.right)
    )
    colour = _colour(fill.fgColor, theme) if getattr(fill, "patternType", None) else WHITE
    return _Look(top, bottom, left, right, WHITE if channels(colour).min() >= _INVISIBLE else colour)


def _blocks(sheet: Any, theme: list[int]) -> list[Block]:
    sheet.reset_dimensions()  # the stated size is often wrong
    looks: dict[tuple[int, int], _Look] = {}
    records: list[tuple[int, ...]] = []
    texts: dict[Cell, str] = {}
    for cell in (cell for row in sheet.iter_rows() for cell in row if isinstance(cell, ReadOnlyCell)):
        style = cell.style_array.borderId, cell.style_array.fillId
        look = looks.get(style) or looks.setdefault(style, _look(cell, theme))
        text = "" if cell.value is None else str(cell.value).strip()
        if text:
            texts[Cell(cell.row - 1, cell.column - 1)] = text
        if text or look != _PLAIN:
            records.append((cell.row - 1, cell.column - 1, *look))
            if len(records) > MOST_CELLS:
                raise _too_large()
    bands = _split(np.array(records, np.int32).reshape(-1, 2 + len(_PLAIN)), 0)
    return [_block(part, texts) for band in bands for part in _split(band, 1)]


def _split(records: NDArray[np.int32], axis: int) -> list[NDArray[np.int32]]:
    records = records[records[:, axis].argsort(kind="stable")]
    parts = np.split(records, np.flatnonzero(np.diff(records[:, axis]) > _WIDEST_GAP + 1) + 1)
    return [part for part in parts if len(part)]


def _block(records: NDArray[np.int32], texts: dict[Cell, str]) -> Block:
    # A cell's worth of margin takes in the far side of a border that is stored outside the maze.
    corner = (records[:, :2].min(axis=0) - 1).clip(0)
    rows, columns = (records[:, :2].max(axis=0) + 2 - corner).tolist()
    if rows * columns > 2 * MOST_CELLS:
        raise _too_large()
    row, column = (records[:, :2] - corner).T
    top, bottom, left, right = records[:, 2:6].T.astype(np.uint8)
    above, beside = np.zeros((rows + 1, columns), np.uint8), np.zeros((rows, columns + 1), np.uint8)
    above[row, column], beside[row, column] = top, left
    above[row + 1, column] = np.maximum(above[row + 1, column], bottom)
    beside[row, column + 1] = np.maximum(beside[row, column + 1], right)
    fills = np.full((rows, columns), WHITE, np.int32)
    fills[row, column] = records[:, 6]
    places = zip(map(Cell._make, records[:, :2].tolist()), row.tolist(), column.tolist(), strict=True)
    own = {Cell(down, across): texts[cell] for cell, down, across in places if cell in texts}
    return Block(Cell(*corner.tolist()), above, beside, fills, own)
