"""Mark a maze's ends as illustrators do, and say what the marks mean."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from mazelens.solver.geometry import Points

from . import art, canvas, signs
from .art import Sprite
from .canvas import Layer
from .designs import Design
from .pages import End, Role, arrow_at

FAINTEST = 0.3  # a mark's difference from the ground in some channel

Manner = tuple[str, ...]
"""Some of: arrow, word, letter, spot and picture, in this order going out from a gate; or a cell or a bar."""


@dataclass
class Marker:
    """Paints the marks of one page."""

    sheet: Layer
    design: Design
    pitch: float
    corridor: float
    rng: np.random.Generator
    as_lines: bool = False
    """Whether pictures are line drawings."""
    on_paths: bool = False
    """Whether there is open ground beside the corridors, for marks to spread onto."""
    marks: Layer = field(init=False)
    arrows: list[Points] = field(default_factory=list)

    def __post_init__(self) -> None:
        rng = self.rng
        self.marks = np.zeros(self.sheet.shape[:2], np.float32)
        self._style, self._size = int(rng.integers(1 << 30)), rng.random()
        self._has_lettered_arrows = rng.random() < (0.3 if self.on_paths else 0.08)
        self._words = canvas.one_of(signs.WORD_PAIRS, rng)
        self._letters = str(rng.choice(signs.LETTER_PAIRS))
        self._scheme = canvas.one_of({"traffic": 3, "two": 2.5, "one": 2.5, "dark": 3}, rng)
        one, other = canvas.vivid(rng), np.array(signs.BLUE) if rng.random() < 0.5 else canvas.vivid(rng)
        pairs = {
            "traffic": (signs.GREEN, signs.RED),
            "two": rng.permutation([one, other]),
            "one": (one, one),
            "dark": (canvas.dark(rng),) * 2,
        }
        shades = np.array(pairs[self._scheme]) * rng.uniform(0.65, 1.2) + rng.normal(0, 0.04, 3)
        self._colours = (shades + (1 - shades) * rng.choice([0, 0, 0, 0.35])).clip(0, 1).astype(np.float32)
        for colour, at in zip(self._colours, self.design.route[[0, -1]], strict=True):
            ground = cv2.getRectSubPix(self.sheet.astype(np.float32), (31, 31), tuple(at.tolist()))
            if np.abs(colour - (ground := np.median(ground, axis=(0, 1)))).max() < FAINTEST:
                colour[:] = canvas.contrasting(ground, rng, 0.45)

    def mark_ends(self, manner: Manner) -> tuple[End, ...]:
        """The route's first and last point, then the other gates, and any room that is no end."""
        design, rng = self.design, self.rng
        places = [*design.route[[0, -1]], *design.porches[design.gated_ends :, 0]]
        porches = [*design.porches[: design.gated_ends], *[None] * (2 - design.gated_ends)]
        porches += list(design.porches[design.gated_ends :])
        # Mostly the gate is the start, but some mazes are left from within, or have several exits.
        first = int(rng.random() < 0.2)
        decoys_marked, lone = rng.random() < 0.7, rng.choice([0, 1, 1]) if rng.random() < 0.12 else -1
        central = [bool((np.hypot(*(at - design.room).T) < self.pitch).any()) for at in places]
        ends = []
        for number, (at, porch) in enumerate(zip(places, porches, strict=True)):
            side = first ^ (number == 1)
            own = manner if (number < 2 or decoys_marked) and (number != lone or porch is None) else ()
            if central[number] and rng.random() < 0.4:
                own = ()
            elif porch is None and not own and not central[number] and (manner or design.gated_ends):
                own = ("spot",)
            if own in (("cell",), ("bar",)) and self._scheme == "dark":  # that would be a piece of wall
                own = ("spot",)
            if own == ("bar",) and porch is not None:
                own = self._bar(porch, side)
            elif own in (("cell",), ("bar",)):
                own = self._cell(at, side)
            elif own:
                own = self._at_gate(porch, own, side) if porch is not None else self._within(at, own, side)
            role, size = self._role(own, side), 2 * design.room_round(at)
            ends.append(End(at, role, porch is not None, bool(own), central[number], size))
        rooms = [End(at, centre=True) for at in design.room if not any(central)]
        return (*ends, *rooms)

    def ornament(self, at: Points) -> End:
        """A lone drawing among the walls, such as an eye. Only the gates show that it is no end."""
        self._within(at, (str(self.rng.choice(["picture", "spot"])),), 1)
        return End(at, marked=True, ornament=True)

    def _role(self, manner: Manner, side: int) -> Role:
        told = set(manner) - {"spot"} or (manner and self._scheme == "traffic")
        return "either" if not told else "goal" if side else "start"

    def _cell(self, at: Points, side: int) -> Manner:
        """The whole of an end's cell is coloured in."""
        if not len(centres := self.design.cell_centres):
            return self._within(at, ("spot",), side)
        number = np.hypot(*(centres - at).T).argmin()
        share = (self.corridor - 1) / self.pitch * self.rng.choice([1, 1, 1.1, 0.9])
        cell = centres[number] + (self.design.cells[number] - centres[number]) * share
        return self._coloured_in(canvas.filled(self.marks.shape, [cell]), side)

    def _bar(self, porch: Points, side: int) -> Manner:
        """A coloured line across the gate."""
        across = (porch[1] - porch[0])[::-1] * (1, -1)
        across *= self.corridor / 2 / (np.hypot(*across) + 1e-9)
        width = max(1.5, self.pitch * (0.1 + 0.25 * self._size))
        cover = canvas.strokes(self.marks.shape, [[porch[0] - across, porch[0] + across]], width)
        return self._coloured_in(cover, side)

    def _coloured_in(self, cover: Layer, side: int) -> Manner:
        canvas.paint(self.sheet, cover, self._colours[side])
        self.marks = np.maximum(self.marks, cover)
        return ("spot",)

    def _at_gate(self, porch: Points, manner: Manner, side: int) -> Manner:
        rng, gate = self.rng, porch[0]
        outward = (porch[1] - gate) / (np.hypot(*(porch[1] - gate)) + 1e-9)
        unit = max(self.pitch, 8 + 9 * self._size)
        out = unit * rng.uniform(-0.1, rng.choice([0.45, 0.45, 0.45, 1.3, 1.3, 2.2]))
        for kind in manner:
            sprite, degrees, beside = self._sprite(kind, side), 0.0, np.zeros(2)
            size = unit * {"word": 1.6 + 2.6 * self._size, "picture": 1.6 + 6 * self._size}.get(
                kind, 0.6 + 1.1 * self._size
            )
            size = max(size, 1.7 * unit) if kind == "arrow" and self._has_lettered_arrows else size
            size = min(size, len(self.sheet) / 2.6) * rng.uniform(0.85, 1.15)
            size = (
                size if kind != "picture" else min(size, max(1.5 * unit, 1.3 * self._margin(gate, outward)))
            )
            if kind == "arrow":
                heading = outward * (1 if side else -1)
                degrees = float(np.degrees(np.arctan2(-heading[1], heading[0]))) + rng.choice(
                    [0, 0, 0, rng.normal(0, 20)]
                )
                if self._style % 9 == 0 and kind == manner[0]:  # along the wall, up to the gate
                    degrees += (turn := rng.choice([-1, 1])) * 90
                    beside = np.array([-heading[1], heading[0]]) * turn * size * (-0.5 if side else 0.5)
            elif kind == "word" and abs(outward[0]) > 0.7 and rng.random() < 0.3:
                degrees = 90
            extent = np.array(sprite.shape[1::-1])[:: -1 if kind == "word" and degrees else 1]
            depth = size if kind == "arrow" else size * float(np.abs(outward) @ extent / extent.max())
            if kind == manner[0] and kind in ("arrow", "spot", "letter") and rng.random() < 0.3:
                size = depth = max(6, min(size, self.corridor * rng.uniform(0.6, 1.1)))
                out = -depth * rng.uniform(0.3, 1.3)
            elif (
                kind == "picture" and len(manner) > 1 and self._style % 5 < 2
            ):  # beside the gate, on the wall
                out = -depth * rng.uniform(-0.1, 0.35)
                beside = outward[::-1] * (1, -1) * rng.choice([-1, 1]) * (0.45 * size + 0.6 * unit)
            elif kind == "picture" and (self.on_paths or rng.random() < 0.4):
                # It stands in the gate, and may hide it.
                out = out * (kind != manner[0]) - min(depth * rng.uniform(0, 0.3), 1.2 * unit)
            aside = (
                np.array([outward[1], -outward[0]])
                * size
                * rng.normal(0, 0.3 if out > 0 else 0.15)
                * (kind in ("word", "picture") and not beside.any())
            )
            self._stamp(kind, sprite, gate + outward * (out + depth / 2) + aside + beside, size, degrees)
            out += depth * (rng.uniform(0.3, 1) if kind == "word" else 1) + unit * rng.uniform(0, 0.3)
        return manner

    def _margin(self, gate: Points, outward: Points) -> float:
        """How far the page goes on beyond a gate."""
        return float((np.where(outward > 0, len(self.sheet) - gate, gate) / (np.abs(outward) + 1e-6)).min())

    def _within(self, at: Points, manner: Manner, side: int) -> Manner:
        rng = self.rng
        space = self.design.room_round(at)
        kind = str(rng.choice([kind for kind in manner if kind != "arrow"] or ["spot"]))
        size = max(4.5, self.corridor * (0.35 + 0.75 * self._size))
        if space > 0.9 * self.pitch:
            size = (
                space * rng.uniform(1.1, 2.3 if kind == "picture" else 1.8)
                if kind in ("word", "picture")
                else size * rng.uniform(1, 1.6)
            )
        elif self.on_paths and kind in ("word", "picture"):
            size = self.pitch * rng.uniform(0.8, 1.7)
        elif kind == "picture":
            size = self.corridor * rng.uniform(0.8, 1.4)
        elif kind == "word":
            kind, size = ("letter", size) if self.corridor < 16 else (kind, self.corridor)
        if self.on_paths:
            at = self._off_the_road(at, "arrow" in manner, size * (kind in ("word", "picture")), side)
        at = at + rng.normal(0, 0.05 * self.corridor, 2)
        sprite = self._sprite(kind, side)
        if kind == "picture" and space > 1.2 * self.pitch and rng.random() < 0.15:
            sprite, size = art.on_a_panel(sprite, rng), min(size, space * rng.uniform(1.4, 1.9))
        self._stamp(kind, sprite, at, size, 0)
        return (kind,)

    def _off_the_road(self, tip: Points, with_arrow: bool, size: float, side: int) -> Points:
        """Where a mark of this size stands at a road's end. An arrow points there from beside the road."""
        route = self.design.route
        inward = min(route, route[::-1], key=lambda way: np.hypot(*(way[0] - tip)))[1] - tip
        inward /= np.hypot(*inward) + 1e-9
        if with_arrow and (not side or self._style % 2):
            aside = inward[::-1] * (1, -1) * self.rng.choice([-1, 1]) - inward * self.rng.uniform(0, 0.7)
            length = self.pitch * self.rng.uniform(0.6, 1.1)
            degrees = float(np.degrees(np.arctan2(aside[1], -aside[0])))
            at = tip + aside * (self.corridor + length) / 2
            self._stamp("arrow", self._sprite("arrow", side), at, length, degrees)
        return tip - inward * (self.corridor / 2 + 0.4 * size) * bool(size and self._style % 3)

    def _sprite(self, kind: str, side: int) -> Sprite:
        colour = self._colours[side]
        if kind == "arrow" and self._has_lettered_arrows:
            return signs.lettered_arrow(self._words[side], colour, self._style)
        if kind == "arrow":
            return signs.arrow(colour, np.random.default_rng(self._style))
        if kind == "spot":
            return signs.spot(colour, self._style + side * (self._style % 4 == 0))
        if kind == "picture":
            drawing = canvas.one_of(
                {art.sprite: 5, art.group: 1, art.black_drawing: 3 * self.as_lines}, self.rng
            )
            return drawing("prize" if side and self._style % 5 else "character", self.rng)
        if kind == "letter" and self.design.decoys and not side:  # the entrances are numbered
            return signs.lettered(str(self.rng.choice(list("ABCD1234"))), colour, self._style)
        return signs.lettered((self._words if kind == "word" else self._letters)[side], colour, self._style)

    def _stamp(self, kind: str, sprite: Sprite, at: Points, size: float, degrees: float) -> None:
        if kind == "arrow":
            self.arrows.append(arrow_at(at, size, degrees))
        if kind == "picture" and self.as_lines:
            sprite = art.line_drawing(sprite, size, self.rng)
        art.stamp(self.sheet, sprite, at, size, degrees, self.marks)
