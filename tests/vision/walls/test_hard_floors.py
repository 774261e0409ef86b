"""Floors that are faded, built on, repeated in an answer key or very small."""

import cv2
import numpy as np
import pytest

import mazelens
from tests.helpers import SAMPLES
from tests.vision.walls.drawings import GREEN, PITCH, RED, assert_solves, face, near, outward, page_of, spot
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


@pytest.mark.parametrize("seed", [0, 3, 4])
def test_a_cell_filled_with_colour_hides_no_hairline_wall(seed):
    design = designs.carve(tilings.squares(12, 12), np.random.default_rng(seed), ends="inside")
    page = pages.plain_page(design, 60, wall=1)
    for end, colour in zip(page.route[[0, -1]], (GREEN, RED), strict=True):
        cv2.rectangle(page.pixels, spot(end - 30), spot(end + 30), colour, -1)
    assert_solves((page.pixels * (1 - page.walls[..., None])).astype(np.uint8), page.route, page.pitch)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("ink", [(120, 120, 120), (30, 60, 200)], ids=["grey", "blue"])
def test_a_cell_filled_as_darkly_as_the_walls_keeps_its_sides(seed, ink):
    design = designs.carve(tilings.squares(12, 12), np.random.default_rng(seed), ends="inside")
    page = pages.plain_page(design, 50, wall=4)
    sheet = np.full(page.pixels.shape, 255, np.float32)
    for end, colour in zip(page.route[[0, -1]], ((0, 110, 0), (150, 0, 0)), strict=True):
        cv2.rectangle(sheet, spot(end - 25), spot(end + 25), colour, -1)
    canvas.paint(sheet, page.walls, ink)
    assert_solves(cv2.blur(sheet.astype(np.uint8), (2, 2)), page.route, page.pitch)


@pytest.mark.parametrize("seed", [1, 9])
def test_the_route_goes_through_the_maze_and_not_round_it_within_a_close_frame(seed):
    near_gates = np.array([[0, -5.0], [0, 5]])
    design = designs.carve(tilings.squares(11, 9), np.random.default_rng(seed), ends="gates", near=near_gates)
    page = pages.plain_page(design, PITCH, wall=6, margin=4.5)
    cv2.rectangle(page.pixels, (126, 20), (522, 700), (0, 0, 0), 7)
    for index, colour in ((0, GREEN), (-1, RED)):
        gate, away = outward(page, index)
        face(page.pixels, gate + 2 * PITCH * away, colour)
    solution = mazelens.solve(page.pixels[10:-10, 118:-118].copy()).solution
    assert solution.status == "solved", solution.doubts
    assert same_way(solution.route, page.route - (118, 10), PITCH, end_slack=3.5)


@pytest.mark.parametrize("seed", [1, 3, 4])
def test_a_bold_answer_that_brushes_the_walls_is_rubbed_out(seed):
    page = page_of("gates", seed)
    shaky = page.route + np.random.default_rng(seed).uniform(-11, 11, page.route.shape)
    cv2.polylines(page.pixels, [shaky.astype(np.int32)], False, (30, 40, 140), 5, cv2.LINE_AA)
    assert_solves(page.pixels, page.route, PITCH)


@pytest.mark.parametrize("seed", [6, 7, 9])
def test_a_maze_with_black_arrows_that_is_cropped_through_its_outer_wall(seed):
    design = designs.carve(tilings.squares(6, 7), np.random.default_rng(seed))
    page = pages.plain_page(design, 30, wall=1.5, margin=1)
    for index, order in ((0, 1), (-1, -1)):
        gate, away = outward(page, index)
        tail, tip = (gate + 8 * away, gate - 14 * away)[::order]
        cv2.arrowedLine(page.pixels, spot(tail), spot(tip), (0, 0, 0), 2, cv2.LINE_AA, tipLength=0.4)
    assert_solves(page.pixels[30:-30, 30:-30].copy(), page.route - 30, 30)


def test_a_long_corridor_along_a_bold_outer_wall_is_not_taken_for_the_margin():
    design = designs.carve(tilings.squares(40, 30), np.random.default_rng(0))
    pixels = pages.plain_page(design, 18, wall=1, margin=3).pixels
    cv2.rectangle(pixels, (164, 56), (412, 70), (255, 255, 255), -1)
    cv2.line(pixels, (180, 72), (396, 72), (0, 0, 0), 1)
    cv2.line(pixels, (122, 52), (454, 52), (0, 0, 0), 5)
    dim = (cv2.GaussianBlur(pixels, (0, 0), 0.7) * 0.35 + 30).astype(np.uint8)
    assert_solves(dim, np.array([[171, 63], [405, 63]]), 18, start=(171, 63), goal=(405, 63))


@pytest.mark.parametrize("seed", range(3))
def test_the_margin_within_a_page_frame_is_no_corridor(seed):
    design = designs.carve(tilings.squares(10, 10), np.random.default_rng(seed), decoys=2)
    page = pages.plain_page(design, PITCH, margin=4)
    cv2.rectangle(page.pixels, (2 * PITCH, PITCH), (16 * PITCH, 17 * PITCH), (0, 0, 0), 3)
    gate, away = outward(page, -1)
    cv2.circle(page.pixels, spot(gate + 0.8 * PITCH * away), 16, RED, -1)
    assert_solves(page.pixels, page.route, PITCH)


def test_the_grain_of_the_table_is_no_second_maze():
    assert [each.status for each in mazelens.solve(SAMPLES / "book-photo.jpg").solutions] == ["solved"]


def test_walls_of_pictures_that_stand_in_rows_are_no_grid_of_symbols():
    design = designs.carve(tilings.squares(5, 6), np.random.default_rng(1))
    tiles, half = np.ones((11, 13), bool), np.array([3, 2.5])
    for column, row in np.rint((np.vstack([*design.passages, design.route]) + half) * 2).astype(int):
        tiles[row : row + 1, column : column + 1] = False
    pixels = np.full((750, 850, 3), 255, np.uint8)
    for row, column in np.ndindex(tiles.shape):
        corner = np.array([column, row]) * 50 + 100
        cv2.rectangle(pixels, spot(corner), spot(corner + 50), (150, 150, 150))
        if tiles[row, column]:
            cv2.circle(pixels, spot(corner + 25), 22, (40, 120, 40), -1, cv2.LINE_AA)
            cv2.circle(pixels, spot(corner + 18), 7, (120, 190, 90), -1, cv2.LINE_AA)
    assert_solves(pixels, (design.route + half) * 100 + 125, 100)
