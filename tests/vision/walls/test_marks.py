"""Marks at the ends that are faint, large, or in a colour that is easily mistaken."""

import cv2
import numpy as np
import pytest

import mazelens
from mazelens.solver.geometry import resampled
from tests.clip_art import needs_art
from tests.vision.walls.drawings import (
    PITCH,
    across_the_route,
    assert_solves,
    face,
    near,
    outward,
    page_of,
    printed,
    spot,
)
from training.synthetic import art, designs, pages, tilings
from training.synthetic.answers import same_way

PENGUIN, TRUCK, APPLE = (
    "animals/birds/penguin.png",
    "vehicles/emergency/firetruck.png",
    "food/fruit/apple_fuji.png",
)


@pytest.mark.parametrize("seed", range(6))
def test_two_small_dots_in_the_ink_of_the_walls_are_the_ends(seed):
    page = page_of("inside", seed)
    for end in page.route[[0, -1]]:
        cv2.circle(page.walls, spot(end), 4, 1, -1)
    assert_solves(printed((page.walls, (237, 28, 36)), paper=(255, 127, 39)), page.route, PITCH)


@pytest.mark.parametrize("seed", range(4, 8))
def test_dark_tiles_in_the_gates_of_a_coloured_maze_on_a_white_page(seed):
    page = pages.plain_page(
        designs.carve(tilings.squares(12, 12), np.random.default_rng(seed)), 24, wall=12, margin=3
    )
    pixels = printed((page.inside, (253, 231, 37)), (page.walls, (68, 1, 84)))
    for end, colour in zip(page.route[[0, -1]], ((0, 110, 0), (170, 0, 0)), strict=True):
        cv2.rectangle(pixels, spot(end - 6), spot(end + 6), colour, -1)
    assert_solves(pixels, page.route, page.pitch)


@pytest.mark.parametrize("seed", [2, 3, 201])
def test_large_drawings_that_hide_their_gates_are_the_ends(seed):
    page = page_of("gates", seed)
    faces = [gate + 44 * away for gate, away in (outward(page, 0), outward(page, -1))]
    for middle, colour in zip(faces, ((240, 160, 60), (150, 110, 200)), strict=True):
        face(page.pixels, middle, colour, 52)
    solution = mazelens.solve(page.pixels).solution
    assert solution.status == "solved", solution.doubts
    assert all(np.hypot(*(solution.route[[0, -1]] - middle).T).min() < 52 + PITCH / 2 for middle in faces)


def test_a_scrawl_in_the_centre_is_no_drawn_answer():
    design = designs.carve(tilings.squares(22, 30), np.random.default_rng(0), ends="centre", room=2.4)
    page = pages.plain_page(design, 20, wall=9)
    pixels, along = printed((page.walls, (30, 175, 70))), np.linspace(-1, 1, 60)
    scrawl = page.route[-1] + np.column_stack([24 * along, 11 * np.sin(11 * along)])
    cv2.polylines(pixels, [scrawl.astype(np.int32)], False, (0, 0, 0), 2)
    assert_solves(pixels, page.route, page.pitch)


def with_a_picture_in_its_room(seed, **options):
    design = designs.carve(tilings.squares(25, 25), np.random.default_rng(seed), room=2.9, **options)
    page = pages.plain_page(design, 22)
    middle = np.array(page.pixels.shape[1::-1]) / 2
    cv2.rectangle(page.pixels, spot(middle - 46), spot(middle + 46), (40, 50, 90), -1)
    cv2.circle(page.pixels, spot(middle - 15), 16, (250, 240, 200), -1)
    return page, middle


@pytest.mark.parametrize("given", [False, True], ids=["found", "given"])
@pytest.mark.parametrize("seed", [0, 2])
def test_a_picture_that_fills_its_room_is_one_end(seed, given):
    page, middle = with_a_picture_in_its_room(seed, ends="centre")
    ends = {"start": spot(page.route[0]), "goal": spot(middle + 20)} if given else {}
    solution = mazelens.solve(page.pixels, **ends).solution
    assert solution.status == "solved", solution.doubts
    assert same_way(solution.route, page.route, page.pitch, end_slack=3.5)


def test_a_picture_that_is_no_end_is_walked_round():
    page, middle = with_a_picture_in_its_room(1)
    solution = mazelens.solve(page.pixels, start=spot(page.route[0]), goal=spot(page.route[-1])).solution
    assert np.abs(resampled(solution.route, 2) - middle).max(axis=1).min() > 30


@pytest.mark.parametrize("letters", ["SG", "GS"])
@pytest.mark.parametrize("seed", [0, 1, 204])
def test_initials_among_the_walls_set_the_direction(seed, letters):
    page = page_of("inside", seed)
    for letter, end in zip(letters, page.route[[0, -1]], strict=True):
        cv2.putText(page.pixels, letter, spot(end - (8, -8)), cv2.FONT_HERSHEY_DUPLEX, 0.75, (0, 0, 0), 2)
    solution = mazelens.solve(page.pixels).solution
    assert solution.status == "solved", solution.doubts
    assert np.hypot(*(solution.route[0] - page.route[0 if letters == "SG" else -1])) < PITCH


def test_a_small_maze_with_short_dead_ends_is_no_labyrinth_with_ends_at_its_tips():
    design = designs.carve(tilings.squares(7, 7), np.random.default_rng(74), ends="inside")
    assert mazelens.solve(pages.plain_page(design, 44).pixels).status == "unsure"


@pytest.mark.parametrize("seed", [5, 11])
def test_false_entrances_that_lead_to_each_other_are_no_rival_answer(seed):
    page = page_of("gates", seed, decoys=2)
    assert_solves(page.pixels, page.route, PITCH)


def test_patches_of_colour_in_the_scene_beneath_the_walls_are_no_ends():
    page = page_of("gates", 19)
    page.pixels[:] = 190, 225, 250
    places = np.random.default_rng(19).uniform(4, 12, (2, 2)) * PITCH
    for place, colour in zip(places, ((250, 240, 150), (170, 230, 160)), strict=True):
        cv2.ellipse(page.pixels, spot(place), (34, 22), 0, 0, 360, colour, -1)
    assert_solves((page.pixels * (1 - page.walls[..., None])).astype(np.uint8), page.route, PITCH)


def test_ends_that_are_ringed_in_the_ink_of_the_walls_do_not_leave_the_maze_without_a_route():
    page = page_of("inside", 0)
    start, goal = map(spot, page.route[[0, -1]])
    for end in (start, goal):
        cv2.circle(page.pixels, end, 17, (0, 0, 0), 3)
    assert mazelens.solve(page.pixels, start=start, goal=goal).status != "no-route"


@pytest.mark.parametrize("first", [0, -1])
@pytest.mark.parametrize(("seed", "length", "width"), [(0, 26, 22), (1, 90, 60)], ids=["stubby", "large"])
def test_block_arrows_set_the_direction(seed, length, width, first):
    page = page_of("gates", seed)
    outline = np.array([(-1, 0.4), (-0.1, 0.4), (-0.1, 1), (1, 0), (-0.1, -1), (-0.1, -0.4), (-1, -0.4)])
    for end, sense in ((first, -1), (-1 - first, 1)):
        gate, away = outward(page, end)
        axes = np.array([sense * away * length, away[::-1] * width]) / 2
        corners = gate + away * (8 + length / 2) + outline @ axes
        cv2.fillPoly(page.pixels, [corners.astype(np.int32)], (40, 90, 200), cv2.LINE_AA)
    assert near(mazelens.solve(page.pixels).solution.route[0], page.route[first])


@needs_art
@pytest.mark.parametrize("first", [0, -1])
@pytest.mark.parametrize(("seed", "traveller"), [(0, PENGUIN), (1, PENGUIN), (2, PENGUIN), (0, TRUCK)])
def test_the_route_runs_from_the_character_or_vehicle_to_its_prize(seed, traveller, first):
    page = page_of("inside", seed)
    sheet = page.pixels / np.float32(255)
    for end, name in zip((first, -1 - first), (traveller, APPLE), strict=True):
        art.stamp(sheet, art.opened(art.STAMPS / name), page.route[end], 30)
    solution = mazelens.solve(np.uint8(sheet * 255)).solution
    assert solution.status == "solved", solution.doubts
    assert near(solution.route[0], page.route[first])


@pytest.mark.parametrize("seed", [*range(4), 101, 200])
def test_a_black_arrow_does_not_lead_through_the_wall_that_it_touches(seed):
    page = page_of("gates", seed)
    gate, away = outward(page, 0)
    across_the_route(page, (0, 0, 0), 0)
    cv2.line(page.pixels, spot(gate - 18 * away[::-1]), spot(gate + 18 * away[::-1]), (0, 0, 0), 3)
    for index, order in ((0, 1), (-1, -1)):
        gate, away = outward(page, index)
        tail, tip = (gate + 44 * away, gate + 7 * away)[::order]
        cv2.arrowedLine(page.pixels, spot(tail), spot(tip), (0, 0, 0), 6, cv2.LINE_AA, tipLength=0.4)
    assert mazelens.solve(page.pixels).status != "solved"


def test_the_stripes_of_a_drawing_that_fills_its_cell_are_no_walls():
    page = page_of("inside")
    for end, colour in zip(page.route[[0, -1]], np.array([(20, 170, 50), (220, 30, 30)]), strict=True):
        cv2.circle(page.pixels, spot(end), 16, colour.tolist(), -1, cv2.LINE_AA)
        for row in (-14, -7, 0, 7):
            left, right = (spot(np.add(end, (across, row))) for across in (-9, 9))
            cv2.line(page.pixels, left, right, (colour // 3).tolist(), 3)
    assert_solves(page.pixels, page.route, PITCH)
