"""Mazes of our own making for the tests, with their truth."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

import mazelens
from mazelens.solver.geometry import Point
from mazelens.solver.places import Cell
from mazelens.solver.walls.lattice import Lattice
from mazelens.solver.walls.plan import FloorPlan, PlanPixel, WallMaze
from mazelens.solver.walls.routing import nearest_floor
from mazelens.vision.readings import PlanPlacement
from training.synthetic import designs, pages, tilings

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "samples"
FIXTURES = ROOT / "tests" / "fixtures"

LETTERS = "a b c\nb c a\nc a b\n"
RULED_LETTERS = f"{LETTERS}rules: sequence\n"  # so short a route alone would leave the rule in doubt
WALLS = """\
+---+---+---+
| S     |   |
+   +   +   +
|   |       |
+---+---+   +
|     G     |
+---+---+---+
"""


def random_lattice(rng, largest=7):
    """Walls at random, so with rooms, loops, closed parts and any number of gaps."""
    rows, columns = rng.integers(1, largest + 1, 2)
    density = rng.uniform(0.15, 0.6)
    above, beside = rng.random((rows + 1, columns)) < density, rng.random((rows, columns + 1)) < density
    above[[0, -1]], beside[:, [0, -1]] = rng.random((2, columns)) < 0.93, rng.random((rows, 2)) < 0.93
    return Lattice.of(np.zeros((rows, columns), bool), above, beside)


def random_cell(rng, lattice):
    return Cell(*rng.integers(lattice.shape).tolist())


def square_maze(seed, rows=8, columns=10, **options):
    """A design, and its true lattice."""
    design = designs.carve(tilings.squares(rows, columns), np.random.default_rng(seed), **options)
    above, beside = np.zeros((rows + 1, columns), bool), np.zeros((rows, columns + 1), bool)
    for x, y in design.walls.mean(axis=1) + np.array([columns, rows]) / 2:
        (above if y == int(y) else beside)[int(y), int(x)] = True
    return design, Lattice.of(np.zeros((rows, columns), bool), above, beside)


def round_design(seed, **options):
    return designs.carve(
        tilings.rings(4, room=1.6), np.random.default_rng(seed), ends="centre", room=0.1, **options
    )


def true_plan(sheet, corridor):
    """The floor plan of a generated page, as a faultless reader would give it."""
    walls = sheet.walls > 0.4
    inside = walls | (sheet.inside > 0.5)
    return FloorPlan(inside & ~walls, inside, corridor)


def bridged_plan():
    """Two corridors, of which the level one passes beneath the upright one."""
    floor = np.zeros((50, 70), bool)
    floor[20:30, 2:27] = floor[20:30, 43:68] = floor[2:48, 30:40] = True
    return FloorPlan(floor, np.ones_like(floor), 10, ((PlanPixel(25, 24), PlanPixel(25, 45)),))


def true_page(design, pitch=16, wall=3):
    """A page of the public API that no reader has touched."""
    sheet = pages.plain_page(design, pitch, wall=wall)
    plan = true_plan(sheet, pitch - wall)
    start, goal = (nearest_floor(plan, PlanPixel(round(y), round(x))) for x, y in sheet.route[[0, -1]])
    maze = mazelens.PlanMaze(model=WallMaze(plan, start, goal), placement=PlanPlacement(Point(0, 0), 1))
    height, width = plan.floor.shape
    return mazelens.Page(mazes=(maze,), width=width, height=height, picture=sheet.pixels)


def same_walls(one, other):
    return all(
        np.array_equal(getattr(one, part), getattr(other, part)) for part in ("above", "beside", "solid")
    )


def on_floor(maze, route):
    """Whether a route keeps to the floor of a plan that lies at its picture's own scale."""
    steps = np.linspace(route[:-1], route[1:], 24).reshape(-1, 2)
    columns, rows = np.rint(steps).astype(int).T
    return not maze.plan.walls[rows, columns].any()


def saved(sheet):
    """The bytes of a sheet's workbook."""
    file = io.BytesIO()
    sheet.parent.save(file)
    return file.getvalue()


def encoded(image, picture_format, **options):
    file = io.BytesIO()
    (image if isinstance(image, Image.Image) else Image.fromarray(image)).save(
        file, picture_format, **options
    )
    return file.getvalue()
