from pathlib import Path

import numpy as np
import pytest

from mazelens.solver.places import Cell
from mazelens.solver.symbols.answer import decide
from mazelens.solver.symbols.grid import Tile
from mazelens.solver.symbols.inference import Clues, attempt
from mazelens.solver.symbols.puzzle import SymbolPuzzle
from mazelens.solver.symbols.rules import Family, parse_rules
from mazelens.solver.symbols.text import parse_grid
from training.synthetic.symbol_mazes import compose

SAMPLE = Path(__file__).parents[3] / "samples" / "wildcard-letters.txt"
ARROWS = list("→↗↑↖←↙↓↘")
SNAKE = parse_grid("a b c a\na a a b\nc b a c\na a c c\nb c a @")


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("jump", "1234"),
        ("jump,alternate", "1234"),
        ("jump,toggle", ["2", "1", "3", "(2)", "(1)"]),
        ("arrow", ARROWS),
        ("arrow,colour-change", [f"{colour}:{arrow}" for arrow in ARROWS for colour in ("red", "blue")]),
    ],
)
def test_the_rule_that_a_maze_was_composed_for_is_worked_out(rules, words):
    maze = compose(np.random.default_rng(1), parse_rules(rules), (5, 5), words, "@", moves=12)
    answer = decide(SymbolPuzzle(maze))
    assert (answer.status, answer.cells) == ("solved", attempt(maze, parse_rules(rules)).cells)


def test_the_command_prints_the_rule_its_runners_up_and_the_moves(cli):
    out = cli("solve", SAMPLE).out
    assert "keeping to the order a, b, c" in out
    assert "sequence,u-turn in 14" in out
    assert "3. right to C2 (* as a)" in out


def test_the_caption_outranks_a_longer_route_and_the_user_outranks_both():
    puzzle = SymbolPuzzle(SNAKE, Clues(Family.SEQUENCE, diagonal=True))
    assert (decide(puzzle).source, decide(puzzle).rules.diagonal) == ("caption", True)
    assert decide(puzzle, parse_rules("sequence")).moves > decide(puzzle).moves


def test_a_caption_whose_rule_has_no_route_is_doubted():
    answer = decide(SymbolPuzzle(parse_grid("a c c\nc b c\nc c c"), Clues(diagonal=False)))
    assert answer.status == "unsure"
    assert answer.doubts[0].choices[0].startswith("sequence,diagonal")


def test_pictures_are_tried_in_each_order_even_under_a_given_rule():
    answer = decide(SymbolPuzzle(parse_grid("p1 p3 p2 p1")), parse_rules("sequence"))
    assert answer.rules.order == ("p1", "p3", "p2")


def test_a_tie_between_rules_is_a_doubt():
    answer = decide(SymbolPuzzle(parse_grid("p1 p2 p3\np3 . p1\np2 p1 @")))
    assert answer.status == "unsure"
    assert "Two rules" in answer.doubts[0].message


def test_a_doubtful_cell_matters_only_if_it_changes_the_answer():
    harmless, decisive = {Cell(1, 0): (Tile("a"),)}, {Cell(1, 0): (Tile("b"),)}
    assert decide(SymbolPuzzle(SNAKE, alternatives=harmless)).status == "solved"
    puzzle = SymbolPuzzle(SNAKE, alternatives=decisive)
    (doubt,) = decide(puzzle).doubts
    assert (doubt.cell, doubt.choices) == (Cell(1, 0), ("b",))
    assert decide(puzzle.corrected({Cell(1, 0): Tile("b")})).status == "solved"


def test_a_reading_is_not_changed_to_make_a_route():
    puzzle = SymbolPuzzle(parse_grid("a b b a\nc c . ."), alternatives={Cell(0, 2): (Tile("c"),)})
    answer = decide(puzzle.corrected(goal=Cell(0, 3)), parse_rules("sequence"))
    assert (answer.status, answer.cells) == ("unsure", ())


@pytest.mark.parametrize(
    "text", ["8 1 6\n3 5 7\n4 9 2", "q w e r\nt y u i\no p a s", "2 . . 7\n. . 4 .\n1 . . 3"]
)
def test_a_pictured_grid_that_is_no_maze_is_never_sure(text):
    assert decide(SymbolPuzzle(parse_grid(text), pictured=True)).status == "unsure"
