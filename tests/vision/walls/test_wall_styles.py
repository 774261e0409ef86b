"""Walls that could pass for the floor: hollow, glowing or broad ones."""

import cv2
import numpy as np
import pytest

import mazelens
from tests.vision.walls.drawings import GREEN, RED, assert_right_or_unsure, assert_solves, face, printed, spot
from training.synthetic import canvas, designs, tilings

SHAPE = 700, 700
BLACK, WHITE, YELLOW, PINK = (0, 0, 0), (255, 255, 255), (240, 200, 30), (255, 205, 210)


def carved(tiling, seed, pitch, **options):
    design = designs.carve(tiling, np.random.default_rng(seed), **options)
    return design.moved(lambda points: points * pitch + 350)


def hollow(lines, width):
    return printed(
        (canvas.strokes(SHAPE, lines, width + 5), BLACK), (canvas.strokes(SHAPE, lines, width), WHITE)
    )


def with_faces_at_the_gates(pixels, design, away, radius=40):
    for (gate, beyond), colour in zip(design.porches, (YELLOW, RED), strict=False):
        face(pixels, gate + away * (beyond - gate) / np.hypot(*(beyond - gate)), colour, radius)
    return pixels


@pytest.mark.parametrize("seed", [0, 7])
def test_hollow_walls_are_no_road(seed):
    design = carved(tilings.rings(4), seed, 50)
    assert_solves(with_faces_at_the_gates(hollow(design.walls, 17), design, 50), design.route, 50)


@pytest.mark.parametrize("seed", range(3))
def test_a_drawing_that_hides_the_edge_of_a_hollow_wall_lets_no_route_into_it(seed):
    design = carved(tilings.squares(9, 9), seed, 60, ends="inside", near=np.array([(-5, -5), (5, 5)]))
    pixels = hollow(design.walls, 22)
    for end, colour in zip(design.route[[0, -1]], (YELLOW, RED), strict=True):
        face(pixels, end, colour, 24)
    assert_solves(pixels, design.route, 60)


@pytest.mark.parametrize("seed", range(3))
def test_a_blocked_maze_with_hollow_walls_is_not_solved_inside_them(seed):
    design = carved(tilings.squares(9, 9), seed, 56, blocked=True)
    assert mazelens.solve(with_faces_at_the_gates(hollow(design.walls, 20), design, 50)).status != "solved"


@pytest.mark.parametrize("seed", [4, 5])
def test_glowing_walls_on_a_dark_ground_are_no_road(seed):
    tiling = tilings.cut_to_blob(tilings.squares(10, 10), np.random.default_rng(seed))
    design = carved(tiling, seed, 56, ends="centre", room=1.3)
    glow, core = (
        canvas.blurred(canvas.strokes(SHAPE, design.walls, 16), 3),
        canvas.strokes(SHAPE, design.walls, 6),
    )
    pixels = printed((glow, YELLOW), (core, WHITE), paper=(10, 10, 40))
    face(pixels, design.route[-1], RED, 45)
    assert_solves(with_faces_at_the_gates(pixels, design, 30, 24), design.route, 56)


@pytest.mark.parametrize("seed", [0, 2, 4])
def test_a_corridor_along_the_rim_that_opens_onto_the_page_is_no_outer_wall(seed):
    design = carved(tilings.rings(5), seed, 48, winding=9, near=np.array([(0, -7), (5, 4)]))
    assert_solves(
        printed((canvas.strokes(SHAPE, design.walls, 12), WHITE), paper=(20, 20, 70)), design.route, 48
    )


def test_the_pieces_of_broad_walls_are_no_blocked_road_between_the_drawings_that_touch_them():
    corners = np.array([(-4.5, -4.5), (4.5, 4.5)])
    design = carved(
        tilings.cut_notches(tilings.squares(9, 9), corners, 2), 0, 66, near=np.array([(-2, -4), (2, 4)])
    )
    edge, fill = (canvas.strokes(SHAPE, design.walls, width, square=True) for width in (30, 26))
    pixels = printed((edge, (30, 60, 110)), (fill, (70, 140, 240)), paper=PINK)
    for middle, colour in zip(corners * (56, 50) + 350, (GREEN, RED), strict=True):
        face(pixels, middle, colour, 46)
    assert_right_or_unsure(pixels, design.route, 66)


@pytest.mark.parametrize("seed", [2, 3])
def test_two_pale_dots_in_a_maze_of_blocks_do_not_outweigh_the_drawings_at_its_gates(seed):
    design = carved(tilings.squares(10, 10), seed, 48)
    pixels = printed((canvas.strokes(SHAPE, design.walls, 24, square=True), (40, 60, 120)))
    for middle, colour in zip(design.cell_centres[[23, 76]], ((255, 190, 190), (190, 230, 190)), strict=True):
        cv2.circle(pixels, spot(middle), 7, colour, -1)
    assert_right_or_unsure(with_faces_at_the_gates(pixels, design, 56), design.route, 48)
