"""Which places are taken for the ends, which is the start, and what happens when that is unclear."""

import os

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import mazelens
from mazelens.vision.text.tesseract import tesseract_available
from training.synthetic import canvas, designs, pages, tilings
from training.synthetic.judging import same_way

PITCH = 36
GREEN, RED = (20, 170, 50), (220, 30, 30)


def page_of(ends, seed=4, **options):
    design = designs.carve(tilings.squares(9, 9), np.random.default_rng(seed), ends=ends, **options)
    return pages.plain_page(design, PITCH, margin=3.5)


def spot(point):
    return tuple(np.round(point).astype(int).tolist())


def near(point, other):
    return np.hypot(*np.subtract(point, other)) < PITCH


def outward(page, index):
    gate, cell = page.route[[0, 1]] if index == 0 else page.route[[-1, -2]]
    return gate, (gate - cell) / np.hypot(*(gate - cell))


def test_one_gap_leads_to_the_centre_room():
    page = page_of("centre", room=1.5)
    solution = mazelens.solve(page.pixels).solution
    assert solution.status == "solved"
    assert near(solution.route[0], page.route[0]) and near(solution.route[-1], page.route[-1])


@pytest.mark.parametrize("first", [0, -1])
def test_the_route_runs_from_the_green_dot_to_the_red(first):
    page = page_of("inside")
    cv2.circle(page.pixels, spot(page.route[first]), 10, GREEN, -1, cv2.LINE_AA)
    cv2.circle(page.pixels, spot(page.route[-1 - first]), 10, RED, -1, cv2.LINE_AA)
    solution = mazelens.solve(page.pixels).solution
    assert solution.status == "solved"
    assert same_way(solution.route, page.route, PITCH) and near(solution.route[0], page.route[first])


@pytest.mark.parametrize("first", [0, -1])
def test_an_arrow_into_a_gap_marks_the_start(first):
    page = page_of("gates")
    gate, away = outward(page, first)
    cv2.arrowedLine(
        page.pixels, spot(gate + 46 * away), spot(gate + 8 * away), (0, 0, 0), 3, cv2.LINE_AA, 0, 0.4
    )
    assert near(mazelens.solve(page.pixels).solution.route[0], gate)


@pytest.mark.skipif(not tesseract_available() and not os.environ.get("CI"), reason="needs Tesseract")
@pytest.mark.parametrize("first", [0, -1])
def test_words_set_the_direction(first):
    page = page_of("gates")
    image = Image.fromarray(page.pixels)
    for index, word in ((first, "START"), (-1 - first, "FINISH")):
        gate, away = outward(page, index)
        ImageDraw.Draw(image).text(
            spot(gate + away * (52, 24)), word, "black", ImageFont.load_default(24), "mm"
        )
    solution = mazelens.solve(image).solution
    assert solution.status == "solved" and near(solution.route[0], page.route[first])


@pytest.mark.parametrize(
    ("radius", "colours"), [(4, (GREEN, RED)), (17, ((0, 0, 0),) * 2)], ids=["tiny", "touching"]
)
@pytest.mark.parametrize("seed", range(3))
def test_dots_of_any_size_are_ends_and_open_no_wall(seed, radius, colours):
    page = page_of("inside", seed)
    for end, colour in zip(page.route[[0, -1]], colours, strict=True):
        cv2.circle(page.pixels, spot(end), radius, colour, -1, cv2.LINE_AA)
    solution = mazelens.solve(page.pixels).solution
    assert solution.status == "solved" and same_way(solution.route, page.route, PITCH)


def test_gaps_that_a_dark_frame_shuts_are_still_the_ends():
    page = pages.plain_page(designs.carve(tilings.squares(12, 12), np.random.default_rng(2)), 20, wall=10)
    left, top, width, height = cv2.boundingRect((page.walls > 0.5).astype(np.uint8))
    framed = np.full_like(page.pixels, 70)
    box = np.s_[top : top + height, left : left + width]
    framed[box] = page.pixels[box]
    solution = mazelens.solve(framed).solution
    assert solution.status == "solved" and same_way(solution.route, page.route, 20)


def test_a_labyrinth_with_no_gap_runs_from_the_rim_to_the_centre():
    turns = np.linspace(0, 14 * np.pi, 900)
    way = np.column_stack([np.cos(turns), np.sin(turns)]) * (220 - 4.9 * turns)[:, None] + 300
    disc = canvas.filled((600, 600), [canvas.oval((300, 300), 240, 90)])
    ink = disc * (1 - canvas.strokes(disc.shape, [way], 20))
    solution = mazelens.solve(((1 - ink) * 255).astype(np.uint8)).solution
    assert (
        solution.status == "solved" and near(solution.route[0], way[0]) and near(solution.route[-1], way[-1])
    )


def test_a_closed_maze_with_no_marks_asks_for_its_ends():
    page = page_of("inside")
    guess = mazelens.solve(page.pixels).solution
    assert guess.status == "unsure" and guess.doubts[0].about_ends
    given = mazelens.solve(page.pixels, start=spot(page.route[0]), goal=spot(page.route[-1])).solution
    assert given.status == "solved" and same_way(given.route, page.route, PITCH)


def test_three_like_gaps_are_a_tie_that_is_ringed():
    page = page_of("gates")
    sides = [(3.5 + x, 3.5 + y) for x, y in ((4.5, 0), (0, 4.5), (4.5, 9), (9, 4.5))]
    third = max(np.array(sides) * PITCH, key=lambda at: np.hypot(*(page.route[[0, -1]] - at).T).min())
    cv2.circle(page.pixels, spot(third), PITCH // 2 - 3, (255, 255, 255), -1)
    solution = mazelens.solve(page.pixels).solution
    assert solution.status == "unsure"
    assert any(near(solution.doubts[0].at, gap) for gap in (third, *page.route[[0, -1]]))


def test_one_given_gap_finds_the_other():
    page = page_of("gates")
    solution = mazelens.solve(page.pixels, goal=spot(page.route[0])).solution
    assert solution.status == "solved" and near(solution.route[0], page.route[-1])


def test_a_start_inside_finds_the_way_out():
    page = page_of("centre")
    solution = mazelens.solve(page.pixels, start=spot(page.route[-1])).solution
    assert solution.status == "solved" and near(solution.route[-1], page.route[0])


def across_the_route(page, colour):
    """Draw a line in the door halfway along the route, and say where."""
    index = len(page.route) // 4 * 2
    door, along = page.route[index], page.route[index + 1] - page.route[index]
    cv2.line(page.pixels, spot(door - along[::-1]), spot(door + along[::-1]), colour, 2)
    return door


def test_a_solid_wall_across_the_only_way_means_no_route():
    page = page_of("gates")
    across_the_route(page, (0, 0, 0))
    assert mazelens.solve(page.pixels).status == "no-route"


def test_a_line_of_any_strength_never_moves_the_route():
    statuses = []
    for grey in (245, 200, 170, 140, 100, 0):
        page = page_of("gates")
        door = across_the_route(page, (grey,) * 3)
        solution = mazelens.solve(page.pixels).solution
        statuses.append(solution.status)
        if solution.status == "solved":
            assert same_way(solution.route, page.route, PITCH)
        elif solution.status == "unsure":
            assert any(near(doubt.at, door) for doubt in solution.doubts)
    assert statuses[0] == "solved" and statuses[-1] == "no-route"


def test_a_maze_cut_off_by_the_frame_is_never_sure():
    for cut in (5.5, 7.5):
        assert mazelens.solve(page_of("gates").pixels[:, int(cut * PITCH) :]).status == "unsure"
