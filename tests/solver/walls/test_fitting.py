import cv2
import numpy as np
import pytest

from mazelens.solver.walls.fitting import fit_lattice
from mazelens.solver.walls.mesh import Mesh
from mazelens.solver.walls.plan import FloorPlan
from tests.helpers import same_walls, square_maze, true_plan
from training.synthetic import camera, designs, pages, tilings


def tilted(sheet, rng):
    """The page's truth under strong perspective and curl."""
    height, width = sheet.walls.shape
    corners = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    seen = corners * 0.8 + (0.1 + rng.uniform(-0.09, 0.09, (4, 2))) * (width, height)
    photo = camera.Photo(
        sheet.pixels, cv2.getPerspectiveTransform(corners, np.float32(seen)), rng.uniform(-0.06, 0.06) * width
    )
    return pages.Page(
        sheet.pixels, photo.project(sheet.inside), photo.project(sheet.walls), sheet.marks, sheet.route, 0
    )


@pytest.mark.parametrize("seed", range(12))
def test_every_wall_is_found_under_perspective_and_curl(seed):
    rng = np.random.default_rng(seed)
    rows, columns = rng.integers(6, 24, 2).tolist()
    design, truth = square_maze(seed, rows, columns, loops=rng.choice([0, 0.15]), room=rng.choice([0, 1.5]))
    wall = rng.choice([2.5, 4, 8])
    sheet = tilted(pages.plain_page(design, 13 + wall, wall=wall, margin=3), rng)
    assert same_walls(fit_lattice(true_plan(sheet, 13 * 0.8))[0], truth)


@pytest.mark.parametrize(
    "tiling",
    [
        tilings.rings(5),
        tilings.hexagons(9, 9),
        tilings.triangles(9, 9),
        tilings.pebbles(9, 9, np.random.default_rng(0)),
    ],
    ids=["rings", "hexagons", "triangles", "pebbles"],
)
def test_other_shapes_have_no_cells(tiling):
    sheet = pages.plain_page(designs.carve(tiling, np.random.default_rng(0)), 16)
    assert fit_lattice(true_plan(sheet, 13)) is None


def test_walls_of_filled_blocks_give_a_cell_for_each_block():
    solid = np.pad(np.random.default_rng(3).random((11, 14)) < 0.4, 1, constant_values=True)
    walls = np.kron(solid, np.ones((9, 9), bool))
    lattice, _ = fit_lattice(FloorPlan(np.pad(~walls, 5), np.pad(np.ones_like(walls), 5), 9))
    assert np.array_equal(lattice.solid, solid)


def test_no_plan_makes_it_fail():
    rng = np.random.default_rng(0)
    for _ in range(60):
        shape = rng.integers(1, 50, 2)
        floor = cv2.blur(rng.random(shape), (3, 3)) > rng.uniform(0.2, 0.8)
        found = fit_lattice(FloorPlan(floor, np.ones_like(floor), rng.uniform(1.5, 12)))
        assert found is None or np.isfinite(found[1]).all()


def test_a_mesh_locates_the_points_that_it_places():
    mesh = Mesh(np.array([[[30.0, 5], [170, 20]], [[0, 150], [220, 190]]]), (7, 9))
    places = np.random.default_rng(0).uniform(-0.5, 6.5, (50, 2))
    assert np.allclose(mesh.locate(mesh.at(places)), places, atol=0.02)
