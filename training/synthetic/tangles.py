"""Pages of tangled lines, with the exact course of every strand."""

from dataclasses import dataclass, replace
from string import ascii_uppercase

import cv2
import numpy as np

from mazelens.solver.geometry import Points, resampled
from mazelens.solver.lines.tangle import find_crossings

from . import camera
from .tangles_layout import COURSES, fair_layout
from .tangles_scenery import TERMINALS, Props, background, covered, draw_terminals, draw_trimmings, draw_walls
from .tangles_strokes import STYLES, Pixels, choose_pen, draw_strands, ink_on

USUAL_SIDE = 640
PHOTOGRAPHED = 0.3


@dataclass(frozen=True, eq=False)
class TanglePage:
    pixels: Pixels
    strands: list[Points]
    """Middle lines from tip to tip, as (x, y) points about a pixel apart."""
    labels: list[tuple[str, str]]
    """What is printed at each strand's tips, if anything is."""
    width: float
    description: str

    @property
    def is_tangled(self) -> bool:
        """Whether any strand crosses another. Broad ones may have had to keep apart."""
        return any(each.first.line != each.second.line for each in find_crossings(self.strands, 2))

    def photographed(
        self, rng: np.random.Generator, harshness: float = 0.5, zoom: float = 0.88
    ) -> "TanglePage":
        photo = camera.photograph(self.pixels, rng, harshness, zoom=zoom)
        strands = [resampled(photo.locate(strand), 1) for strand in self.strands]
        return TanglePage(photo.pixels, strands, self.labels, self.width * zoom, f"{self.description}, photo")

    def resized(self, scale: float) -> "TanglePage":
        method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
        pixels = np.asarray(cv2.resize(self.pixels, None, fx=scale, fy=scale, interpolation=method), np.uint8)
        strands = [resampled((strand + 0.5) * scale - 0.5, 1) for strand in self.strands]
        return replace(self, pixels=pixels, strands=strands, width=self.width * scale)

    def is_answered_by(self, routes: list[Points], slack: float = 0.025) -> bool:
        """Whether each strand has one route, which misses its tips by less than this share of the page."""
        reach = max(slack * max(self.pixels.shape), 1.5 * self.width)
        tips = [route[ends] for route in routes for ends in ([0, -1], [-1, 0])]
        return len(routes) == len(self.strands) and all(
            any(np.hypot(*(pair - strand[[0, -1]]).T).max() < reach for pair in tips)
            for strand in self.strands
        )


def tangle_page(
    rng: np.random.Generator,
    shape: tuple[int, int] = (USUAL_SIDE, USUAL_SIDE),
    *,
    count: int | None = None,
    style: str | None = None,
    course: str | None = None,
    terminal: str | None = None,
) -> TanglePage:
    """A plain page on which whatever is not given is left to chance."""
    props, size, scale = Props(), np.array(shape[::-1], float), max(shape) / USUAL_SIDE
    style = style or str(rng.choice(STYLES, p=[0.16, 0.2, 0.1, 0.08, 0.21, 0.17, 0.08]))
    course = course or str(rng.choice(COURSES, p=[0.35, 0.25, 0.12, 0.08, 0.15, 0.05]))
    pen = choose_pen(style, scale, rng)
    count = count or int(rng.integers(3, np.clip(size.min() / (8 * pen.breadth), 3, 8) + 1))
    if course == "chain":  # a shorter chain hardly crosses itself
        count = max(count, 7)
    terminal = terminal or str(rng.choice(TERMINALS, p=[0.15, 0.08, 0.14, 0.1, 0.53]))
    if course == "chain" and terminal in ("label", "dot"):  # or two strands would look like one with a corner
        terminal = "box"
    margin = size.min() * (rng.uniform(0.12, 0.2) if terminal == "drawing" else rng.uniform(0.08, 0.14))
    box = np.array([[margin, margin], size - margin])
    layout = fair_layout(box, count, course, pen.breadth, rng)

    page, paper = background(shape, props, rng)
    black = ink_on(paper, rng, plain=True)
    ink = draw_strands(page, layout.strands, pen, paper, rng)
    half = (len(layout.tips) + 1) // 2
    names = [*ascii_uppercase[:half], *map(str, range(1, len(layout.tips) - half + 1))]
    room = min(margin, 0.95 * (size.min() - 2 * margin) / count)
    draw_terminals(page, layout.tips, names, terminal, room, pen, (ink, black), props, rng)
    taken = covered(shape, layout.strands, pen)
    for tip in layout.tips:
        cv2.circle(taken, (tip.at + tip.outward * room / 2).astype(int).tolist(), int(room * 0.6), 1, -1)
    draw_trimmings(page, taken, black, props, rng)
    labels = [(names[first], names[last]) for first, last in layout.ends] * (
        terminal not in ("dot", "drawing")
    )
    return TanglePage(page, layout.strands, labels, pen.width, f"{count} {style} {course} to {terminal}")


def plain_page(seed: int) -> TanglePage:
    """Three to eight strands of any style, at times in a photo."""
    rng = np.random.default_rng(seed)
    shape = int(rng.integers(600, 800)), int(rng.integers(600, 800))
    while not (page := tangle_page(rng, shape)).is_tangled:
        continue
    return page.resized(1.5).photographed(rng, 0.4) if rng.random() < PHOTOGRAPHED else page


def page_without_strands(
    rng: np.random.Generator, shape: tuple[int, int], props: Props | None = None
) -> TanglePage:
    """Walls, or drawings and words."""
    props = props or Props()
    page, paper = background(shape, props, rng)
    if rng.random() < 0.65:
        draw_walls(page, paper, rng)
    else:
        for _ in range(2):
            draw_trimmings(page, np.zeros(shape, np.uint8), ink_on(paper, rng, plain=True), props, rng)
    return TanglePage(page, [], [], 1, "no strands")
