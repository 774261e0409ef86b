"""Fit the weights that choose a maze's ends, on generated pages alone."""

import math
from itertools import compress

from mazelens.vision.walls.candidates import Request, proposed
from mazelens.vision.walls.end_features import Candidates
from mazelens.vision.walls.evidence import Sign
from mazelens.vision.walls.outlines import outlines
from mazelens.vision.walls.views import close_up, glance

from ..synthetic.answers import shows_its_ends, true_route
from ..synthetic.page_mix import puzzle_page
from ..synthetic.pages import End, Page
from .fitting import Choice, Weights, fit_choices

SEEDS = range(3_000_000, 3_001_500)
# Generated mazes have no route, and are misread, far more often than printed ones.
BROKEN_EVERY, MISREAD_EVERY = 7, 5
WORDS_EVERY = 8  # pages; print is slow to read
EXPECTED = {"words": 2.0, "start and finish": 3.0, "trivial": -3.0, "same role": -1.0}
NEAR = 2.0  # pitches between a sign and the end that it stands for


def fit_ranking() -> Weights:
    choices = (choice_on(puzzle_page(seed)[1], seed) for seed in SEEDS)
    return fit_choices([choice for choice in choices if choice], EXPECTED)


def choice_on(page: Page, seed: int) -> Choice | None:
    """The pairs of ends that the reader could choose on a page after one look, and "none" last."""
    solvable = true_route(page) is not None
    if (not solvable and seed % BROKEN_EVERY) or not (regions := glance(page.pixels).regions()):
        return None
    view = close_up(page.pixels, regions[0], inverted=regions[0].dark_floor > 0.5)
    request = Request(page.pixels, reads_words=seed % WORDS_EVERY == 0)
    found = next((proposed(request, view, outline) for outline in outlines(view)), None)
    if found is None or found[1].risks["inverted"] > 0.5:
        return None
    plan, evidence = found

    def is_at(sign: Sign, end: End) -> bool:
        return math.dist(view.placement.to_picture(sign.place), end.at) < max(NEAR * page.pitch, end.size)

    pairs = Candidates(plan, evidence.signs).pair_features()
    clear = shows_its_ends(page)
    right = [clear and any(all(map(is_at, way, page.ends)) for way in (pair, pair[::-1])) for pair in pairs]
    joined = any(features["joined"] for features in compress(pairs.values(), right))
    if solvable and not joined and seed % MISREAD_EVERY:
        return None
    return Choice([*pairs.values(), {}], [*right, not any(right)])
