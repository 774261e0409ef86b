from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from mazelens.solver.doubts import DoubtKind
from mazelens.solver.places import Cell
from mazelens.solver.search import shortest
from mazelens.solver.symbols.answer import decide
from mazelens.solver.symbols.clues import Clues, EndMark
from mazelens.solver.symbols.grid import Tile
from mazelens.solver.symbols.puzzle import SymbolPuzzle
from mazelens.solver.symbols.rules import parse_rules
from mazelens.solver.symbols.text import parse_grid
from mazelens.solver.symbols.trials import attempt
from training.synthetic.symbol_mazes import compose, scatter
from training.synthetic.worksheets import compose_worksheet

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
    puzzle = SymbolPuzzle(SNAKE, Clues(("sequence", "diagonal")))
    assert (decide(puzzle).source, decide(puzzle).rules.has("diagonal")) == ("caption", True)
    assert decide(puzzle, parse_rules("sequence")).moves > decide(puzzle).moves


def test_a_caption_whose_rule_has_no_route_is_doubted():
    clues = Clues(("sequence", "order=a-b-c"), denied=("diagonal",))
    answer = decide(SymbolPuzzle(parse_grid("a d d\nd b d\nd d c"), clues))
    assert answer.status == "unsure"
    assert answer.doubts[0].choices[0].startswith("sequence,diagonal")


def test_pictures_are_tried_in_each_order_even_under_a_given_rule():
    answer = decide(SymbolPuzzle(parse_grid("p1 p3 p2 p1")), parse_rules("sequence"))
    assert answer.game.order == ("p1", "p3", "p2")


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


@pytest.mark.parametrize("seed", range(12))
def test_a_worksheet_with_marked_ends_is_never_wrongly_sure(seed):
    sheet = compose_worksheet(np.random.default_rng(seed))
    marks = EndMark(sheet.route[:1], 5, -3), EndMark(sheet.route[-1:], -3, 5)
    answer = decide(SymbolPuzzle(replace(sheet.maze, start=None, goal=None), pictured=True, marks=marks))
    assert answer.moves == len(sheet.route) - 1 or answer.status == "unsure"
    assert (answer.confidence >= 0.8) == (answer.status == "solved")


@pytest.mark.parametrize("seed", range(6))
def test_arrows_swept_together_give_the_plain_searchs_count(seed):
    maze = scatter(np.random.default_rng(seed), (5, 9), [f"{c}:{a}" for a in ARROWS for c in "xy"], "@")
    for words in ("arrow", "arrow,alternate,no-u-turn", "arrow,colour-change"):
        trial = attempt(maze, parse_rules(words))
        plain = shortest(trial.game)
        assert (len(trial.cells), trial.count) == ((len(plain.states), plain.count) if plain else (0, 0))
        assert len(trial.game.follow(trial.cells)) == len(trial.cells)


TRAIL = "b b b b d p\np d d b q d\nb b b b d q\nb d q p p d\nb b b d q p\nd p b b b b"


def test_an_instruction_that_the_rule_leaves_out_is_quoted_until_a_rule_is_given():
    puzzle = SymbolPuzzle(parse_grid(TRAIL), Clues(unexplained=("Never turn left.",)))
    assert decide(SymbolPuzzle(puzzle.maze)).status == "solved"
    assert "Never turn left." in decide(puzzle).doubts[0].message
    assert decide(puzzle, parse_rules("path,only=b")).status == "solved"


def test_a_marked_end_that_the_route_passes_over_is_a_doubt():
    puzzle = SymbolPuzzle(parse_grid(TRAIL), pictured=True, marks=(EndMark((Cell(1, 5),), -3, 3),))
    assert [doubt.cell for doubt in decide(puzzle).doubts] == [Cell(1, 5)]


def test_a_path_with_one_marked_end_is_sure_only_if_the_other_is_the_usual_corner():
    def status(text, start):
        marks = (EndMark((start,), 5, -3),)
        return decide(SymbolPuzzle(parse_grid(text), pictured=True, marks=marks)).status

    mirrored = "\n".join(line[::-1] for line in TRAIL.splitlines())
    assert (status(TRAIL, Cell(0, 0)), status(mirrored, Cell(0, 5))) == ("solved", "unsure")


def test_a_drawing_that_the_path_reaches_in_two_places_is_no_clear_end():
    def status(*beside):
        marks = EndMark((Cell(0, 0),), 5, -3), EndMark(beside, 2.3, 2.3)
        maze = parse_grid(TRAIL).with_tiles({Cell(3, 3): Tile("b"), Cell(3, 4): Tile("b")})
        return decide(
            SymbolPuzzle(maze, Clues(("path", "only=b"), ("diagonal",)), {}, (), True, marks)
        ).status

    assert (status(Cell(5, 5), Cell(4, 5)), status(Cell(5, 5), Cell(3, 4))) == ("solved", "unsure")


def test_a_broken_maze_is_not_mended_with_a_twist(cli, tmp_path):
    (tmp_path / "broken.txt").write_text(TRAIL.replace("b b b b d q", "d b b b d q"))
    assert [cli(command, "broken.txt").code for command in ("solve", "check")] == [4, 4]
    assert cli("check", "broken.txt", "--rules", "path,only=b").code == 1


def pictured(text, **clues):
    marks = EndMark((Cell(0, 0),), 5, -3), EndMark((Cell(3, 0),), -3, 5)
    return SymbolPuzzle(parse_grid(text), Clues(**clues), pictured=True, marks=marks)


def test_a_count_that_passes_beside_the_finish_cell_is_not_cut_short():
    stated = "sequence", "count-by=1"
    assert decide(pictured("1 2 3 4\n8 7 6 5\n9 20 11 30\n@ 13 12 30", stated=stated)).status == "solved"
    longer = "1 2 3 4\n8 7 6 5\n9 10 11 30\n@ 13 12 30"
    answer = decide(pictured(longer, stated=stated))
    assert (answer.status, answer.moves) == ("solved", 12)


def test_a_count_that_stops_before_the_captions_last_number_is_unsure():
    puzzle = pictured("1 2 3 4\n8 7 6 5\n9 20 11 30\n10 13 12 30", stated=("sequence",), first="1", last="20")
    assert decide(puzzle).status == "unsure"


def test_multiples_that_lie_in_order_may_be_meant_in_order():
    grid = "3 6 9 12 15\n30 27 24 21 18\n33 36 39 42 45\n60 57 54 51 48\n1 2 4 5 7\n8 10 11 13 14"
    assert decide(pictured(grid, stated=("path", "only=multiples-of-3"))).status == "unsure"


def test_a_goal_mark_does_not_outrank_the_word_finish():
    puzzle = SymbolPuzzle(parse_grid(TRAIL.replace("b b b d q p", "b b @ d q p")), pictured=True)
    assert decide(replace(puzzle, marks=(EndMark((Cell(0, 5),), -3, 3),))).status == "unsure"


@pytest.mark.parametrize(("after", "status"), [("3", "solved"), ("14", "unsure")])
def test_a_count_that_goes_on_past_an_unmarked_corner_is_unsure(after, status):
    maze = parse_grid(f"1 2 9 7 2\n4 3 8 9 5\n5 6 7 10 3\n2 9 20 11 12\n8 1 15 {after} 13")
    answer = decide(SymbolPuzzle(maze, Clues(("sequence", "count-by=1")), pictured=True))
    assert answer.status == status


def test_a_count_that_one_misread_cell_has_robbed_of_its_beginning_is_unsure():
    maze = parse_grid("1 2 20 20 20\n20 8 20 20 20\n20 4 5 6 7\n20 20 20 9 8\n20 20 20 10 11\n20 15 14 13 12")
    finish = EndMark((Cell(5, 1),), -6, 6)
    answer = decide(SymbolPuzzle(maze, Clues(("sequence", "count-by=1")), pictured=True, marks=(finish,)))
    assert (answer.moves, answer.status) == (11, "unsure")


def test_a_drawing_that_the_path_reaches_early_and_again_much_later_is_no_clear_end():
    maze = parse_grid(". b b b b\nb d q p b\nb b d q b\nb p q d b\nb d p q b\nb b b b b")
    marks = EndMark((Cell(0, 1), Cell(1, 0)), 3, 0), EndMark((Cell(2, 4),), -3, 5)
    puzzle = SymbolPuzzle(maze, Clues(("path", "only=b"), ("diagonal",)), pictured=True, marks=marks)
    assert [doubt.kind for doubt in decide(puzzle).doubts] == [DoubtKind.ENDS_UNCLEAR]


def test_a_count_in_a_honeycomb_begins_with_its_first_number_beside_start():
    maze = parse_grid("honeycomb even-rows\n5 @ 7 31\n10 8 44 12\n15 20 25 30\n3 9 61 @")
    marks = (EndMark((Cell(0, 1),), 6, -3),)
    answer = decide(SymbolPuzzle(maze, Clues(("sequence", "count-by=5")), pictured=True, marks=marks))
    assert [maze[cell].symbol for cell in answer.cells[:2]] == ["5", "10"]


def test_many_stars_are_a_picture_on_a_path_and_no_wildcards():
    pictures = TRAIL.replace("p", "p3").replace("b", "p1").replace("q", "p2").replace("d", "*")
    assert (
        attempt(parse_grid(pictures), parse_rules("path,only=p1")).cells
        == decide(SymbolPuzzle(parse_grid(TRAIL))).cells
    )


def test_a_twist_that_a_picture_does_not_state_needs_more_than_the_usual_confidence():
    maze = parse_grid("1 1 3 2 1\n3 1 2 4 1\n3 4 3 2 1\n4 2 1 1 1\n3 4 1 3 @")
    doubts = decide(SymbolPuzzle(maze, pictured=True)).doubts
    assert [doubt.choices for doubt in doubts] == [("jump,alternate", "jump")]
