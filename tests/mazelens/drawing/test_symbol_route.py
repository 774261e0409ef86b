from itertools import combinations, pairwise

import numpy as np
import pytest

from mazelens.drawing.raster import render
from mazelens.drawing.shapes import Area, Drawing, Text
from mazelens.drawing.symbol_grid import clean_grid
from mazelens.drawing.symbol_route import route_shapes, with_key
from mazelens.solver.symbols.answer import decide
from mazelens.solver.symbols.puzzle import SymbolPuzzle
from mazelens.solver.symbols.rules import parse_rules
from mazelens.solver.symbols.text import parse_grid
from tests.helpers import SAMPLES

SAMPLE = (SAMPLES / "wildcard-letters.txt").read_text()


def drawn(text, rules):
    maze = parse_grid(text)
    answer, (drawing, placement) = decide(SymbolPuzzle(maze), parse_rules(rules)), clean_grid(maze)
    return answer, drawing, placement, route_shapes(answer, placement)


@pytest.mark.parametrize(
    ("text", "rules"), [(SAMPLE, "sequence"), ("4 @ 1 9 2", "jump"), ("2\n1", "jump,exit")]
)
def test_each_move_has_its_own_number_and_an_arrowhead_at_its_landing(text, rules):
    answer, _, placement, shapes = drawn(text, rules)
    numbers = [shape for shape in shapes if isinstance(shape, Text) and shape.text.isdigit()]
    assert [int(number.text) for number in numbers] == list(range(1, answer.moves + 1))
    gaps = [np.hypot(*np.subtract(one.centre, other.centre)) for one, other in combinations(numbers, 2)]
    assert all(gap > 0.18 * placement.pitch for gap in gaps)
    tips = [shape.outlines[0][0] for shape in shapes if isinstance(shape, Area)]
    for tip, (here, there) in zip(tips, pairwise(placement.to_picture(answer.cells)), strict=True):
        assert np.hypot(*(tip - there)) < np.hypot(*(tip - here))


def test_the_symbols_stay_legible():
    _, drawing, placement, shapes = drawn(SAMPLE, "sequence")
    overlay = render(Drawing(drawing.width, drawing.height, shapes))
    reach = round(0.17 * placement.pitch)
    for x, y in placement.centres.reshape(-1, 2).astype(int):
        assert overlay[y - reach : y + reach, x - reach : x + reach].min() > 180


def test_an_asterisk_shows_what_it_stood_for_on_each_visit():
    *_, shapes = drawn("* b\na .\n@ .", "sequence,u-turn,order=a-b-c")
    assert "a,c" in [shape.text for shape in shapes if isinstance(shape, Text)]


def test_the_key_follows_the_order():
    key = {name: np.zeros((8, 8, 3), np.uint8) for name in ("p1", "p2", "p3")}
    drawing = with_key(Drawing(600, 400, []), key, ("p1", "p3", "p2"))
    assert [shape.text for shape in drawing.shapes if isinstance(shape, Text)] == ["p1", "p3", "p2"]
    assert drawing.height > 400
