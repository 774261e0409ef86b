"""Floors that are faded, built on, repeated in an answer key or very small."""

import cv2
import numpy as np

import mazelens
from tests.vision.walls.drawings import PITCH, assert_solves, near, page_of, spot
from training.synthetic import canvas, designs, pages, tilings
from training.synthetic.answers import same_way


def test_walls_that_fade_in_a_sheen_still_count():
    page = pages.plain_page(designs.carve(tilings.squares(16, 16), np.random.default_rng(1)), 22, wall=2)
    strength = np.interp(np.linspace(0, 1, page.walls.shape[1]), [0.45, 0.8], [0.8, 0.14])
    assert_solves(canvas.as_bytes(0.9 - page.walls * strength), page.route, page.pitch)


def test_a_monument_in_the_centre_is_reached_and_not_entered():
    page = page_of("centre", room=1.9)
    middle, pixels = page.route[-1], page.pixels
    cv2.rectangle(pixels, spot(middle - 20), spot(middle + 20), (150, 150, 150), -1)
    cv2.rectangle(pixels, spot(middle - 20), spot(middle + 20), (0, 0, 0), 4)
    solution = mazelens.solve(pixels).solution
    assert solution.status == "solved", solution.doubts
    assert near(solution.route[-1], middle)


def test_an_answer_key_beside_the_maze_is_no_second_maze():
    page = page_of("gates")
    cv2.polylines(key := page.pixels.copy(), [page.route.astype(np.int32)], False, (220, 30, 30), 6)
    sheet = cv2.copyMakeBorder(page.pixels, 0, 0, 0, 100, cv2.BORDER_REPLICATE)
    sheet[-170:, -170:] = cv2.resize(key, (170, 170), interpolation=cv2.INTER_AREA)
    (solution,) = mazelens.solve(sheet).solutions
    assert same_way(solution.route, page.route, PITCH)


def test_a_small_fine_maze_on_a_large_page():
    page = pages.plain_page(designs.carve(tilings.squares(70, 70), np.random.default_rng(0)), 6, wall=1)
    sheet = cv2.blur(cv2.copyMakeBorder(page.pixels, 0, 2155, 0, 2155, cv2.BORDER_REPLICATE), (2, 2))
    assert_solves(sheet, page.route, page.pitch)
