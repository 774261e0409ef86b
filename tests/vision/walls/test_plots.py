"""Mazes as programs plot them: of blocks in any colours, or of hairlines, and often with their answer."""

import cv2
import numpy as np
import pytest

import mazelens
from tests.vision.walls.drawings import GREEN, RED, assert_solves, near, spot
from training.synthetic import designs, pages, tilings
from training.synthetic.answers import same_way

BLOCK, CORNER = 23.3, np.array([70, 50])
YELLOW, PURPLE, WHITE, BLACK = (253, 231, 37), (68, 1, 84), (255, 255, 255), (0, 0, 0)


def blocks(seed, ends, side=9):
    """The floor, and the (x, y) blocks along the route."""
    design = designs.carve(tilings.squares(side, side), np.random.default_rng(seed), ends=ends)
    route = np.rint(design.route * 2 + side).astype(int).clip(0, 2 * side)
    floor = np.zeros((2 * side + 1,) * 2, bool)
    columns, rows = np.rint(design.passages.reshape(-1, 2) * 2 + side).astype(int).clip(0, 2 * side).T
    floor[rows, columns] = True
    return floor, route


def plotted(colours, page=WHITE):
    plot = cv2.resize(np.uint8(colours), None, fx=BLOCK, fy=BLOCK, interpolation=cv2.INTER_NEAREST)
    return cv2.copyMakeBorder(plot, CORNER[1], 60, CORNER[0], 40, cv2.BORDER_CONSTANT, value=page)


def on_the_plot(route):
    return CORNER + (route + 0.5) * BLOCK


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("wall", "ground", "page"),
    [(YELLOW, PURPLE, WHITE), ((30, 30, 220), BLACK, BLACK), ((180, 4, 38), (59, 76, 192), WHITE)],
    ids=["light walls", "dark page", "equal tones"],
)
def test_the_walls_are_the_blocks_that_ring_the_maze_whatever_their_colour(wall, ground, page, seed):
    floor, route = blocks(seed, "gates")
    assert_solves(plotted(np.where(floor[..., None], ground, wall), page), on_the_plot(route), 2 * BLOCK)


@pytest.mark.parametrize("seed", [0, 1, 101, 105])
def test_blocks_that_are_painted_as_the_answer_are_floor_and_the_route_runs_from_green_to_red(seed):
    floor, route = blocks(seed, "inside")
    colours = np.where(floor[..., None], (20, 20, 20), (150, 70, 40))
    colours[route[:, 1], route[:, 0]] = 255, 120, 200
    colours[route[[0, -1], 1], route[[0, -1], 0]] = RED, GREEN
    assert_solves(pixels := plotted(colours), on_the_plot(route), 2 * BLOCK)
    assert near(mazelens.solve(pixels).solution.route[0], on_the_plot(route[-1]))


@pytest.mark.parametrize("seed", range(3))
def test_a_blocked_maze_of_light_blocks_has_no_route_along_its_walls(seed):
    floor, route = blocks(seed, "gates")
    doors = route[1:-1][route[1:-1].sum(axis=1) % 2 == 1]
    floor[tuple(doors[len(doors) // 2][::-1])] = False
    pixels = plotted(np.where(floor[..., None], PURPLE, YELLOW))
    assert mazelens.solve(cv2.blur(pixels, (2, 2))).status == "no-route"


@pytest.mark.parametrize("seed", range(2, 6))
def test_a_route_through_glare_is_unsure_among_blocks_too(seed):
    floor, route = blocks(seed, "gates")
    pixels = plotted(np.where(floor[..., None], (225, 225, 225), BLACK), (225, 225, 225))
    cv2.circle(pixels, spot(on_the_plot(route[len(route) // 4 * 2 + 1])), 26, WHITE, -1)
    assert mazelens.solve(pixels).status == "unsure"


def hairlines(seed, side, pitch):
    design = designs.carve(tilings.squares(side, side), np.random.default_rng(seed), ends="inside")
    page = pages.plain_page(design, pitch, wall=1, margin=0.8)
    return page, np.full_like(page.pixels, 230)


def with_dots_along(route, pixels, radius):
    for place in route[2:-2:2]:
        cv2.circle(pixels, spot(place), radius, (0, 160, 255), -1)


def assert_solves_beneath_the_walls(pixels, page):
    assert_solves((pixels * (1 - page.walls[..., None])).astype(np.uint8), page.route, page.pitch)


@pytest.mark.parametrize("seed", range(10, 14))
def test_a_disc_that_fills_its_cell_hides_no_hairline_wall(seed):
    page, pixels = hairlines(seed, 10, 56)
    for end, colour in zip(page.route[[0, -1]], (GREEN, RED), strict=True):
        cv2.circle(pixels, spot(end), 28, colour, -1)
    with_dots_along(page.route, pixels, 8)
    assert_solves_beneath_the_walls(pixels, page)


@pytest.mark.parametrize("seed", [1, 6])
def test_coloured_cells_are_the_ends_among_the_many_dots_of_an_answer(seed):
    page, pixels = hairlines(seed, 14, 36)
    with_dots_along(page.route, pixels, 5)
    for end, colour in zip(page.route[[0, -1]], (GREEN, RED), strict=True):
        cv2.rectangle(pixels, spot(end - 18), spot(end + 18), colour, -1)
    assert_solves_beneath_the_walls(pixels, page)


@pytest.mark.parametrize("seed", [3, 7, 9, 13])
def test_a_light_outer_wall_is_no_way_from_gate_to_gate_where_the_blocks_keep_to_no_pattern(seed):
    floor, route = blocks(seed, "gates", 6 + seed % 4)
    floor[8, 8] = True
    pixels = plotted(np.where(floor[..., None], BLACK, (30, 30, 220)), BLACK)
    for end, colour in zip(on_the_plot(route[[0, -1]]), (GREEN, RED), strict=True):
        cv2.rectangle(pixels, spot(end - 12), spot(end + 12), colour, -1)
    solution = mazelens.solve(pixels).solution
    assert solution.status == "unsure" or same_way(solution.route, on_the_plot(route), 2 * BLOCK)


@pytest.mark.parametrize("page", [WHITE, (150, 150, 150)])
def test_marks_on_the_corners_of_the_outer_wall_are_neither_shut_out_nor_joined_along_it(page):
    floor, _ = blocks(1, "inside")
    colours = np.where(floor[..., None], WHITE, BLACK)
    colours[0, 0], colours[-1, -1] = GREEN, RED
    solution = mazelens.solve(plotted(colours, page)).solution
    columns, rows = ((solution.route - CORNER) // BLOCK).astype(int).T
    assert solution.status == "unsure" or floor[rows, columns].sum() > len(rows) / 2
