"""Roads through an illustration, where other drawings than the ends stand at the tips."""

import cv2
import numpy as np
import pytest

import mazelens
from tests.clip_art import needs_art
from tests.vision.walls.drawings import assert_right_or_unsure, assert_solves, carved, spot
from training.synthetic import art, canvas, designs, reshaping, surfaces, tilings

pytestmark = needs_art

SHAPE, MIDDLE, PITCH, END_SIZE = (760, 760), 380, 76, 110
LAWN, SAND = np.array([(150, 205, 90), (240, 220, 160)], np.float32) / 255
ANIMALS, HOMES, PLANTS = "🐇🐕🐢🐌🐖🐓🐝🐞", "🏠🏰🍰🍎", "🌲🌳🌴🌷🌼"


def stamp(sheet, emoji, at, size=END_SIZE):
    art.stamp(sheet, art.emoji("NotoColorEmoji", ord(emoji)), at, size)


def meadow(seed, homes=1, porches=True, cast=None):
    """An animal's way home, and the picture. Further homes stand at dead ends, and plants at the rest.

    A `cast` is the animal, its goal, and what stands in place of further homes.
    """
    rng = np.random.default_rng(seed)
    design = designs.carve(tilings.squares(6, 6), rng).moved(lambda points: points * PITCH + MIDDLE)
    sheet, ends = surfaces.flat(SHAPE, LAWN), design.porches[:, 1]
    ways = [*design.passages, *(design.porches if porches else design.porches[:, [0, 0]])]
    ends = ends if porches else design.porches.mean(axis=1)
    tips = [at for at in reshaping.dead_ends(design, 55) if np.abs(at - MIDDLE).max() > 3 * PITCH]
    verge = [at for at in rng.uniform(30, 730, (60, 2)) if np.abs(at - MIDDLE).max() > 4 * PITCH]
    places = [at for at in tips + verge if np.hypot(*(ends - at).T).min() > END_SIZE]
    for at in places[homes - 1 :]:
        stamp(sheet, rng.choice(list(PLANTS)), at, 0.8 * END_SIZE)
    canvas.paint(sheet, canvas.strokes(SHAPE, ways, 36), SAND)
    home = rng.choice(list(HOMES))
    animal, goal, other = cast or (rng.choice(list(ANIMALS)), home, home)
    stamp(sheet, goal, ends[1])
    for at in places[: homes - 1]:
        stamp(sheet, other, at)
    stamp(sheet, animal, ends[0])
    return design.route, canvas.as_bytes(sheet)


@pytest.mark.parametrize("seed", [0, 4, 7, 13, 84, 104])
def test_an_animal_and_its_home_are_the_ends_and_the_plants_are_not(seed):
    route, pixels = meadow(seed)
    assert_solves(pixels, route, PITCH)


@pytest.mark.parametrize("seed", [2, 9, 11, 12, 14, 18, 19, 21, 28, 31])
def test_two_like_homes_leave_the_goal_in_doubt(seed):
    assert mazelens.solve(meadow(seed, homes=2)[1]).status == "unsure"


@pytest.mark.parametrize("seed", [10, 57])
def test_a_second_home_that_no_road_leads_to_is_no_rival(seed):
    route, pixels = meadow(seed, homes=2)
    assert_solves(pixels, route, PITCH)


def test_a_house_and_a_castle_leave_the_goal_in_doubt():
    assert mazelens.solve(meadow(8, homes=2, cast="🐇🏠🏰")[1]).status == "unsure"


@pytest.mark.parametrize("seed", [1, 6, 12])
def test_an_animal_is_led_to_its_twin(seed):
    route, pixels = meadow(seed, cast="🐇🐇🐇")
    assert_solves(pixels, route, PITCH)


@pytest.mark.parametrize("seed", [24, 42, 84])
def test_a_plant_at_a_tip_is_not_sure_in_place_of_an_end_beside_the_road(seed):
    route, pixels = meadow(seed, porches=False)
    assert_right_or_unsure(pixels, route, PITCH)


@pytest.mark.parametrize("seed", [1, 4, 17, 20, 31])
def test_no_plant_takes_the_place_of_a_home_whose_road_is_broken(seed):
    route, pixels = meadow(seed)
    cv2.circle(pixels, spot(route[-3]), 26, canvas.as_bytes(LAWN).tolist(), -1)
    assert mazelens.solve(pixels).status != "solved"


@pytest.mark.parametrize("seed", [0, 4, 11])
def test_a_bee_is_not_led_to_a_ladybird_in_place_of_its_flower(seed):
    route, pixels = meadow(seed, homes=2, cast="🐝🌼🐞")
    assert_right_or_unsure(pixels, route, PITCH)


def test_the_route_sets_out_from_the_animal_and_not_from_its_prize():
    route, pixels = meadow(69, porches=False)
    assert np.hypot(*(mazelens.solve(pixels).solution.route[0] - route[0])) < PITCH


def test_a_broad_road_on_a_colouring_page_is_solved_among_its_plants():
    rng, design = np.random.default_rng(9), carved(9, 4, 115, MIDDLE)
    sheet, ends = surfaces.flat(SHAPE, (1, 1, 1)), design.porches[:, 1]

    def sketch(choices, at, size):
        picture = art.emoji("NotoColorEmoji", ord(rng.choice(list(choices))))
        art.stamp(sheet, art.outlined(picture, size, 1.2), at, size)

    for at in rng.uniform(30, 730, (50, 2)):
        if np.abs(at - MIDDLE).max() > 235 and np.hypot(*(ends - at).T).min() > 130:
            sketch(PLANTS, at, 80)
    for width, colour in ((66, (0, 0, 0)), (61, (1, 1, 1))):
        canvas.paint(sheet, canvas.strokes(SHAPE, [*design.passages, *design.porches], width), colour)
    for (gate, tip), choices in zip(design.porches, (ANIMALS, HOMES), strict=True):
        sketch(choices, tip + 70 * (tip - gate) / np.hypot(*(tip - gate)), END_SIZE)
    assert_solves(canvas.as_bytes(sheet), design.route, 115)
