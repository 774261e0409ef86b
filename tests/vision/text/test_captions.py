import pytest

from mazelens.solver.symbols.text import parse_grid
from mazelens.vision.text.captions import read_clues

LETTERS, NUMBERS, ARROWS = map(parse_grid, ("a b c", "1 2 3", "red:→ blue:↓"))


@pytest.mark.parametrize(
    ("caption", "diagonal"),
    [
        ("You may move diagonally.", True),
        ("Go sideways, up, down or diag-\nonally.", True),
        ("Step in any of the eight directions.", True),
        ("No U-turns, but diagonal steps are allowed.", True),
        ("Diagonal moves are allowed, U-turns are not.", True),
        ("No U-turns, diagonal moves are fine.", True),
        ("You can move diagonally, but never turn back.", True),
        ("Move across or dlagonaIly.", True),
        ("Move in rows and columns (NOT diagonally).", False),
        ("Don't move diagonally!", False),
        ("No U-turns or diagonal moves.", False),
        ("You cannot go back, jump, or move diagonally.", False),
        ("Diagonal moves are not allowed.", False),
        ("Diagonal moves and U-turns are forbidden.", False),
        ("Keep to the sequence. Move up, down, left or right.", False),
        ("Keep to the sequence. Move up and down, or", None),
        ("Find the shortest way.", None),
        ("Nunca se permite mover en diagonal.", None),
    ],
)
def test_diagonals(caption, diagonal):
    assert read_clues(caption, LETTERS).diagonal is diagonal


@pytest.mark.parametrize(
    ("caption", "u_turn"),
    [
        ("No U-turns.", False),
        ("You may not double back.", False),
        ("U-turns are allowed.", True),
        ("Go on.", None),
    ],
)
def test_u_turns(caption, u_turn):
    assert read_clues(caption, LETTERS).u_turn is u_turn


@pytest.mark.parametrize(
    ("caption", "maze", "order"),
    [
        ("Keep to the order A, C, B, A, C, and so on.", LETTERS, "a c b"),
        ("Follow c -> b -> a.", LETTERS, "c b a"),
        ("Spell the word CAB over and over.", LETTERS, "c a b"),
        ("Keep to a, b, and so on.", LETTERS, ""),
        ("Take the arrows in the order red, red, blue, blue, and so on.", ARROWS, "red red blue blue"),
        ("Take the arrows in the order red, blue, red, and so on.", ARROWS, "red blue"),
        ("Jump 1, 2, 3 or more squares.", NUMBERS, ""),
    ],
)
def test_orders(caption, maze, order):
    assert read_clues(caption, maze).order == tuple(order.split())


def test_jumps_and_their_twists():
    clues = read_clues("Jump as far as the number says. Every second jump is diagonal.", NUMBERS)
    assert (clues.family, clues.alternate, clues.diagonal) == ("jump", True, None)
    assert read_clues("Follow an arrow to one of another color.", ARROWS).colour_change
