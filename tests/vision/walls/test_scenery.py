"""Roads through an illustration, where a plant as large as either end stands at many a dead end."""

import numpy as np
import pytest

import mazelens
from mazelens.solver.geometry import length_of
from tests.clip_art import needs_art
from tests.vision.walls.drawings import assert_solves
from training.synthetic import art, canvas, designs, reshaping, surfaces, tilings

pytestmark = needs_art

SHAPE, PITCH, SIZE = (760, 760), 76, 110
LAWN, SAND = np.array([(150, 205, 90), (240, 220, 160)], np.float32) / 255
PLANTS = "trees/holm_oak", "trees/birch", "flowers/daffodil", "flowers/flower3", "flowers/marigold"


def stamp(sheet, name, at, size=SIZE):
    art.stamp(sheet, art.opened(art.STAMPS / f"{name}.png"), at, size)


def meadow(seed, homes=1):
    """A lion's way home, and the picture. Further homes stand at dead ends."""
    rng = np.random.default_rng(seed)
    design = designs.carve(tilings.squares(6, 6), rng).moved(lambda points: points * PITCH + 380)
    sheet, road = surfaces.flat(SHAPE, LAWN), canvas.strokes(SHAPE, design.passages, 36)
    ends = [gate + 0.6 * (beyond - gate) for gate, beyond in design.porches]
    tips = [at for at in reshaping.dead_ends(design, 62) if np.abs(at - 380).max() > 3 * PITCH]
    tips = [at for at in tips if all(length_of(np.array([at, end])) > SIZE for end in ends)]
    for at in tips[homes - 1 :]:
        stamp(sheet, f"plants/{rng.choice(PLANTS)}", at)
    canvas.paint(sheet, road, SAND)
    for at in [ends[1], *tips[: homes - 1]]:
        stamp(sheet, "town/houses/cartoon/pinkhome", at)
    stamp(sheet, "animals/mammals/cats/cartoon/lion", ends[0])
    return design.route, canvas.as_bytes(sheet)


@pytest.mark.parametrize("seed", range(12))
def test_an_animal_and_its_home_are_the_ends_and_the_plants_are_not(seed):
    route, pixels = meadow(seed)
    assert_solves(pixels, route, PITCH)


@pytest.mark.parametrize("seed", range(12))
def test_two_like_homes_leave_the_goal_in_doubt(seed):
    assert mazelens.solve(meadow(seed, homes=2)[1]).status == "unsure"
