import pytest

from mazelens.solver.symbols.answer import decide
from mazelens.solver.symbols.clues import Clues
from mazelens.solver.symbols.grid import SymbolMaze, Tile
from mazelens.solver.symbols.puzzle import SymbolPuzzle
from mazelens.solver.symbols.text import parse_grid

CHARTS = {
    "addition table": lambda row, column: row + column,
    "snakes and ladders": lambda row, column: 8 * row + (8 - column if row % 2 else column + 1),
    "cipher square": lambda row, column: "abcdefghijklmno"[row + column],
    "wrapping paper": lambda row, column: f"p{(row + column) % 4 + 1}",
}


@pytest.mark.parametrize("name", CHARTS)
def test_a_chart_is_no_maze_though_a_rule_leads_through_it(name):
    tiles = tuple(tuple(Tile(str(CHARTS[name](row, column))) for column in range(8)) for row in range(8))
    answer = decide(SymbolPuzzle(SymbolMaze(tiles), pictured=True))
    assert (bool(answer.cells), answer.status) == (True, "unsure")


def test_a_word_in_the_title_makes_no_maze_of_a_grid_without_ends():
    maze = parse_grid("→ ↑ ← ↑ ↓\n← ← ↑ → ↑\n↓ ↑ → ← ←\n↑ ← ↓ ↑ →\n→ ↓ ← ↑ ←")
    answer = decide(SymbolPuzzle(maze, Clues(("arrow",)), pictured=True))
    assert (answer.moves, answer.status) == (2, "unsure")
