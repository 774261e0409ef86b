"""Mazes printed on a coloured scene, whose ground must pass for no answer, no end and no wall."""

import cv2
import numpy as np
import pytest

from tests.vision.walls.drawings import (
    GREEN,
    RED,
    assert_right_or_unsure,
    assert_solves,
    carved,
    face,
    printed,
    spot,
)
from training.synthetic import canvas, designs, reshaping, tilings

LAWN, SKY, SOIL, SAND = (150, 205, 90), (190, 228, 250), (120, 78, 45), (240, 220, 160)
WHITE, ORANGE, YELLOW, BLACK = (255, 255, 255), (245, 150, 30), (240, 200, 30), (30, 30, 30)
SHAPE = 760, 760


def on_a_lawn(design, floor, *walls, aside=0):
    """With a face at each gate. Each of the walls is a width and a colour."""
    lines = [(canvas.strokes(SHAPE, design.walls, width, square=True), ink) for width, ink in walls]
    pixels = printed((canvas.filled(SHAPE, design.cells), floor), *lines, paper=LAWN)
    for (gate, beyond), colour in zip(design.porches, (YELLOW, RED), strict=True):
        out = (beyond - gate) / np.hypot(*(beyond - gate))
        face(pixels, gate + 44 * out + aside * out[::-1], colour)
    return pixels


def underground(tunnels, width, surface):
    pixels = printed((canvas.strokes((860, 860), tunnels, width), SAND), paper=SOIL)
    pixels[: surface - 20], pixels[surface - 20 : surface] = SKY, LAWN
    return pixels


@pytest.mark.parametrize("seed", [1, 4, 6, 203])
def test_a_gate_is_seen_where_a_white_floor_meets_the_lawn(seed):
    design = carved(seed, 12, 40, 380)
    assert_solves(on_a_lawn(design, WHITE, (2, ORANGE), aside=75), design.route, 40)


@pytest.mark.parametrize("seed", [2, 4, 7, 9])
def test_a_drawing_that_touches_the_wall_beside_an_open_gate_hides_no_other(seed):
    design = carved(seed, 17, 26, 350, ends="centre", room=1.5)
    floor, walls = canvas.filled((700, 700), design.cells), canvas.strokes((700, 700), design.walls, 2)
    pixels = printed((floor, WHITE), (walls, ORANGE), paper=LAWN)
    gate, out = design.porches[0, 0], np.diff(design.porches[0], axis=0)[0] / 26
    face(pixels, design.route[-1], RED, 22)
    face(pixels, gate + 42 * out + 56 * out[::-1], YELLOW, 42)
    assert_solves(pixels, design.route, 26)


@pytest.mark.parametrize("seed", [6, 11])
def test_the_dark_edging_of_pale_walls_is_no_drawn_answer(seed):
    design = carved(seed, 8, 60, 380, near=np.array([(-4, -5), (2, 5)]))
    assert_solves(on_a_lawn(design, ORANGE, (23, BLACK), (20, (255, 240, 150))), design.route, 60)


@pytest.mark.parametrize("seed", [2, 10, 108])
def test_the_lawn_along_the_outer_wall_is_no_drawn_answer(seed):
    corners = np.array([(-6, -8), (6, 8)])
    design = designs.carve(tilings.squares(14, 14), np.random.default_rng(seed), near=corners)
    design = reshaping.with_entries(design, np.random.default_rng(2)).moved(lambda points: points * 30 + 380)
    assert_solves(on_a_lawn(design, (255, 236, 170), (7, (20, 100, 180))), design.route, 30)


@pytest.mark.parametrize("seed", [0, 4, 6])
def test_a_burrow_is_walked_all_the_way_up_to_the_grass(seed):
    design = carved(seed, 6, 80, 420, near=np.array([(-1, -4), (1, 4)]))
    pixels = underground(design.passages[:-2], 38, 195)
    for cell, (gate, beyond), colour in zip(
        design.route[[1, -2]], design.porches, (YELLOW, RED), strict=True
    ):
        cv2.line(pixels, spot(cell), spot(gate), SAND, 38)
        face(pixels, gate + 1.2 * (beyond - gate), colour, 50)
    assert_solves(pixels, design.route, 80)


@pytest.mark.parametrize("seed", [0, 3])
def test_a_tip_beside_the_mouth_of_a_burrow_is_not_taken_for_it(seed):
    way = np.array([(290, 150), (290, 300), (700, 300), (700, 600), (300, 600), (300, 720)])
    spurs = (
        [(290, 175), (415 + 8 * seed, 175)],
        [(290, 300), (150, 300)],
        [(150, 175), (150, 600)],
        [(700, 450), (330, 450)],
        [(700, 600), (700, 720), (480, 720)],
    )
    pixels = underground([way, *spurs], 46, 146)
    face(pixels, (290, 66), YELLOW, 62)
    face(pixels, (300, 780), RED, 50)
    assert_right_or_unsure(pixels, way, 60)


def test_doors_are_no_gates_where_a_title_bar_hides_the_outer_wall_of_a_maze_of_blocks():
    design = carved(5, 8, 60, 320, near=np.array([(-5, -5), (5, 5)]))
    pixels = printed((canvas.strokes((640, 640), design.walls, 30, square=True), (40, 40, 40)))
    pixels[:95] = 60, 120, 220
    pixels = cv2.GaussianBlur(pixels, (3, 3), 0)
    for end, colour in zip(design.route[[1, -2]], (GREEN, RED), strict=True):
        cv2.circle(pixels, spot(end), 10, colour, -1)
    assert_right_or_unsure(pixels, design.route[1:-1], 60)
