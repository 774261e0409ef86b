"""Mazes with several marked gates round a room, of which only one leads there."""

import cv2
import numpy as np
import pytest

import mazelens
from tests.vision.walls.drawings import RED, assert_solves, face, near, spot
from training.synthetic import designs, pages, tilings
from training.synthetic.answers import same_way

PITCH = 34
YELLOW = 240, 200, 30


def round_a_room(seed, tiling, **options):
    """The page, and its gates with a step outwards from each."""
    design = designs.carve(tiling, np.random.default_rng(seed), ends="centre", **options)
    page = pages.plain_page(design, PITCH, margin=3.5)
    porches = design.porches * PITCH + page.route[0] - design.route[0] * PITCH
    return page, [(gate, beyond - gate) for gate, beyond in porches]


def with_arrows(seed, *, inwards):
    page, gates = round_a_room(seed, tilings.rings(5, room=1.6), room=0.1, decoys=2)
    for gate, step in gates:
        tail, head = [gate + 1.7 * step, gate + 0.4 * step][:: 1 if inwards else -1]
        cv2.arrowedLine(page.pixels, spot(tail), spot(head), RED, 5, cv2.LINE_AA, tipLength=0.4)
    face(page.pixels, page.route[-1], YELLOW, 26)
    return page


def with_faces(seed, tiling, radius, **options):
    page, gates = round_a_room(seed, tiling, **options)
    for gate, step in gates:
        face(page.pixels, gate + 1.5 * step, YELLOW, 30)
    face(page.pixels, page.route[-1], RED, radius)
    return page


@pytest.mark.parametrize("inwards", [True, False])
def test_two_arrows_that_both_point_in_or_both_out_are_not_joined_to_each_other(inwards):
    page = with_arrows(9, inwards=inwards)
    solution = mazelens.solve(page.pixels).solution
    assert solution.status == "solved"
    assert same_way(solution.route, page.route, PITCH)
    assert near(solution.route[0], page.route[0 if inwards else -1])


@pytest.mark.parametrize(("seed", "radius"), [(9, 14), (9, 38), (17, 38), (103, 38), (106, 38)])
def test_of_three_characters_the_one_that_reaches_the_prize_in_the_middle_sets_out(seed, radius):
    page = with_faces(seed, tilings.rings(5, room=1.6), radius, room=0.1, decoys=2)
    assert_solves(page.pixels, page.route, PITCH)


def test_the_floors_behind_false_entrances_are_not_parted_into_two_mazes():
    page = with_faces(2, tilings.squares(14, 14), 24, room=1.5, decoys=3)
    assert len(mazelens.solve(page.pixels).to_dict()["mazes"]) == 1
    assert_solves(page.pixels, page.route, PITCH)
