"""Printing a worksheet as teachers and illustrators do, with many shapes of cell and ways to show ends."""

import textwrap
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageChops, ImageDraw, ImageFont

from mazelens.solver.geometry import Points
from mazelens.solver.places import Cell
from mazelens.solver.symbols.grid import ARROWS, Kind, Layout, Tile, kind_of
from mazelens.vision.symbols import GridPlacement

from .symbol_mazes import pick
from .symbol_pages import BLACK, PASTELS, Colour, SymbolPage
from .worksheets import RARER_TOPICS, Worksheet, compose_worksheet

WIDTH, HEIGHT = 1100, 1450
BORDERS = (
    *("ruled", "ruled", "ruled", "framed", "chequered", "tiles", "dark tiles", "bare", "rooms"),
    *("circles", "touching", "bubbles", "hexagons", "flowers"),
)
ENDS = (
    *("labels", "words", "arrows", "drawings", "corners", "annexes", "tints", "frames", "solids"),
    *("tags", "badges", "words inside", "initials inside", "drawings inside"),
)
ANSWERS = ("pen", "pencil", "marker", "crayon", "rings")
END_WORDS = (
    ("START", "FINISH"),
    ("Start", "End"),
    ("Start", "Goal"),
    ("Départ", "Arrivée"),
    ("Start", "Ziel"),
)
INKS: dict[str, Colour] = {
    "red": (220, 40, 40),
    "blue": (45, 95, 215),
    "green": (50, 165, 70),
    "yellow": (250, 210, 40),
    "purple": (140, 65, 180),
}
FONTS = (
    "ComicNeue-",
    "DejaVuSans",
    "DejaVuSerif",
    "Liberation",
    "Lato-Regular",
    "Lato-Bold.",
    "URWGothic",
    "C059",
)
EMOJI = [*range(0x1F345, 0x1F354), *range(0x1F400, 0x1F43E), *range(0x1F680, 0x1F699)]
FONT_FOLDER = Path("/usr/share/fonts")


@dataclass(frozen=True)
class Design:
    border: str = "ruled"
    ends: str = "labels"
    words: tuple[str, str] = END_WORDS[0]
    instructed: bool = True
    fonts: tuple[Path | None, ...] = (None,)
    """None is Pillow's own."""
    case: str = "upper"
    paper: Colour = (255, 255, 255)
    ink: Colour = BLACK
    pictures: str = "shapes"
    """Or "outlines", or "emoji" where that font is installed."""
    size: float = 0.52
    """Of the type, in cells."""
    stretch: float = 1.0
    """A square cell's width against its height."""
    rainbow: bool = False
    """Whether the symbols come in colours that mean nothing."""
    ornaments: int = 0
    """Drawings round the grid that mark no end."""
    answer: str = ""
    """One of ANSWERS, if somebody has been there before."""


def any_worksheet(rng: Generator) -> tuple[Worksheet, Design]:
    fonts = _font_files(FONTS) or [None]
    design = Design(
        pick(rng, BORDERS),
        pick(rng, ENDS),
        pick(rng, END_WORDS),
        rng.random() < 0.5,
        tuple(pick(rng, fonts) for _ in range(pick(rng, (1, 1, 1, 4)))),
        pick(rng, ("upper", "lower", "mixed")),
        pick(rng, ((255, 255, 255),) * 4 + ((255, 250, 215), (222, 238, 252))),
        pick(rng, (BLACK, BLACK, BLACK, (30, 50, 130), (90, 90, 95))),
        pick(rng, ("shapes", "outlines", "emoji", "emoji", "emoji")),
        rng.uniform(0.3, 0.62),
        rainbow=rng.random() < 0.1,
        ornaments=pick(rng, (0, 0, 0, 1, 2, 5)),
        answer=pick(rng, ANSWERS) if rng.random() < 0.15 else "",
    )
    if design.border in ("ruled", "framed", "tiles") and rng.random() < 0.3:
        design = replace(design, stretch=rng.uniform(0.85, 1.7))
    layout = pick(rng, list(Layout)[1:]) if design.border == "hexagons" else Layout.SQUARES
    cornered = design.ends == "corners" and not layout.is_honeycomb
    without = [Cell(*place) for low in (0, -2) for place in (np.argwhere(np.ones((2, 2))) + low).tolist()]
    topic = pick(rng, RARER_TOPICS)(rng) if rng.random() < 0.13 and not layout.is_honeycomb else None
    sheet = compose_worksheet(rng, topic, layout=layout, without=without if cornered else ())
    unfit = (design.ends == "corners" and not cornered) or (
        "inside" in design.ends and sheet.rules.has("arrow")
    )
    unfit |= design.ends == "initials inside" and sheet.maze.kind is Kind.LETTER
    unfit |= design.ends == "annexes" and layout.is_honeycomb
    return sheet, replace(design, ends="labels") if unfit else design


def print_worksheet(sheet: Worksheet, design: Design, rng: Generator, title: str = "Maze") -> SymbolPage:
    press = _Press(sheet, design, rng)
    press.write((WIDTH / 2, 90), title, 56)
    for number, line in enumerate(textwrap.wrap(sheet.instruction, 58) if design.instructed else ()):
        press.write((WIDTH / 2, 165 + 40 * number), line, 29)
    press.write((WIDTH / 2, HEIGHT - 40), "Name: ______________     Date: ________", 22)
    ends = sheet.route[0], sheet.route[-1]
    press.decorate(ends)
    for cell in sheet.maze.filled:
        press.border(cell, ends.index(cell) if cell in ends else None)
    for cell, tile in sheet.maze.filled.items():
        if cell not in ends or not design.ends.endswith("inside"):
            press.symbol(cell, tile)
    for which, cell in enumerate(ends):
        press.end(cell, which)
    press.answer(sheet.route)
    return SymbolPage(np.array(press.page), press.centres)


class _Press:
    def __init__(self, sheet: Worksheet, design: Design, rng: Generator) -> None:
        self.maze, self.design, self.rng = sheet.maze, design, rng
        self.page = Image.new("RGB", (WIDTH, HEIGHT), design.paper)
        self.draw = ImageDraw.Draw(self.page)
        unit = GridPlacement.regular(sheet.maze).centres * (design.stretch, 1)
        self.pitch = float(min(np.array([WIDTH - 60, HEIGHT - 300]) / (unit.max(axis=(0, 1)) + 4.2)))
        self.centres = (unit - unit.max(axis=(0, 1)) / 2) * self.pitch + (WIDTH / 2, HEIGHT / 2 + 80)
        self.emoji = rng.permutation(EMOJI).tolist()
        self.line = int(rng.integers(1, 4))
        self.shape = self.pitch * np.array([design.stretch, 1])
        self.on_dark: set[Cell] = set()

    def write(
        self,
        at: Points | tuple[float, float],
        text: str,
        size: float,
        font: Path | None = None,
        ink: Colour | None = None,
    ) -> None:
        face = _font(font or self.design.fonts[0], round(size))
        self.draw.text((at[0], at[1]), text, ink or self.design.ink, face, "mm")

    def decorate(self, ends: tuple[Cell, Cell]) -> None:
        low, high = (
            self.centres.min(axis=(0, 1)) - self.shape / 2,
            self.centres.max(axis=(0, 1)) + self.shape / 2,
        )
        if self.design.border == "framed":
            self.draw.rounded_rectangle([*(low - 12), *(high + 12)], 14, None, INKS["blue"], 7)
        for number in range(self.design.ornaments):
            place, axis = self.rng.uniform(low, high), self.rng.integers(2)
            place[axis] = pick(self.rng, (low - 1.2 * self.pitch, high + 1.2 * self.pitch))[axis]
            if min(np.linalg.norm(place - self.centres[end]) for end in ends) > 3 * self.pitch:
                self.picture(place, 30 + number, self.pitch, "emoji")

    def border(self, cell: Cell, end: int | None) -> None:
        design, centre, pitch = self.design, self.centres[cell], self.pitch
        fill = pick(self.rng, PASTELS) if design.border == "bubbles" and design.ends != "tints" else None
        fill = (255, 255, 255) if design.border == "tiles" else fill
        fill = PASTELS[2] if design.border == "chequered" and sum(cell) % 2 else fill
        colour, width = design.ink, self.line
        if design.border == "dark tiles" and self.maze.kind not in (Kind.PICTURE, Kind.ARROW):
            fill = (40, 70, 130)
            self.on_dark.add(cell)
        if end is not None and design.ends == "solids":
            fill = (INKS["green"], INKS["red"])[end]
            self.on_dark.add(cell)
        if end is not None and design.ends in ("tints", "corners"):
            fill = ((165, 225, 165), (250, 175, 170))[end] if self.line == 1 else (253, 220, 190)
            self.on_dark.discard(cell)
        if end is not None and design.ends == "frames":
            colour, width = (
                (INKS["green"], INKS["red"])[end] if self.line == 1 else colour,
                round(0.09 * pitch),
            )
        elif design.border in ("bare", "rooms"):
            width = 0
        angles = np.radians(np.arange(0, 360, 5))
        ways = np.column_stack([np.cos(angles), np.sin(angles)])
        outlines = {
            "hexagons": ways[6 * self.maze.layout.endswith("rows") :: 12] / np.sqrt(3),
            "tiles": 0.45 * ways / np.linalg.norm(ways, 8, axis=1, keepdims=True),
            "dark tiles": 0.46 * ways / np.linalg.norm(ways, 12, axis=1, keepdims=True),
            "circles": 0.45 * ways,
            "bubbles": 0.47 * ways,
            "touching": 0.5 * ways,
            "flowers": ways * (0.43 + 0.05 * np.abs(np.cos(3 * angles)))[:, None],
        }
        corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
        outline = centre + self.shape * outlines.get(design.border, corners)
        self.draw.polygon(outline.ravel().tolist(), fill, colour if width else None, width)
        for corner in corners if design.border == "rooms" else ():
            stubs = centre + pitch * corner * np.array([(0.5, 1), (1, 1), (1, 0.5)])
            self.draw.line(stubs.ravel().tolist(), colour, 3)

    def symbol(self, cell: Cell, tile: Tile) -> None:
        design, centre, pitch = self.design, self.centres[cell], self.pitch
        if tile.colour:
            self.draw.circle(centre.tolist(), 0.6 * design.size * pitch, INKS[tile.colour])
        elif tile.symbol in ARROWS:
            self.arrow(centre, np.array(ARROWS[tile.symbol][::-1], float), design.size * pitch, design.ink)
        elif kind_of(tile.symbol) is Kind.PICTURE:
            self.picture(
                centre, int(tile.symbol[1:]), (1.5 if design.border == "bare" else 1.1) * design.size * pitch
            )
        else:
            upper = design.case == "upper" or (design.case == "mixed" and self.rng.random() < 0.5)
            longest = max(map(len, self.maze.symbols))
            text = tile.symbol.upper() if upper and longest == 1 else tile.symbol
            ink = INKS[pick(self.rng, ("red", "blue", "green", "purple"))] if design.rainbow else None
            size = pitch * min(design.size, 1.05 * design.stretch / longest)
            self.write(centre, text, size, pick(self.rng, design.fonts), self.ink_in(cell, ink))

    def ink_in(self, cell: Cell, usual: Colour | None = None) -> Colour | None:
        return (255, 255, 255) if cell in self.on_dark else usual

    def picture(self, centre: Points, number: int, size: float, style: str = "") -> None:
        sprite = _emoji(self.emoji[number]) if (style or self.design.pictures) == "emoji" else None
        if sprite:
            sized = sprite.resize([max(1, round(side * size / max(sprite.size))) for side in sprite.size])
            self.page.paste(sized, np.rint(centre - np.divide(sized.size, 2)).astype(int).tolist(), sized)
            return
        points, pinch, turn = (
            (3, 0.5, 0),
            (4, 0.7, 45),
            (5, 0.42, 0),
            (18, 1, 0),
            (4, 0.3, 0),
            (8, 0.6, 0),
            (3, 0.5, 60),
            (2, 0.55, 0),
            (2, 0.55, 90),
        )[(number - 1) % 9]
        angles = np.radians(turn - 90 + np.arange(2 * points) * 180 / points)
        outline = np.column_stack([np.cos(angles), np.sin(angles)]) * np.tile([1, pinch], points)[:, None]
        hollow = self.design.pictures == "outlines" and not style
        fill = None if hollow else INKS["purple"] if style else self.design.ink
        self.draw.polygon((centre + outline * size / 2).ravel().tolist(), fill, self.design.ink, 3)

    def arrow(self, centre: Points, way: Points, size: float, colour: Colour) -> None:
        half = np.array([(-0.5, 0.07), (0.08, 0.07), (0.08, 0.27), (0.5, 0)])
        outline = np.vstack([half, half[-2::-1] * (1, -1)]) @ np.array([way, (-way[1], way[0])])
        self.draw.polygon((centre + size * outline).ravel().tolist(), colour)

    def end(self, cell: Cell, which: int) -> None:
        """`which` is 0 for the start and 1 for the goal."""
        maze, style, centre, pitch = self.maze, self.design.ends, self.centres[cell], self.pitch
        outwards = (cell.row == 0, cell.row == maze.rows - 1, cell.column == 0, True)
        out = np.array([(0, -1), (0, 1), (-1, 0), (1, 0)][outwards.index(True)], float)
        word, reach = self.design.words[which], self.shape * out
        if style in ("labels", "arrows"):
            self.arrow(centre + 0.93 * reach, out if which else -out, 0.55 * pitch, self.design.ink)
        if style in ("labels", "words"):
            away = (1.45 if style == "labels" else 0.9) + 0.3 * abs(out[0])
            self.write(centre + away * reach, word, 0.3 * pitch)
        if style in ("arrows", "drawings"):
            self.picture(
                centre + (1.7 if style == "arrows" else 1.15) * reach, 20 + which, 0.9 * pitch, "emoji"
            )
        if style == "words inside":
            self.write(centre, word, 0.22 * pitch, ink=self.ink_in(cell))
        if style == "initials inside":
            self.write(centre, "SF"[which], self.design.size * pitch, ink=self.ink_in(cell))
        if style == "tags":
            self.write(centre - (0, 0.34 * pitch), word, 0.16 * pitch, ink=self.ink_in(cell))
        if style == "badges":
            self.picture(centre - 0.33 * self.shape, 20 + which, 0.3 * pitch, "emoji")
        if style == "annexes":
            box = [*(centre + reach - self.shape / 2), *(centre + reach + self.shape / 2)]
            self.draw.rectangle(box, PASTELS[1 - which], self.design.ink, self.line)
            self.write(centre + reach, word, 0.24 * pitch)
        if style == "drawings inside":
            self.picture(centre, 20 + which, 0.7 * pitch, "emoji")
        if style == "corners":
            block = self.centres[-2:, -2:] if which else self.centres[:2, :2]
            self.picture(block.mean(axis=(0, 1)), 20 + which, 1.9 * pitch, "emoji")

    def answer(self, route: tuple[Cell, ...]) -> None:
        """The route, or its beginning, as a child or an answer key shows it. Inks darken what is beneath."""
        if not (style := self.design.answer):
            return
        pitch, rng = self.pitch, self.rng
        places = self.centres[tuple(np.array(route[: pick(rng, (5, None, None))]).T)]
        places = places + rng.normal(0, pick(rng, (0, 0.04)) * pitch, places.shape)
        layer = Image.new("RGB", self.page.size, "white")
        draw, pen = ImageDraw.Draw(layer), INKS[pick(rng, ("red", "blue", "green"))]
        soft = pick(rng, ((255, 240, 90), (255, 170, 200), (150, 225, 150)))
        lines = {"pen": (pen, 0.06), "pencil": ((140, 140, 145), 0.03), "marker": (soft, 0.35)}
        if style in lines:
            draw.line(places.ravel().tolist(), lines[style][0], round(lines[style][1] * pitch), "curve")
        for place in places.tolist():
            if style == "crayon":
                draw.circle(place, 0.45 * pitch, soft)
            elif style == "rings":
                draw.circle(place, 0.4 * pitch, None, pen, round(0.035 * pitch))
        self.page = ImageChops.multiply(self.page, layer)


@cache
def _font_files(beginnings: tuple[str, ...]) -> list[Path | None]:
    found = (path for path in sorted(FONT_FOLDER.rglob("*.[ot]tf")) if path.name.startswith(beginnings))
    return [
        path for path in found if not any(word in path.name for word in ("Ital", "bliq", "Light", "BdIta"))
    ]


@cache
def _font(path: Path | None, size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.truetype(path, size) if path else ImageFont.load_default(size)


@cache
def _emoji(code: int) -> Image.Image | None:
    if not (fonts := _font_files(("NotoColorEmoji",))):
        return None
    image = Image.new("RGBA", (180, 180))
    ImageDraw.Draw(image).text((90, 90), chr(code), "black", _font(fonts[0], 109), "mm", embedded_color=True)
    return image.crop(image.getbbox())
