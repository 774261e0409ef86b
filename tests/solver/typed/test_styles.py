import numpy as np
import pytest

import mazelens
from mazelens import BadInput
from mazelens.solver.symbols.text import format_grid
from mazelens.solver.typed.mazes import TypedGrid
from mazelens.solver.typed.reader import parse_text
from mazelens.solver.typed.settings import Settings
from tests.solver.typed.styles import STYLES
from training.synthetic.symbol_mazes import scatter

SLIPS = ["", *' #x01279.,|+-SGa*@?"[]\t']


def inner_walls(lattice):
    return lattice.solid.tolist(), lattice.above[1:-1].tolist(), lattice.beside[:, 1:-1].tolist()


def with_a_slip(text, rng):
    """One character changed, left out or added. Line ends stay."""
    at = rng.choice([index for index, character in enumerate(text) if character != "\n"])
    return text[:at] + rng.choice(SLIPS) + text[at + (rng.random() < 0.8) :]


def sure_shapes(text):
    """The kind and size of what a text is read as, unless it is refused or in doubt."""
    try:
        mazes = parse_text(text, Settings())
    except BadInput:
        return []
    return [
        ("symbols", maze.maze.rows, maze.maze.columns)
        if isinstance(maze, TypedGrid)
        else ("walls", *maze.lattice.shape)
        for maze in mazes
        if isinstance(maze, TypedGrid) or (maze.start and not maze.doubts)
    ]


@pytest.mark.parametrize("style", STYLES)
def test_a_maze_in_any_style_reads_back(style):
    rng = np.random.default_rng(0)
    for _ in range(8):
        typed = STYLES[style](rng)
        for text in (typed.text, f"The maze for Tuesday\n\n{typed.text}\n\nGood luck!".replace("\n", "\r\n")):
            (maze,) = mazelens.read(text.encode()).mazes
            assert inner_walls(maze.lattice) == inner_walls(typed.lattice), text
            assert (maze.first, maze.last, maze.solve().status) == (typed.start, typed.goal, "solved"), text


@pytest.mark.parametrize("style", STYLES)
def test_one_slip_never_gives_a_sure_maze_of_another_kind_or_size(style):
    rng = np.random.default_rng(1)
    for _ in range(3):
        typed = STYLES[style](rng)
        for text in (with_a_slip(typed.text, rng) for _ in range(25)):
            assert sure_shapes(text) in ([], [("walls", *typed.lattice.shape)]), text


@pytest.mark.parametrize("separator", [" ", "", ","])
@pytest.mark.parametrize("symbols", ["abc*", "1234", "→↓←↑"])
def test_one_slip_in_a_symbol_maze_never_changes_its_kind_or_size(symbols, separator):
    rng = np.random.default_rng(2)
    for _ in range(4):
        shape = rng.integers(4, 8, 2).tolist()
        clean = format_grid(scatter(rng, shape, list(symbols))).replace(" ", separator)
        assert sure_shapes(clean) == [("symbols", *shape)], clean
        for text in (with_a_slip(clean, rng) for _ in range(40)):
            assert sure_shapes(text) in ([], [("symbols", *shape)]), text


def test_any_text_is_read_or_refused():
    rng, kinds = np.random.default_rng(3), set()
    pieces = [*'#01 .,+|_SG[]"─│┌x\t\n\n\n', "---", "+--+", "##", "0 1", "start: A1\n", "2 2\n", "   "]
    for _ in range(1500):
        line = "".join(rng.choice(pieces, rng.integers(1, 6)))
        text = "\n".join(line if rng.random() < 0.5 else "".join(rng.choice(pieces, 4)) for _ in range(4))
        kinds |= {kind for kind, *_ in sure_shapes(text)}
    assert kinds == {"walls", "symbols"}
