"""Printing a symbol maze on a page, with a title and a caption."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from mazelens.solver.places import Cell
from mazelens.solver.symbols.grid import ARROWS, GOAL, SymbolMaze, Tile

from . import glyph_shapes
from .glyph_shapes import Ink

Colour = tuple[int, int, int]

WIDTH, HEIGHT = 1200, 1600
GRID_TOP, GRID_SIDE = 470, 940
BLACK: Colour = (25, 25, 28)
INKS = {"red": (200, 35, 35), "blue": (35, 60, 175), "green": (20, 130, 60)}
PASTELS = ((255, 214, 196), (204, 232, 200), (200, 218, 248), (250, 238, 176), (228, 206, 240))


@dataclass(frozen=True)
class Style:
    ruling: Literal["lines", "frame", "tiles", "none"] = "lines"
    font: Path | None = None
    """None is Pillow's own."""
    capitals: bool = False
    size: float = 0.58
    """Of the type, in cells."""
    offset: float = 0.0
    """How far the symbols lie right of and below the middle, in cells."""
    pictures: Mapping[str, Ink] = field(default_factory=dict)
    fills: Mapping[Cell, Colour] = field(default_factory=dict)


class SymbolPage(NamedTuple):
    pixels: NDArray[np.uint8]
    centres: NDArray[np.float64]


def print_page(maze: SymbolMaze, style: Style, title: str = "", caption: str = "") -> SymbolPage:
    page = Image.new("RGB", (WIDTH, HEIGHT), (250, 249, 244))
    draw = ImageDraw.Draw(page)
    draw.text((WIDTH / 2, 150), title, BLACK, _font(style, 64), "mm")
    draw.multiline_text((130, 240), textwrap.fill(caption, 58), BLACK, _font(style, 31), spacing=12)
    pitch = min(GRID_SIDE // max(maze.rows, maze.columns), 140)
    corner = np.array([(WIDTH - pitch * maze.columns) // 2, GRID_TOP])
    centres = corner + (np.mgrid[: maze.rows, : maze.columns][::-1].transpose(1, 2, 0) + 0.5) * pitch
    for cell in maze.cells():
        _print_ground(draw, cell, centres[cell], pitch, style)
    if style.ruling in ("lines", "frame"):
        draw.rectangle((*(corner - 2), *(centres[-1, -1] + pitch / 2 + 2)), outline=BLACK, width=5)
    for cell, tile in maze.filled.items():
        _print_tile(page, tile, centres[cell] + style.offset * pitch, pitch, style)
    return SymbolPage(np.array(page), centres)


def _font(style: Style, size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.truetype(style.font, size) if style.font else ImageFont.load_default(size)


def _box(centre: NDArray[np.float64], reach: float) -> tuple[float, ...]:
    return (*(centre - reach), *(centre + reach))


def _print_ground(
    draw: ImageDraw.ImageDraw, cell: Cell, centre: NDArray[np.float64], pitch: int, style: Style
) -> None:
    if style.ruling == "tiles":
        pastel = PASTELS[(cell.row**2 + 3 * cell.column + cell.row * cell.column) % len(PASTELS)]
        draw.rounded_rectangle(_box(centre, 0.45 * pitch), pitch // 9, pastel)
    else:
        outline = (70, 70, 74) if style.ruling == "lines" else None
        draw.rectangle(_box(centre, pitch / 2), style.fills.get(cell), outline)


def _print_tile(page: Image.Image, tile: Tile, centre: NDArray[np.float64], pitch: int, style: Style) -> None:
    draw, colour = ImageDraw.Draw(page), INKS.get(tile.colour, BLACK)
    if tile.circled:
        draw.ellipse(_box(centre, 0.42 * pitch), outline=colour, width=max(2, pitch // 45))
    if tile.symbol == GOAL:
        draw.ellipse(_box(centre, 0.2 * pitch), colour)
    elif tile.symbol in ARROWS or tile.symbol in style.pictures:
        sprite = Image.fromarray(
            style.pictures[tile.symbol] if tile.symbol in style.pictures else _arrow(tile.symbol)
        )
        size = np.rint(np.array(sprite.size) * style.size * pitch * 1.1 / max(sprite.size)).astype(int)
        page.paste(
            colour, tuple(np.rint(centre - size / 2).astype(int).tolist()), sprite.resize(size.tolist())
        )
    else:
        text = tile.symbol.upper() if style.capitals else tile.symbol
        draw.text(centre.tolist(), text, colour, _font(style, style.size * pitch), "mm")


def _arrow(symbol: str) -> Ink:
    pen = glyph_shapes.Pen(45 * list(ARROWS).index(symbol))
    pen.shape([(-1, -0.17), (0.15, -0.17), (0.15, -0.55), (1, 0), (0.15, 0.55), (0.15, 0.17), (-1, 0.17)])
    return pen.ink[14:-14, 14:-14]


def hand_game() -> dict[str, Ink]:
    return {"p1": glyph_shapes.scissors(), "p2": glyph_shapes.paper(), "p3": glyph_shapes.stone()}
