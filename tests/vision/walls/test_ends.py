"""Which places are taken for the ends, which is the start, and what happens when that is unclear."""

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import mazelens
from mazelens.vision.text import ocr
from tests.helpers import SAMPLES
from tests.vision.walls.drawings import (
    GREEN,
    PITCH,
    RED,
    across_the_route,
    assert_solves,
    carved,
    near,
    outward,
    page_of,
    printed,
    spot,
    with_third_gap,
)
from training.synthetic import canvas, designs, pages, reshaping, tilings
from training.synthetic.answers import same_way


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


def lettered(page, first, words):
    image = Image.fromarray(page.pixels)
    for index, word in zip((first, -1 - first), words, strict=True):
        gate, away = outward(page, index)
        ImageDraw.Draw(image).text(
            spot(gate + away * (52, 24)), word, "black", ImageFont.load_default(24), "mm"
        )
    return image


@pytest.mark.parametrize("words", [("START", "FINISH"), ("Entrada", "Salida")])
@pytest.mark.parametrize("first", [0, -1])
def test_words_set_the_direction(first, words):
    page = page_of("gates")
    solution = mazelens.solve(lettered(page, first, words)).solution
    assert solution.status == "solved" and near(solution.route[0], page.route[first])


def test_words_choose_among_three_gaps_and_the_third_is_reported():
    page = page_of("gates")
    third = with_third_gap(page)
    solution = mazelens.solve(lettered(page, 0, ("START", "FINISH"))).solution
    assert solution.status == "solved" and same_way(solution.route, page.route, PITCH)
    (other,) = solution.to_dict()["other_ends"]
    assert near(other["at"], third) and other["reachable"]


def test_a_text_reader_that_fails_is_named(monkeypatch):
    def broken(*_):
        raise ocr.TextReaderError("The text reader failed.")

    monkeypatch.setattr(ocr, "_run", broken)
    solution = mazelens.solve(lettered(page_of("gates"), 0, ("START", "FINISH"))).solution
    assert solution.status == "unsure" and "words-unread" in {doubt.kind.key for doubt in solution.doubts}


def test_of_several_entrances_the_one_that_works_is_drawn():
    design = designs.carve(tilings.squares(12, 12), np.random.default_rng(1), decoys=2)
    page = pages.plain_page(design, PITCH, margin=3.5)
    for number, (gate, beyond) in enumerate(design.porches * PITCH + page.route[0] - design.route[0] * PITCH):
        tail, head = (gate + (beyond - gate) * share for share in (1.3, 0.2)[:: -1 if number == 1 else 1])
        cv2.arrowedLine(page.pixels, spot(tail), spot(head), RED, 4, cv2.LINE_AA, 0, 0.4)
    solution = mazelens.solve(page.pixels).solution
    assert same_way(solution.route, page.route, PITCH) and near(solution.route[0], page.route[0])
    assert [other.reachable for other in solution.maze.other_ends] == [False] * design.decoys


def test_one_wide_gap_is_one_gate():
    page = page_of("centre", room=1.5)
    gate, away = outward(page, 0)
    cv2.line(
        page.pixels,
        spot(gate),
        spot(gate + away[::-1] * PITCH * np.sign((8 * PITCH - gate) @ away[::-1])),
        (255,) * 3,
        24,
    )
    solution = mazelens.solve(page.pixels).solution
    assert near(solution.route[-1], page.route[-1]) and solution.maze.other_ends == ()


@pytest.mark.parametrize("seed", [0, 1, 2, 108])
def test_a_gate_that_is_walled_off_is_never_solved(seed):
    page = page_of("gates", seed)
    cell = page.route[1]
    for side in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        middle, along = cell + np.multiply(side, PITCH / 2), np.multiply(side[::-1], PITCH / 2)
        if not np.allclose(middle, page.route[0]):
            cv2.line(page.pixels, spot(middle - along), spot(middle + along), (0, 0, 0), 2)
    assert mazelens.solve(page.pixels).status in ("no-route", "unsure")


@pytest.mark.parametrize(
    ("radius", "colours"), [(4, (GREEN, RED)), (17, ((0, 0, 0),) * 2)], ids=["tiny", "touching"]
)
@pytest.mark.parametrize("seed", range(3))
def test_dots_of_any_size_are_ends_and_open_no_wall(seed, radius, colours):
    page = page_of("inside", seed)
    for end, colour in zip(page.route[[0, -1]], colours, strict=True):
        cv2.circle(page.pixels, spot(end), radius, colour, -1, cv2.LINE_AA)
    solution = mazelens.solve(page.pixels).solution
    if solution.status == "unsure":  # a dot in the walls' own ink may hide one
        assert radius > PITCH / 3 and any(near(solution.doubts[0].at, end) for end in page.route[[0, -1]])
    else:
        assert same_way(solution.route, page.route, PITCH)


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


def test_two_gates_on_the_same_side():
    corners = np.array([[-3.0, -5], [3, -5]])
    page = page_of("gates", near=corners)
    solution = mazelens.solve(page.pixels).solution
    assert solution.status == "solved" and same_way(solution.route, page.route, PITCH)


def test_a_closed_maze_with_no_marks_asks_for_its_ends():
    page = page_of("inside")
    guess = mazelens.solve(page.pixels).solution
    assert guess.status == "unsure" and guess.doubts[0].about_ends
    given = mazelens.solve(page.pixels, start=spot(page.route[0]), goal=spot(page.route[-1])).solution
    assert given.status == "solved" and same_way(given.route, page.route, PITCH)


def test_three_like_gaps_are_a_tie_that_is_ringed():
    page = page_of("gates")
    third = with_third_gap(page)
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


@pytest.mark.parametrize("seed", [0, 2])
@pytest.mark.parametrize(("share", "gate"), [(0.35, 0), (0.65, -1)])
def test_a_start_inside_takes_the_nearer_of_two_ways_out(seed, share, gate):
    page = page_of("gates", seed)
    cell = page.route[int(share * len(page.route)) | 1]
    solution = mazelens.solve(page.pixels, start=spot(cell)).solution
    assert solution.status == "solved" and near(solution.route[-1], page.route[gate])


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


def test_a_great_room_is_floor_and_the_goal():
    design = designs.carve(tilings.squares(44, 44), np.random.default_rng(2), ends="centre", room=6.5)
    solution = mazelens.solve(pages.plain_page(design, 14, wall=2).pixels).solution
    assert solution.status == "solved", solution.doubts
    assert np.hypot(*(solution.route[-1] - 24 * 14)) < 4 * 14


def test_the_gates_of_a_maze_that_is_cropped_to_its_outer_wall():
    page = page_of("gates")
    margin = round(3.5 * PITCH) - 1
    solution = mazelens.solve(cv2.blur(page.pixels, (2, 2))[margin:-margin, margin:-margin]).solution
    assert solution.status == "solved", solution.doubts
    assert same_way(solution.route + margin, page.route, PITCH)


def test_a_frame_keeps_the_walker_in_where_the_outer_wall_has_gaps():
    rng = np.random.default_rng(5)
    corners = np.array([[-5.0, -7], [5, 7]])
    design = reshaping.framed(designs.carve(tilings.squares(12, 9), rng, ends="inside", near=corners), rng)
    page = pages.plain_page(design, PITCH, wall=5)
    for end, colour in zip(page.route[[0, -1]], (GREEN, RED), strict=True):
        cv2.circle(page.pixels, spot(end), 14, colour, -1)
    solution = mazelens.solve(page.pixels).solution
    assert solution.status == "solved", solution.doubts
    assert near(solution.route[0], page.route[0]) and near(solution.route[-1], page.route[-1])


def test_a_lone_gate_leads_to_the_one_room_though_it_is_long_and_narrow():
    solution = mazelens.solve(SAMPLES / "hampton-court.png").solution
    assert solution.status == "solved" and near(solution.route[-1], (620, 268))


def test_two_marks_in_sight_of_each_other_are_no_puzzle():
    page = page_of("centre", room=2.6)
    for step, colour in ((-2, GREEN), (2, RED)):
        cv2.circle(page.pixels, spot(page.route[-1] + (step * PITCH, 0)), 11, colour, -1)
    assert mazelens.solve(page.pixels).solution.status == "unsure"


@pytest.mark.parametrize("seed", [1, 4, 7, 12])
def test_a_marked_gate_that_leads_nowhere_never_gives_way_to_a_bare_gap_in_silence(seed):
    design = designs.carve(tilings.squares(12, 12), np.random.default_rng(seed), decoys=1)
    page = pages.plain_page(design, PITCH, margin=3.5)
    gates = design.porches[:, 0] * PITCH + page.route[0] - design.route[0] * PITCH
    for gate, colour in zip(gates[1:], (RED, GREEN), strict=True):
        cv2.circle(page.pixels, spot(gate), 11, colour, -1)
    assert mazelens.solve(page.pixels).solution.status != "solved"


@pytest.mark.parametrize("seed", [0, 4, 6])
def test_a_niche_beside_a_marked_gate_is_not_taken_for_it(seed):
    design = designs.carve(tilings.squares(20, 20), np.random.default_rng(seed))
    page = pages.plain_page(design, 16, wall=6, margin=4)
    gate, away = outward(page, 0)
    along = away[::-1] * np.sign((14 * 16 - gate) @ away[::-1])
    niche = gate + 16 * along
    cv2.rectangle(page.pixels, spot(niche - 16 * away - 8 * along), spot(niche + 8 * along), (0, 0, 0), 5)
    hollow = niche - 12 * away - 4 * along, niche + 5 * away + 4 * along
    cv2.rectangle(page.pixels, *map(spot, hollow), (255, 255, 255), -1)
    cv2.arrowedLine(page.pixels, spot(gate + 40 * away), spot(gate + 2 * away), GREEN, 6, tipLength=0.4)
    assert_solves(page.pixels, page.route, 16)


def test_a_start_button_names_no_end():
    page = page_of("inside")
    first, last = sorted(page.route[[0, -1]].tolist(), key=lambda end: end[1])
    for end, colour in ((first, GREEN), (last, RED)):
        cv2.circle(page.pixels, spot(end), 11, colour, -1)
    image = Image.fromarray(page.pixels)
    for word, x in (("Start", last[0]), ("Reset", (last[0] + 250) % 500)):
        ImageDraw.Draw(image).text((x, 13.2 * PITCH), word, "black", ImageFont.load_default(24), "mm")
    assert near(mazelens.solve(image).solution.route[0], first)


def test_of_several_marked_gates_on_one_side_and_one_on_the_other_the_several_are_entrances():
    near_gates = np.array([[0, 6.0], [0, -6]])
    design = designs.carve(tilings.squares(9, 13), np.random.default_rng(3), near=near_gates, decoys=2)
    page = pages.plain_page(design, PITCH, margin=3.5)
    for beyond in design.porches[:, 1] * PITCH + page.route[0] - design.route[0] * PITCH:
        cv2.circle(page.pixels, spot(beyond), 11, RED, -1)
    assert near(mazelens.solve(page.pixels).solution.route[0], page.route[0])


@pytest.mark.parametrize("seed", [2, 17])
def test_an_arrow_that_plugs_the_gate_of_a_tiny_maze_is_no_wall(seed):
    rng, design = np.random.default_rng(seed), carved(seed, 16, 10, 130)
    ink = 20, 20, 20
    pixels = printed((canvas.strokes((260, 260), design.walls, 3, square=True), ink))
    for (gate, beyond), sense in zip(design.porches, (-1, 1), strict=True):
        heading, depth = sense * (beyond - gate) / np.hypot(*(beyond - gate)), rng.uniform(0, 5)
        tip, across = gate + heading * (20 if sense > 0 else depth), heading[::-1] * (8, -8)
        head = [tip, tip - 10 * heading + across, tip - 10 * heading - across]
        cv2.fillPoly(pixels, [np.rint(head).astype(np.int32)], ink, cv2.LINE_AA)
        cv2.line(pixels, spot(tip - 8 * heading), spot(tip - 22 * heading), ink, 6)
    assert_solves(cv2.GaussianBlur(pixels, (0, 0), 0.9), design.route, 10)
