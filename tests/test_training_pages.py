from dataclasses import replace

import numpy as np
import pytest

from mazelens.solver.geometry import length_of
from tests.clip_art import needs_art
from training.synthetic import designs, tilings
from training.synthetic.answers import is_right, shows_its_ends, true_route
from training.synthetic.page_mix import any_page, puzzle_page
from training.synthetic.pages import End, plain_page
from training.synthetic.story_pages import story_page
from training.walls.fitting import Choice, Trial, fit_choices, fit_confidence


@needs_art
@pytest.mark.parametrize("seed", range(12))
def test_a_seed_always_gives_the_same_page_and_its_walls_lie_inside(seed):
    page, again = (any_page(320, np.random.default_rng(seed)) for _ in range(2))
    assert page.pixels.shape == (*page.floor.shape, 3)
    assert np.array_equal(page.pixels, again.pixels) and np.array_equal(page.walls, again.walls)
    assert not ((page.walls > 0.9) & (page.inside < 0.5)).any()


@needs_art
@pytest.mark.parametrize("seed", range(6))
def test_a_seed_always_gives_the_same_story_with_a_start_and_a_goal(seed):
    page, again = (story_page(288, np.random.default_rng(seed)) for _ in range(2))
    assert np.array_equal(page.pixels, again.pixels)
    assert {end.role for end in page.ends} in ({"start", "goal"}, {"either"})


@needs_art
def test_the_benchmark_tells_the_true_route_from_a_straight_line():
    pages = [page for _, page in map(puzzle_page, range(12)) if shows_its_ends(page)]
    routes = [(page, route) for page in pages if (route := true_route(page)) is not None]
    routes = [(page, route) for page, route in routes if length_of(route) > 1.5 * length_of(route[[0, -1]])]
    assert len(routes) > 4
    assert all(is_right(route, page) and not is_right(route[[0, -1]], page) for page, route in routes)


@pytest.mark.parametrize("seed", range(4))
def test_decoy_entrances_and_blocked_mazes_lead_nowhere(seed):
    def joined(design, porch):
        page = plain_page(design)
        shift = page.route[0] - design.route[0] * page.pitch
        ends = End(design.porches[porch, 0] * page.pitch + shift), End(page.route[-1])
        return true_route(replace(page, ends=ends)) is not None

    design = designs.carve(tilings.squares(12, 12), np.random.default_rng(seed), decoys=2)
    assert design.decoys and [joined(design, porch) for porch in (0, 2)] == [True, False]
    assert not joined(designs.carve(tilings.squares(9, 9), np.random.default_rng(seed), blocked=True), 0)


def test_fitting_finds_the_feature_and_the_risk_that_matter():
    rng = np.random.default_rng(0)
    options = [[{"sign": rng.random(), "noise": rng.random()} for _ in range(2)] for _ in range(200)]
    weights = fit_choices(
        [
            Choice(pair, [pair[0]["sign"] > pair[1]["sign"], pair[0]["sign"] <= pair[1]["sign"]])
            for pair in options
        ]
    )
    assert weights["sign"] > 5 * abs(weights["noise"])
    trials = [Trial({"wall": wall, "gap": gap}, 1, wall < 3) for wall, gap in rng.uniform(0, 6, (300, 2))]
    weights = fit_confidence(trials)
    assert weights["wall"] > 5 * weights["gap"]
