"""What lies in the corridors without blocking them: a drawn answer, tracks, letters and small things."""

import string

import cv2
import numpy as np

from mazelens.solver.geometry import Points, resampled
from mazelens.solver.walls.plan import PlanPixel
from mazelens.solver.walls.routing import nearest
from mazelens.solver.walls.walking import FloorGraph

from . import art, canvas, lettering, signs, surfaces
from .canvas import Layer, clouds, paint, strokes
from .designs import Design

CLEAR_PAINT = 0.55  # its difference from the walls in some channel


def taut_route(design: Design, floor: Layer, corridor: float, rng: np.random.Generator) -> Points:
    """The way that a program would draw, close to the walls; empty if there is none."""
    clear = canvas.grown(floor, -corridor * rng.uniform(0, 0.25)) > 0.5
    if not clear.any():
        return design.route[:0]
    start, goal = (nearest(clear, PlanPixel(round(y), round(x))) for x, y in design.route[[0, -1]])
    effort = None if rng.random() < 0.5 else np.ones(clear.shape)
    way = FloorGraph(clear, effort=effort).walk_from(start).way_to(goal)
    return design.route[:0] if way is None else way[:: max(1, int(corridor / 4)), ::-1].astype(float)


def drawn_answer(sheet: Layer, route: Points, corridor: float, wall: float, rng: np.random.Generator) -> None:
    """The route in pencil, pen or print. In the walls' own black, it is the thinner or the fainter line."""
    if len(route) < 6:
        return
    shape, whole = sheet.shape[:2], route
    kind = canvas.one_of({"print": 4, "pen": 3, "pencil": 3, "dashes": 1, "dots": 1, "tracks": 1.2}, rng)
    colour = np.array(signs.RED, np.float32) if rng.random() < 0.35 else canvas.vivid(rng)
    if kind in ("pen", "pencil"):
        route = _freehand(
            route[: None if rng.random() < 0.75 else rng.integers(5, len(route))], corridor, rng
        )
    if kind == "tracks":
        picture = signs.spot(colour, int(rng.integers(99))) if rng.random() < 0.5 else art.sprite("icon", rng)
        size = corridor * rng.uniform(0.3, 0.8)
        for at in resampled(route, max(8, corridor * rng.uniform(0.7, 1.5)))[1:-1][:200]:
            art.stamp(sheet, picture, at, max(2, size))
    elif kind == "dots":
        size = max(1.5, corridor * rng.uniform(0.15, 0.6))
        dots = resampled(route, size * rng.uniform(1.4, 3))[:, None].repeat(2, axis=1)
        paint(sheet, strokes(shape, dots, size), colour)
    elif kind == "dashes":
        route = resampled(route, corridor * rng.uniform(0.4, 0.9))
        lines = np.stack([route[:-1], route[:-1] + np.diff(route, axis=0) * rng.uniform(0.1, 0.6)], axis=1)
        paint(sheet, strokes(shape, lines, corridor * rng.uniform(0.08, 0.25)), colour * rng.choice([0.2, 1]))
    elif kind == "pencil":
        width = float(np.clip(wall * rng.uniform(0.3, 0.9), 0.6, 0.8 + corridor / 10))
        tries = [_freehand(whole, corridor, rng) for _ in range(rng.choice([0, 0, 1, 2]))]
        pressure = np.clip(1 + clouds(shape, rng.uniform(1.5, 12), rng) * rng.uniform(0, 0.5), 0, 1)
        strength = rng.uniform(0.3, 1 if wall > 2.5 * width else 0.6)
        paint(sheet, strokes(shape, [route, *tries], width) * pressure * strength, canvas.dark(rng))
    else:
        width = max(0.7, corridor * canvas.log_uniform(rng, 0.06, 0.9 if kind == "print" else 0.45))
        ink = surfaces.gradient(shape, colour, canvas.vivid(rng), rng) if rng.random() < 0.15 else colour
        paint(sheet, strokes(shape, [route], width) * min(1, rng.uniform(0.6, 1.4)), ink)


def painted_answer(
    sheet: Layer, route: Points, inside: Layer, pitch: float, ink: Layer, rng: np.random.Generator
) -> None:
    """The route's corridors filled, as a program or a highlighter leaves them. The walls go on top."""
    shape, colour = sheet.shape[:2], _unlike(ink, rng)
    colour = surfaces.gradient(shape, colour, _unlike(ink, rng), rng) if rng.random() < 0.35 else colour
    cover = strokes(shape, [route], pitch, square=rng.random() < 0.6)
    paint(sheet, cover * inside * min(1, rng.uniform(0.5, 1.6)), colour)


def flooded(sheet: Layer, floor: Layer, start: Points, ink: Layer, rng: np.random.Generator) -> None:
    """The floor coloured by how far it is to walk there, as programs show a search."""
    if not (walkable := floor > 0.5).any():
        return
    graph = FloorGraph(walkable)
    order = graph.walk_from(nearest(walkable, PlanPixel(round(start[1]), round(start[0])))).order
    rows, columns = graph.places(order[: 1 + int(len(order) * min(1, rng.uniform(0.3, 1.8)))]).T
    stops = np.array([_unlike(ink, rng) for _ in range(rng.integers(2, 5))])
    along = np.linspace(0, len(stops) - 1, len(rows))
    sheet[rows, columns] = np.column_stack([np.interp(along, range(len(stops)), each) for each in stops.T])


def _unlike(ink: Layer, rng: np.random.Generator) -> Layer:
    """A paint that nobody would take for the walls."""
    wall = np.median(ink.reshape(-1, 3), axis=0)
    colours = [canvas.vivid(rng), canvas.vivid(rng), canvas.pastel(rng), canvas.pastel(rng)]
    return max(colours, key=lambda each: min(CLEAR_PAINT, np.abs(each - wall).max()))


def things(
    sheet: Layer, places: Points, size: float, ink: Layer, rng: np.random.Generator, *, plain: bool = False
) -> None:
    """Letters, or several of one thing, at some of the places. Being many, they are no ends."""
    kind = (
        canvas.one_of({"letters": 2.5, "alike": 3, "spots": 3, "mixed": 1.5}, rng) if not plain else "spots"
    )
    style, picture = int(rng.integers(1 << 30)), art.sprite("prize" if rng.random() < 0.5 else "icon", rng)
    colour = ink if rng.random() < 0.6 else canvas.vivid(rng)
    if kind == "spots":
        picture = signs.spot(colour, style)
    dense = kind in ("letters", "spots") and rng.random() < 0.3
    count = 160 if dense else int(np.clip(len(places) * rng.uniform(0.04, 0.25), 6, 60))
    alphabet = rng.choice([string.ascii_uppercase, string.ascii_uppercase, string.digits])
    letters = [
        signs.lettered(str(each), colour, style)
        for each in rng.choice(list(alphabet), 9 * (kind == "letters"))
    ]
    size *= rng.uniform(0.25, 0.75) if kind in ("letters", "spots") else rng.uniform(0.6, 1.1)
    for at in rng.permutation(places)[:count]:
        if kind == "letters":
            picture = letters[rng.integers(len(letters))]
        elif kind == "mixed":
            picture = art.sprite("prize", rng)
        art.stamp(sheet, picture, at, max(2, size))


def signposts(sheet: Layer, places: Points, bore: float, rng: np.random.Generator) -> None:
    """Lettered discs on a road, or beside it."""
    size, aside = max(6, bore * rng.uniform(0.7, 1.2)), rng.choice([0, rng.uniform(0.6, 1.1)], p=[0.3, 0.7])
    ink, font = canvas.dark(rng), lettering.any_font(rng, 40)
    blank = canvas.filled((48, 48), [canvas.oval((24, 24), 23)])
    disc = art.outlined(art.tinted(blank, (1, 1, 1)), size, rng.uniform(0.6, 1.5), ink)
    for letter, at in zip(
        string.ascii_uppercase[: rng.integers(6, 22)], rng.permutation(places), strict=False
    ):
        middle = at + rng.choice([-1, 1], 2) * aside * bore
        art.stamp(sheet, disc, middle, size)
        art.stamp(sheet, art.tinted(lettering.word(letter, font), ink), middle, size / 2)


def _freehand(route: Points, corridor: float, rng: np.random.Generator) -> Points:
    dense = np.asarray(cv2.resize(route, (2, 4 * len(route))))
    smooth = np.asarray(cv2.blur(dense, (1, int(rng.choice([3, 5, 7]))), borderType=cv2.BORDER_REPLICATE))
    waves = rng.normal(0, 0.7 / corridor, (2, 2))
    wobbly: Points = smooth + np.sin(smooth @ waves + rng.uniform(0, 7, 2)) * corridor * rng.uniform(
        0.03, 0.3
    )
    return wobbly
