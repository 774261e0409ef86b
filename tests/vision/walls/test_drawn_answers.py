"""Mazes that come with an answer drawn on, whole or in part."""

import cv2
import numpy as np
import pytest

import mazelens
from mazelens.solver.geometry import resampled
from mazelens.solver.walls.plan import PlanPixel
from mazelens.solver.walls.routing import nearest
from mazelens.solver.walls.walking import FloorGraph
from tests.vision.walls.drawings import GREEN, PITCH, RED, assert_solves, near, page_of, spot
from training.synthetic import canvas, designs, pages, tilings
from training.synthetic.answers import same_way


def unmarked(seed):
    design = designs.carve(tilings.squares(10, 10), np.random.default_rng(seed), ends="inside", loops=0)
    page = pages.plain_page(design, PITCH, wall=3, margin=0.8)
    return page, np.full_like(page.pixels, 255)


def beneath_the_walls(pixels, page):
    return (pixels * (1 - page.walls[..., None])).astype(np.uint8)


def with_dashes_along(route, pixels):
    points = resampled(route, 7)
    for first, last in zip(points[::2], points[1::2], strict=False):
        cv2.line(pixels, spot(first), spot(last), RED, 2, cv2.LINE_AA)


def painted(page, colours):
    """Each cell of the route, in a colour that runs through the given ones."""
    cells, pixels = page.route[::2], np.full_like(page.pixels, 255)
    stops = np.linspace(0, len(cells) - 1, len(colours))
    for index, cell in enumerate(cells):
        colour = [np.interp(index, stops, layer) for layer in np.transpose(colours)]
        cv2.rectangle(pixels, spot(cell - PITCH / 2), spot(cell + PITCH / 2), colour, -1)
    return beneath_the_walls(pixels, page)


@pytest.mark.parametrize("seed", [*range(4), 107])
def test_the_tips_of_a_dashed_answer_are_the_ends_where_nothing_else_marks_them(seed):
    page, pixels = unmarked(seed)
    with_dashes_along(page.route, pixels)
    assert_solves(beneath_the_walls(pixels, page), page.route, PITCH)


@pytest.mark.parametrize("seed", range(4))
def test_an_answer_that_was_given_up_halfway_does_not_move_the_goal(seed):
    page, pixels = unmarked(seed)
    with_dashes_along(page.route[: len(page.route) * 2 // 3], pixels)
    for end, colour in zip(page.route[[0, -1]], (GREEN, (40, 60, 220)), strict=True):
        cv2.circle(pixels, spot(end), 10, colour, -1)
    assert_solves(beneath_the_walls(pixels, page), page.route, PITCH)


@pytest.mark.parametrize("seed", range(4))
def test_the_tip_of_an_answer_that_was_given_up_is_no_rival_to_a_gate(seed):
    page = page_of("gates", seed)
    with_dashes_along(page.route[: len(page.route) * 2 // 3], page.pixels)
    assert_solves(page.pixels, page.route, PITCH)


@pytest.mark.parametrize("seed", range(2, 5))
def test_an_end_that_is_given_on_dark_paint_does_not_slip_into_the_corridor_next_door(seed):
    corners = np.array([[-7, -7], [7, 7]])
    design = designs.carve(
        tilings.squares(14, 14), np.random.default_rng(seed), near=corners, ends="inside", loops=0
    )
    page = pages.plain_page(design, PITCH, wall=3, margin=0.2)
    pixels = painted(page, [(250, 190, 100), (102, 189, 99), (0, 90, 45)])
    solution = mazelens.solve(pixels, start=spot(page.route[0]), goal=spot(page.route[-1])).solution
    assert solution.status == "unsure" or same_way(solution.route, page.route, PITCH)


@pytest.mark.parametrize("seed", range(4))
def test_a_word_just_beyond_the_tip_of_an_answer_is_still_the_goal(seed):
    page, pixels = unmarked(seed)
    with_dashes_along(page.route[:-5], pixels)
    cv2.putText(
        pixels,
        "END",
        spot(page.route[-1] + (-14, 5)),
        cv2.FONT_HERSHEY_DUPLEX,
        0.45,
        (0, 0, 0),
        1,
        cv2.LINE_AA,
    )
    solution = mazelens.solve(beneath_the_walls(pixels, page)).solution
    assert solution.status == "unsure" or near(solution.route[-1], page.route[-1])


@pytest.mark.parametrize("seed", range(6))
def test_an_answer_that_hugs_fine_walls_is_rubbed_out_without_them(seed):
    page = pages.plain_page(designs.carve(tilings.squares(6, 6), np.random.default_rng(seed)), 90, wall=2)
    clear = canvas.grown(page.inside * (1 - page.walls), -7) > 0.5
    start, goal = (nearest(clear, PlanPixel(*spot(end[::-1]))) for end in page.route[[0, -1]])
    taut = FloorGraph(clear).walk_from(start).way_to(goal)[:, ::-1]
    cv2.polylines(page.pixels, [taut.astype(np.int32)], False, (0, 0, 230), 6)
    assert_solves(page.pixels, page.route, page.pitch)


@pytest.mark.parametrize("seed", [3, 6, 8])
def test_a_gap_where_the_answer_doubles_back_is_no_sure_shortcut(seed):
    page = pages.plain_page(designs.carve(tilings.squares(20, 20), np.random.default_rng(seed)), 24, wall=2)
    cells = page.route[1::2]
    turn = np.flatnonzero(np.hypot(*(cells[5:] - cells[:-5]).T) < 25)[0]
    cv2.line(page.pixels, spot(cells[turn]), spot(cells[turn + 5]), (255, 255, 255), 16)
    cv2.polylines(page.pixels, [page.route.astype(np.int32)], False, RED, 5, cv2.LINE_AA)
    assert mazelens.solve(page.pixels).status == "unsure"
