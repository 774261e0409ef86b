from dataclasses import replace
from xml.etree import ElementTree

import cv2
import numpy as np
import pytest

import mazelens
from mazelens import Cell, Doubt, DoubtKind, Point
from mazelens.drawing.raster import render
from mazelens.drawing.shapes import ADDED_WALL, DOUBT, GOAL, INK, ROUTE, START, Drawing, Text
from mazelens.drawing.svg import to_svg
from mazelens.solver.walls.plan import FloorPlan, PlanPixel, WallMaze
from mazelens.vision.readings import PlanPlacement
from tests.helpers import (
    WALLS,
    bridged_plan,
    random_cell,
    random_lattice,
    round_design,
    square_maze,
    true_page,
)


def shows(pixels, colour):
    return np.abs(pixels - np.array(colour)).max(axis=-1) < 30


def at(pixels, point):
    return pixels[round(point[1]), round(point[0])]


def test_the_route_and_its_ends_are_drawn_and_leave_the_walls_showing():
    page = true_page(round_design(1), 30)
    answer = page.solve()
    overlay, route = answer.render(), answer.solution.route
    assert tuple(at(overlay, route[len(route) // 2])) == ROUTE
    for end, colour in ((route[0], START), (route[-1], GOAL)):
        assert np.allclose(np.argwhere(shows(overlay, colour)).mean(axis=0)[::-1], end, atol=1)
        assert tuple(at(overlay, end)) == tuple(at(page.picture, end)), (
            "what marks an end should stay in view"
        )
    assert not shows(overlay, ROUTE)[page.maze.plan.walls].any()


def test_with_no_route_what_the_start_can_reach_is_shaded():
    page = mazelens.read(WALLS.replace("+---+---+   +", "+---+---+---+").encode())
    overlay = page.solve().render()
    reached, unreached = (tuple(at(overlay, page.maze.centre(Cell.named(name)))) for name in ("C1", "C3"))
    assert reached[1] > reached[0]
    assert unreached == (255, 255, 255)


def test_a_doubt_is_ringed_on_the_picture_and_on_the_clean_drawing():
    page = true_page(square_maze(1)[0], 30)
    page = page.with_mazes(replace(page.maze, flagged=(Doubt(DoubtKind.POSSIBLE_WALL, Point(150, 150), 25),)))
    for drawn in (page, page.redrawn()):
        doubt = drawn.maze.doubts[0]
        orange = np.argwhere(shows(drawn.solve().render(), DOUBT))[:, ::-1]
        assert np.allclose(
            orange[np.hypot(*(orange - doubt.at).T) < 1.5 * doubt.radius].mean(axis=0), doubt.at, atol=1
        )


def test_an_unsure_answer_looks_unsure_without_a_ring():
    page = true_page(square_maze(1)[0], 30)
    sure = page.solve().render()
    unsure = page.with_mazes(replace(page.maze, flagged=(Doubt(DoubtKind.HARD_TO_READ),))).solve().render()
    assert shows(unsure, DOUBT).any() and shows(unsure, ROUTE).sum() < 0.9 * shows(sure, ROUTE).sum()


def test_among_red_walls_the_route_is_not_red():
    page = true_page(square_maze(1)[0], 30)
    answer = replace(page, picture=np.maximum(page.picture, np.array(ROUTE, np.uint8))).solve()
    red, _, blue = at(answer.render(), answer.solution.route[len(answer.solution.route) // 2])
    assert blue > 200 > red


def test_the_route_is_not_fat_in_wide_corridors():
    answer = true_page(square_maze(1, 3, 3)[0], 200).solve()
    assert shows(answer.render(), ROUTE).sum() / answer.solution.length < 10


def test_added_walls_are_dashed():
    answer = mazelens.solve(WALLS.encode(), method="explore")
    along = np.linspace(*answer.solution.added_walls[0], 80)
    overlay = answer.render()
    assert np.count_nonzero(np.diff([shows(at(overlay, point), ADDED_WALL) for point in along])) == 6


def test_the_route_passes_beneath_a_bridge():
    plan = bridged_plan()
    maze = mazelens.PlanMaze(
        model=WallMaze(plan, PlanPixel(25, 5), PlanPixel(25, 64)), placement=PlanPlacement(Point(0, 0), 3)
    )
    overlay = (
        mazelens.Page(mazes=(maze,), width=210, height=150, picture=np.full((150, 210, 3), 255, np.uint8))
        .solve()
        .render()
    )
    assert shows(overlay, ROUTE)[72:78, [60, 105, 150]].any(axis=0).tolist() == [True, False, True]


@pytest.mark.parametrize("design", [square_maze(1)[0], round_design(1)], ids=["square", "round"])
def test_a_clean_drawing_has_the_same_maze_on_it(design):
    page = true_page(design)
    clean = page.redrawn()
    ink = shows(mazelens.open_picture(page.to_bytes("png")).pixels, INK)
    route = clean.solve().solution.route
    assert 0.03 < ink.mean() < 0.3
    assert not any(at(ink, point) for point in np.linspace(route[:-1], route[1:], 20).reshape(-1, 2))
    assert ElementTree.fromstring(page.to_bytes("svg")).find("{*}image") is None


def clean_drawing_of(walls, corridor):
    """The drawing's tones, and a way to look them up by the plan's own pixels."""
    floor = np.argwhere(~walls)
    model = WallMaze(
        FloorPlan(~walls, np.ones_like(walls), corridor), PlanPixel(*floor[0]), PlanPixel(*floor[-1])
    )
    maze = mazelens.PlanMaze(model=model, placement=PlanPlacement(Point(0, 0), 1))
    clean = mazelens.Page(mazes=(maze,), width=walls.shape[1], height=len(walls)).redrawn()
    tones = render(clean.drawing())[..., 1]
    return tones, lambda places: np.array([at(tones, xy) for xy in clean.maze.placement.to_picture(places)])


def test_a_narrow_path_through_broad_ground_is_not_drawn_as_a_negative():
    radii = np.hypot(*(np.indices((200, 200)) - 100))
    tones, tones_at = clean_drawing_of((radii % 24 > 6) | (radii > 90), 6)
    assert (tones < 100).mean() < 0.1 and tones_at([(100, 127)]) > 250 > tones_at([(100, 139)])


def test_a_labyrinth_of_one_line_is_drawn_as_that_line_in_ink():
    turns = np.linspace(2 * np.pi, 9 * np.pi, 400)
    spiral = 110 + 3.4 * turns[:, None] * np.column_stack([np.sin(turns), np.cos(turns)])
    path = cv2.polylines(np.zeros((220, 220), np.uint8), [spiral.round().astype(np.int32)], False, 1, 4)
    tones, tones_at = clean_drawing_of(path == 0, 5)
    assert tones_at(spiral[5:-5, ::-1]).max() < 100 and (tones > 250).mean() > 0.8


def test_a_wall_of_beads_is_drawn_evenly_and_a_thin_one_is_kept():
    walls = np.zeros((240, 240), np.uint8)
    turns = np.linspace(0, 2 * np.pi, 50)
    ring = np.column_stack([np.sin(turns), np.cos(turns)])
    for centre in (120 + 100 * ring).round().astype(int).tolist():
        cv2.circle(walls, centre, 7, 1, -1)
    cv2.circle(walls, (120, 120), 60, 1, 2)
    _, tones_at = clean_drawing_of(walls.view(bool), 25)
    assert tones_at(120 + 100 * ring).max() < 100 and tones_at(120 + 60 * ring).max() < 100
    assert tones_at(120 + 106.5 * ring).min() > 200


def test_any_lattice_can_be_drawn_checked_and_written():
    rng = np.random.default_rng(3)
    for _ in range(25):
        lattice = random_lattice(rng, 4)
        goal = random_cell(rng, lattice) if rng.random() < 0.5 else None
        maze = mazelens.LatticeMaze.unplaced(lattice, random_cell(rng, lattice), goal)
        answer = mazelens.read(maze.to_text().encode()).solve("explore")
        assert all(answer.to_bytes(extension) for extension in ("png", "svg", "xlsx"))
        assert maze.check().solvable == (answer.status == "solved")


def test_text_stays_text_in_svg():
    svg = ElementTree.fromstring(to_svg(Drawing(9, 9, [Text((4, 4), "<script>&\x00", 5, INK)])))
    assert svg.find("{*}text").text == "<script>&"
