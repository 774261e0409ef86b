"""Roads, and the broad walls that look like them."""

import cv2
import numpy as np
import pytest

import mazelens
from mazelens.solver.geometry import resampled
from tests.vision.walls.drawings import (
    GREEN,
    RED,
    assert_right_or_unsure,
    assert_solves,
    face,
    outward,
    page_of,
    printed,
    spot,
)
from training.synthetic import canvas, designs, reshaping, tilings
from training.synthetic.answers import same_way

SHAPE = 800, 900
BLUE, SAND, LAWN, YELLOW = (80, 130, 190), (240, 220, 160), (120, 190, 80), (240, 200, 30)
VIOLET = 150, 60, 200
WAY = np.array([(150, 150), (750, 150), (750, 650), (150, 650), (150, 290), (600, 290)])
DEAD_END = np.array([(400, 290), (400, 480)])


def sparse_road(colour=BLUE, ground=(255, 255, 255)):
    lines = [canvas.strokes(SHAPE, [line], 50, square=True) for line in (WAY, DEAD_END)]
    return printed((np.maximum(*lines), colour), paper=ground)


def with_faces_at_its_ends(pixels):
    face(pixels, WAY[0] - (40, 0), YELLOW)
    face(pixels, WAY[-1] + (40, 0), RED)
    return pixels


@pytest.mark.parametrize("given", [False, True], ids=["found", "given"])
@pytest.mark.parametrize("colours", [(BLUE, (255, 255, 255)), (SAND, LAWN)], ids=["dark", "light"])
def test_a_sparse_road_is_walked_and_not_the_ground_that_it_shuts_in(colours, given):
    ends = {"start": spot(WAY[0]), "goal": spot(WAY[-1])} if given else {}
    assert_solves(with_faces_at_its_ends(sparse_road(*colours)), WAY, 90, **ends)


def test_a_rough_surface_is_no_end_of_the_road():
    pixels = sparse_road(SAND, LAWN)
    grit = np.random.default_rng(0).integers(0, 2, (SHAPE[0] // 3, SHAPE[1] // 3), np.uint8) * 22
    pixels -= cv2.resize(grit, SHAPE[::-1], interpolation=cv2.INTER_NEAREST)[..., None]
    assert_solves(with_faces_at_its_ends(pixels), WAY, 90)


def test_a_third_drawing_as_large_leaves_the_ends_of_a_road_in_doubt():
    pixels = with_faces_at_its_ends(sparse_road())
    face(pixels, DEAD_END[-1] + (0, 40), GREEN)
    assert mazelens.solve(pixels).status == "unsure"


@pytest.mark.parametrize("radius", [26, 28])
def test_a_drawing_half_as_large_at_a_third_tip_is_scenery(radius):
    pixels = sparse_road(SAND, LAWN)
    face(pixels, WAY[0] - (55, 0), YELLOW, 62)
    face(pixels, WAY[-1] + (55, 0), RED, 62)
    face(pixels, DEAD_END[-1] + (0, 48), VIOLET, radius)
    assert_solves(pixels, WAY, 90)


def test_a_skyline_is_no_drawing_at_the_tip_that_reaches_it():
    road = canvas.strokes(SHAPE, [WAY, DEAD_END, [(530, 150), (530, 70)]], 50, square=True)
    pixels = printed((road, BLUE))
    pixels[:22], pixels[22:44] = (190, 228, 250), (60, 160, 60)
    face(pixels, WAY[0] - (55, 0), YELLOW, 50)
    face(pixels, WAY[-1] + (42, 0), RED, 20)
    assert_right_or_unsure(pixels, WAY, 90)


def test_ground_that_is_drawn_on_all_over_leaves_the_ends_of_a_road_in_doubt():
    squares = np.random.default_rng(0).integers(120, 256, (SHAPE[0] // 10, SHAPE[1] // 10, 3), np.uint8)
    pixels = cv2.resize(squares, SHAPE[::-1], interpolation=cv2.INTER_NEAREST)
    pixels[(sparse_road() == BLUE).all(axis=2)] = 40
    assert mazelens.solve(pixels).status == "unsure"


def broad_walls(seed, cells, ends, share=0.35):
    pitch = 640 / cells
    design = designs.carve(tilings.squares(cells, cells), np.random.default_rng(seed), ends=ends)
    design = design.moved(lambda points: points * pitch + 470)
    pixels = printed((canvas.strokes((940, 940), design.walls, share * pitch), (120, 190, 20)))
    return design, pixels, pitch


@pytest.mark.parametrize("seed", range(6))
def test_the_broad_walls_of_a_small_maze_with_one_gate_are_no_line_to_follow(seed):
    design, pixels, pitch = broad_walls(seed, 5, "centre")
    face(pixels, design.route[-1], RED, 24)
    assert_solves(pixels, design.route, pitch)


@pytest.mark.parametrize("seed", range(6))
def test_a_broad_outer_wall_is_no_road_between_the_drawings_in_its_gates(seed):
    design, pixels, pitch = broad_walls(seed, 6, "gates", 0.45)
    for (gate, _), colour in zip(design.porches, (YELLOW, RED), strict=True):
        face(pixels, gate, colour, 48)
    assert_right_or_unsure(pixels, design.route, pitch)


@pytest.mark.parametrize("seed", range(4))
def test_a_blocked_maze_is_not_solved_along_its_broad_walls(seed):
    design, pixels, pitch = broad_walls(seed, 8, "inside", 0.6)
    middle = len(design.route) // 2
    cv2.circle(pixels, spot(design.route[middle]), round(0.4 * pitch), (120, 190, 20), -1)
    assert mazelens.solve(pixels, start=spot(design.route[0]), goal=spot(design.route[-1])).status != "solved"


@pytest.mark.parametrize("seed", range(4))
def test_the_coloured_edge_of_a_road_is_no_drawn_answer(seed):
    design = designs.carve(tilings.squares(7, 7), np.random.default_rng(seed))
    design = design.moved(lambda points: points * 70 + 400)
    kerb, road = (canvas.strokes((800, 800), design.passages, width) for width in (46, 38))
    pixels = printed((kerb, (90, 200, 130)), (road, (90, 90, 97)), paper=(200, 200, 225))
    for (_, end), colour in zip(design.porches, ((240, 200, 30), RED), strict=True):
        cv2.circle(pixels, spot(end), 24, colour, -1)
    solution = mazelens.solve(pixels).solution
    assert solution.status == "solved", solution.doubts
    assert same_way(solution.route, design.route, 70)


def test_the_ground_within_a_loop_of_road_is_not_crossed_though_a_picture_lies_on_it():
    design = designs.carve(tilings.squares(7, 7), np.random.default_rng(2), ends="inside", loops=0.25)
    design = design.moved(lambda points: points * 100 + 400)
    road = canvas.strokes((800, 800), design.passages, 34)
    pixels = printed((road, (250, 190, 20)))
    for middle in np.array(list(np.ndindex(6, 6)))[::5] * 100 + 150:
        cv2.circle(pixels, spot(middle), 22, RED, -1)
    solution = mazelens.solve(pixels, start=spot(design.route[0]), goal=spot(design.route[-1])).solution
    columns, rows = np.rint(resampled(solution.route, 2)).astype(int).T
    assert cv2.dilate(road, np.ones((7, 7)))[rows, columns].all()


def test_an_answer_that_was_begun_in_a_maze_is_no_road():
    page = page_of("gates", 1)
    half = page.route[: len(page.route) // 2 + 1]
    cv2.polylines(page.pixels, [half[:-1].astype(np.int32)], False, RED, 12)
    for index, colour in ((0, YELLOW), (-1, GREEN)):
        gate, away = outward(page, index)
        face(page.pixels, gate + 44 * away, colour)
    face(page.pixels, half[-1], (40, 90, 200), 12)
    assert_solves(page.pixels, page.route, page.pitch)


def with_three_drawings(seed, tips, colours, sizes):
    design = designs.carve(tilings.squares(6, 6), np.random.default_rng(seed), ends="inside", loops=0)
    design = design.moved(lambda points: points * 120 + 450)
    pixels = printed((canvas.strokes((900, 900), design.passages, 44), (200, 200, 200)))
    places, visits = np.unique(design.passages.reshape(-1, 2).round(), axis=0, return_counts=True)
    for tip, colour, size in zip(places[visits == 1][tips], colours, sizes, strict=True):
        face(pixels, tip, colour, size)
    return pixels


@pytest.mark.parametrize("seed", [0, 1, 4, 6])
def test_a_pale_drawing_at_a_third_tip_is_a_rival_to_two_coloured_ones(seed):
    pixels = with_three_drawings(seed, [0, -1, 3], (YELLOW, VIOLET, (255, 255, 255)), (52, 52, 48))
    assert mazelens.solve(pixels).status == "unsure"


@pytest.mark.parametrize("seed", [0, 4, 6, 105, 107])
def test_drawings_at_two_tips_side_by_side_are_not_one_end(seed):
    pixels = with_three_drawings(seed, [0, 1, -1], (YELLOW, VIOLET, (250, 130, 30)), (36, 36, 36))
    assert mazelens.solve(pixels).status == "unsure"


def point_at(pixels, tip, word):
    """Draw a broad arrow that holds a word, from the left up to a road's tip."""
    half = np.array([(-135, 18), (-62, 18), (-62, 34), (-32, 0)])
    outline = (tip + np.vstack([half, half[::-1] * (1, -1)])).astype(np.int32)
    cv2.fillPoly(pixels, [outline], SAND, cv2.LINE_AA)
    cv2.polylines(pixels, [outline], True, VIOLET, 3, cv2.LINE_AA)
    corner = spot(np.add(tip, (-125, 7)))
    cv2.putText(pixels, word, corner, cv2.FONT_HERSHEY_DUPLEX, 0.7, (0, 0, 0), 1, cv2.LINE_AA)


def badge(pixels, middle, letter):
    cv2.circle(pixels, spot(middle), 24, (215, 215, 215), -1, cv2.LINE_AA)
    cv2.circle(pixels, spot(middle), 24, (0, 0, 0), 2, cv2.LINE_AA)
    corner = spot(np.add(middle, (-11, 11)))
    cv2.putText(pixels, letter, corner, cv2.FONT_HERSHEY_DUPLEX, 1.1, (0, 0, 0), 3, cv2.LINE_AA)


def test_a_lettered_post_at_a_tip_is_no_end_of_a_road_whose_ends_are_named_in_full():
    pixels = sparse_road()
    point_at(pixels, WAY[0], "Start")
    point_at(pixels, DEAD_END[-1], "Finish")
    badge(pixels, WAY[-1] + (55, 0), "F")
    assert_solves(pixels, np.vstack([WAY[:-1], DEAD_END]), 90)


@pytest.mark.parametrize("seed", [0, 3, 7, 18, 19, 27])
def test_words_in_arrows_choose_among_the_tips_of_a_signposted_road(seed):
    rng = np.random.default_rng(seed)
    columns, rows = (150, 430, 620, 800, 980), (110, 250, 540, 690)
    design = designs.carve(tilings.squares(4, 5), rng, ends="inside").moved(
        lambda at: np.stack(
            [np.interp(at[..., 0] + 2, range(5), columns), np.interp(at[..., 1] + 1.5, range(4), rows)], -1
        )
    )
    pixels = printed((canvas.strokes((800, 1080), design.passages, 50, square=True), (185, 205, 230)))
    tips, beyond = reshaping.dead_ends(design), reshaping.dead_ends(design, 62)
    upright = rng.permutation(tips[tips[:, 0] == beyond[:, 0]])
    for letter, place in zip("ABCDHKLMNP", rng.permutation(design.cell_centres), strict=False):
        badge(pixels, place + np.array([55, rng.choice([-55, 55])]), letter)
    for middle in beyond:
        face(pixels, middle, rng.integers(60, 256, 3).tolist(), 32)
    for tip, word in zip(upright, ("Start", "Finish"), strict=False):
        point_at(pixels, tip, word)
    solution = mazelens.solve(pixels).solution
    assert solution.status == "solved", solution.doubts
    assert np.hypot(*(solution.route[[0, -1]] - upright[:2]).T).max() < 75


@pytest.mark.parametrize("seed", [0, 3, 4])
def test_a_drawing_between_two_tips_does_not_join_them(seed):
    rng = np.random.default_rng(seed)
    way = np.array([(100, 110), (800, 110), (800, 700), (100, 700), (100, 420), (330, 420)])
    spurs = [(800, 420), (330 + rng.integers(85, 110), 420)], [(450, 110), (450, 260), (200, 260)]
    road = canvas.strokes(SHAPE, [way, *spurs], 50, square=True)
    pixels = printed((road, (BLUE, (185, 205, 230))[seed % 3]))
    face(pixels, (way[-1] + spurs[0][-1]) / 2, rng.integers(60, 256, 3).tolist(), 34)
    assert_solves(pixels, way[:5], 90, start=spot(way[0]), goal=spot(way[4]))
