import numpy as np
import pytest

from mazelens.solver.errors import BadInput
from mazelens.solver.symbols.answer import decide
from mazelens.solver.symbols.puzzle import SymbolPuzzle
from mazelens.solver.symbols.text import format_grid, parse_grid
from training.synthetic.symbol_mazes import scatter

LETTERS = "a b * c\nb . c a\nc a b @\n"
NUMBERS = "2 (3) 1 2\n1 . 2 *\n3 1 2 @\n"


@pytest.mark.parametrize(
    "clean", [LETTERS, NUMBERS, "→ ↓ ↙\n↑ . ←\n→ → @\n", "p1 p2 p3\np2 p3 p1\np3 p1 p2\n"]
)
@pytest.mark.parametrize(
    "typed",
    [
        str.upper,
        lambda text: text.replace(" ", ""),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace(" ", ", "),
        lambda text: text.replace(" ", ";").replace(".", ""),
        lambda text: text.replace(" ", ",").replace("\n", ",,\n"),
        lambda text: "".join(f"| {line.replace(' ', ' | ')} |\n+---+\n" for line in text.splitlines()),
        lambda text: "\n\n" + text.replace("\n", "  \r\n\r\n"),
        lambda text: "Puzzle 7\n" + text + "Good luck to you\n",
        lambda text: "Tuesday\n" + text.replace(" ", ""),
        lambda text: "A maze, by me\n\n" + text.replace(" ", ","),
    ],
)
def test_grids_as_people_type_them(clean, typed):
    assert parse_grid(typed(clean)) == parse_grid(clean)


def test_numbers_as_spreadsheets_and_other_keyboards_write_them():
    assert parse_grid("2.0,10.0\n\uff11,@") == parse_grid("2 10\n1 @")


@pytest.mark.parametrize("goal", ["G", "GOAL"])
def test_a_goal_in_letters_among_numbers(goal):
    assert parse_grid(NUMBERS.replace("@", goal)) == parse_grid(NUMBERS)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("a b c\na b\na b c", r"Row 2 \(line 2\) has 2 cells"),
        ("Title\na b\na b c\na b c", r"Row 1 \(line 2\) has 2 cells"),
        ("ab\nabc\nabc", "Row 1"),
        ("a b c\na ? c\na b c", r"B2 \(line 2\): '\?'"),
        ("#N/A,1,2\n1,2,3\n1,2,3", "A1"),
        ("a ? ? c\na b c a\na b c a", "B1"),
        ("a ab c\na b c\na b c", "B1"),
        ("1 2 3\n1 x 3\n1 2 3", "B2 holds 'x' in a grid of numbers"),
        ("Nothing but some words", "no grid"),
        ("", "no grid"),
        ("a " * 10_001, "more than 10,000 cells"),
    ],
)
def test_faults_are_named_by_their_place(text, complaint):
    with pytest.raises(BadInput, match=complaint):
        parse_grid(text)


@pytest.mark.parametrize("seed", range(40))
def test_printing_then_parsing_changes_nothing(seed):
    rng = np.random.default_rng(seed)
    words = [["a", "z", "*", "."], ["1", "12", "(7)", "red:3", "."], ["blue:(↘)", "←", "@"], ["p1", "p2"]][
        seed % 4
    ]
    maze = scatter(rng, (rng.integers(1, 6), rng.integers(2, 6)), words)
    assert parse_grid(format_grid(maze)) == maze


def test_any_text_is_solved_or_refused():
    rng, pieces = np.random.default_rng(0), [*'ab12*@.→↖()," \t\n\n;²é\0', "p1", "red:", "blue:", "   "]
    outcomes = set()
    for _ in range(3000):
        try:
            outcomes.add(
                decide(SymbolPuzzle(parse_grid("".join(rng.choice(pieces, rng.integers(14)))))).status
            )
        except BadInput:
            outcomes.add("refused")
    assert outcomes >= {"solved", "no-route", "refused"}
