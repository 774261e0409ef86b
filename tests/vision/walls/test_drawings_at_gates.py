"""Drawings that stand outside a maze or in corners cut out of it, with captions or within a frame."""

import cv2
import numpy as np
import pytest

import mazelens
from tests.clip_art import needs_art
from tests.vision.walls.drawings import PITCH, RED, face, near, outward, page_of, spot
from training.synthetic import art, canvas, designs, pages, tilings
from training.synthetic.answers import same_way

SIDE, NOTCH = 12, 3
CORNERS = np.array([[-1, -1], [1, 1]])


def notched(seed, margin):
    """A page with a gate in the top left notch and one in the bottom right, and the notches' middles."""
    tiling = tilings.cut_notches(tilings.squares(SIDE, SIDE), CORNERS * SIDE / 2, NOTCH)
    gates = CORNERS * ((SIDE - NOTCH) / 2, SIDE / 2 - NOTCH)
    page = pages.plain_page(
        designs.carve(tiling, np.random.default_rng(seed), near=gates), PITCH, margin=margin
    )
    return page, (CORNERS * (SIDE - NOTCH) / 2 + SIDE / 2 + margin) * PITCH


@pytest.mark.parametrize("seed", range(2, 6))
def test_the_caption_of_a_drawing_names_its_gate_and_no_corridor_behind_the_wall(seed):
    page, middles = notched(seed, margin=2.5)
    for middle, word, drop in zip(middles, ("START", "FINISH"), (-58, 72), strict=True):
        face(page.pixels, middle, (240, 160, 60), 44)
        corner = spot(np.add(middle, (-36, drop)))
        cv2.putText(page.pixels, word, corner, cv2.FONT_HERSHEY_DUPLEX, 0.7, RED, 1, cv2.LINE_AA)
    solution = mazelens.solve(page.pixels).solution
    assert solution.status == "solved", solution.doubts
    assert same_way(solution.route, page.route, PITCH, end_slack=2.5)
    assert np.hypot(*(solution.route[0] - middles[0])) < 2 * PITCH


@pytest.mark.parametrize("seed", range(4))
def test_the_route_stops_at_a_drawing_and_not_in_the_margin_behind_it(seed):
    page, middles = notched(seed, margin=1.5)
    cv2.rectangle(page.pixels, (12, 12), spot(np.subtract(page.pixels.shape[:2], 12)), (0, 0, 0), 3)
    for middle, colour in zip(middles, ((240, 160, 60), (150, 110, 200)), strict=True):
        face(page.pixels, middle, colour, 32)
    solution = mazelens.solve(page.pixels).solution
    assert solution.status == "solved", solution.doubts
    assert same_way(solution.route, page.route, PITCH)


def sets_out_from_the_first(seed, emoji, letter=""):
    """Each is half as large as the maze, and stands before a gate. The second bears the letter."""
    design = designs.carve(tilings.squares(16, 16), np.random.default_rng(seed))
    page = pages.plain_page(design, 20, wall=2, margin=9)
    sheet = page.pixels / np.float32(255)
    for index, each in zip((0, -1), emoji, strict=True):
        gate, away = outward(page, index)
        art.stamp(sheet, art.emoji("NotoColorEmoji", ord(each)), gate + 85 * away, 150)
    pixels = canvas.as_bytes(sheet)
    corner = spot(gate + 85 * away + (-30, 40))
    cv2.putText(pixels, letter, corner, cv2.FONT_HERSHEY_DUPLEX, 3, (255, 255, 255), 9, cv2.LINE_AA)
    return near(mazelens.solve(pixels).solution.route[0], page.route[0])


@needs_art
def test_a_large_character_is_known_by_more_than_its_feet():
    assert sets_out_from_the_first(9, "🐓🏰")


@needs_art
def test_a_spire_that_points_at_the_gate_is_no_arrow():
    assert sets_out_from_the_first(8, "🐇🏰")


@needs_art
def test_a_large_drawing_that_reads_as_a_letter_names_no_end():
    assert sets_out_from_the_first(3, "🐇🍎", letter="S")


@pytest.mark.parametrize(("seed", "side"), [(0, 1), (3, -1), (3, 1), (4, -1)])
def test_an_end_in_a_porch_beside_its_gate_is_not_moved_to_the_cell_behind_the_wall(seed, side):
    page = page_of("gates", seed)
    gate, away = outward(page, -1)
    along = side * PITCH * away[::-1]
    posts = np.array([gate - along / 2, gate + 1.5 * along])
    porch = np.vstack([posts[0], posts + 22 * away, posts[1]])
    cv2.polylines(page.pixels, [porch.astype(np.int32)], False, (0, 0, 0), 3)
    solution = mazelens.solve(
        page.pixels, start=tuple(page.route[0]), goal=tuple(gate + 11 * away + along)
    ).solution
    assert same_way(solution.route, page.route, PITCH)
    assert solution.moves == len(page.route) // 2 - 1
