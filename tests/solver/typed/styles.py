"""Random mazes, and the ways in which people type them."""

import json
from dataclasses import dataclass

import numpy as np

from mazelens.solver.places import Cell
from mazelens.solver.walls.lattice import Lattice


@dataclass
class Typed:
    text: str
    lattice: Lattice
    start: Cell
    goal: Cell


def carved(rng):
    """A perfect maze as blocks, with a wall all round."""
    rows, columns = rng.integers(4, 8, 2)
    solid = np.ones((2 * rows + 1, 2 * columns + 1), bool)
    solid[1, 1], trail = False, [(1, 1)]
    while trail:
        row, column = trail[-1]
        ahead = [(row + 2, column), (row - 2, column), (row, column + 2), (row, column - 2)]
        ahead = [(r, c) for r, c in ahead if 0 < r < 2 * rows and 0 < c < 2 * columns and solid[r, c]]
        if ahead:
            r, c = ahead[rng.integers(len(ahead))]
            solid[r, c] = solid[(r + row) // 2, (c + column) // 2] = False
            trail.append((r, c))
        else:
            trail.pop()
    return solid


def with_gaps(solid, rng):
    """Open the top or the left wall, and the bottom or the right one."""
    rows, columns = solid.shape
    start = Cell(0, 2 * int(rng.integers(columns // 2)) + 1) if rng.random() < 0.5 else Cell(1, 0)
    goal = Cell(rows - 1, columns - 2) if rng.random() < 0.5 else Cell(rows - 2, columns - 1)
    solid[start] = solid[goal] = False
    return start, goal


def joined(separator):
    return lambda rows: "".join(separator.join(row).rstrip(" ") + "\n" for row in rows)


def as_json(rows):
    return json.dumps([[int(cell) if cell.isdigit() else cell for cell in row] for row in rows])


def as_java(rows):
    return "int[][] maze = {\n" + "".join(f"    {{{', '.join(row)}}},\n" for row in rows) + "};\n"


def as_strings(rows):
    return json.dumps({"name": "Level one", "maze": ["".join(row) for row in rows]}, indent=2)


def with_size(write):
    return lambda rows: f"{len(rows)} {len(rows[0])}\n" + write(rows)


def blocks(wall, floor, ends, write=joined("")):  # noqa: B008
    def style(rng):
        solid = carved(rng)
        if ends == "corners":
            solid = solid[1:-1, 1:-1]
        start, goal = Cell(1, 1), Cell(solid.shape[0] - 2, solid.shape[1] - 2)
        if ends == "corners":
            start, goal = Cell(0, 0), Cell(solid.shape[0] - 1, solid.shape[1] - 1)
        elif ends == "gaps" or rng.random() < 0.5:
            start, goal = with_gaps(solid, rng)
        rows = [[wall if cell else floor for cell in row] for row in solid]
        if len(ends) == 2:
            rows[start.row][start.column], rows[goal.row][goal.column] = ends
        return Typed(write(rows), Lattice.of(solid), start, goal)

    return style


def rooms(rng, ends):
    solid = carved(rng)
    start, goal = Cell(1, 1), Cell(solid.shape[0] - 2, solid.shape[1] - 2)
    if ends == "gaps":
        start, goal = with_gaps(solid, rng)
    lattice = Lattice.of(np.zeros_like(solid[1::2, 1::2]), solid[::2, 1::2], solid[1::2, ::2])
    start, goal = (
        Cell(*np.minimum(np.array(end) // 2, np.array(lattice.shape) - 1).tolist()) for end in (start, goal)
    )
    return lattice, start, goal


BOX = " ╶╴─╷┌┐┬╵└┘┴│├┤┼"


def box_post(lattice, row, column):
    above, beside = np.pad(lattice.above, ((0, 0), (1, 1))), np.pad(lattice.beside, ((1, 1), (0, 0)))
    arms = above[row, column + 1], above[row, column], beside[row + 1, column], beside[row, column]
    return BOX[sum(int(arm) << bit for bit, arm in enumerate(arms))]


def ruled(post, width, ends, height=1):
    """`post` may be "box". A `height` of 0 leaves out the lines of rooms."""
    dash, bar = "─│" if post == "box" else "-|"

    def style(rng):
        lattice, start, goal = rooms(rng, ends)
        marks = {start: ends[0], goal: ends[1]} if len(ends) == 2 else {}
        lines = []
        for row, walls in enumerate(lattice.above):
            posts = [box_post(lattice, row, at) if post == "box" else post for at in range(len(walls) + 1)]
            spans = [(dash if wall else " ") * width for wall in walls]
            lines.append("".join(map("".join, zip(posts, [*spans, ""], strict=True))))
            for line in range(height if row < lattice.shape[0] else 0):
                words = [marks.get((row, at), "") * (line == 0) for at in range(len(walls) + 1)]
                sides = zip(lattice.beside[row], words, strict=True)
                lines.append("".join((bar if wall else " ") + word.center(width) for wall, word in sides))
        return Typed("".join(line.rstrip() + "\n" for line in lines), lattice, start, goal)

    return style


def underscores(rng):
    lattice, start, goal = rooms(rng, "gaps")
    lines = ["".join(" _" if wall else "  " for wall in lattice.above[0])]
    for beside, below in zip(lattice.beside, lattice.above[1:], strict=True):
        lines.append("".join(" |"[int(a)] + " _"[int(b)] for a, b in zip(beside, [*below, 0], strict=True)))
    return Typed("\n".join(lines), lattice, start, goal)


def sides_of(lattice, row, column):
    """North, east, south and west."""
    above, beside = lattice.above.astype(int), lattice.beside.astype(int)
    return above[row, column], beside[row, column + 1], above[row + 1, column], beside[row, column]


def hexadecimal(rng):
    lattice, start, goal = rooms(rng, "gaps")
    rows, columns = lattice.shape
    masks = [[np.dot(sides_of(lattice, r, c), [1, 2, 4, 8]) for c in range(columns)] for r in range(rows)]
    return Typed("\n".join("".join(f"{mask:X}" for mask in row) for row in masks), lattice, start, goal)


def pyamaze(rng):
    lattice, goal, start = rooms(rng, "SG")
    lines = ["  cell  ,E,W,N,S"]
    for row, column in np.ndindex(lattice.shape):
        north, east, south, west = (1 - wall for wall in sides_of(lattice, row, column))
        lines.append(f'"({row + 1}, {column + 1})",{east},{west},{north},{south}')
    return Typed("\n".join(lines), lattice, start, goal)


STYLES = {
    "hashes": blocks("#", " ", "SG"),
    "hashes with gaps": blocks("#", " ", "gaps"),
    "hashes and dots": blocks("#", ".", "SE", with_size(joined(""))),
    "spaced hashes": blocks("#", ".", "SF", joined(" ")),
    "spaced hashes and blanks": blocks("#", " ", "SE", joined(" ")),
    "X and O": blocks("X", "O", "AB"),
    "X and blanks": blocks("X", " ", "gaps"),
    "stars": blocks("*", " ", "SF"),
    "stars and dots": blocks("*", ".", "gaps", joined(" ")),
    "full blocks": blocks("█", " ", "gaps"),
    "per cent": blocks("%", " ", "P."),
    "letters": blocks("w", "c", "gaps", joined(" ")),
    "emoji": blocks("⬛", "⬜", "gaps"),
    "packed ones": blocks("1", "0", "AB"),
    "packed zeros": blocks("0", "1", "gaps", with_size(joined(""))),
    "ones with commas": blocks("1", "0", "gaps", joined(",")),
    "zeros with commas": blocks("0", "1", "SG", joined(", ")),
    "ones with spaces": blocks("1", "0", "23", with_size(joined(" "))),
    "ones with tabs": blocks("1", "0", "corners", joined("\t")),
    "empty fields": blocks("x", "", "SE", joined(";")),
    "JSON": blocks("1", "0", "gaps", as_json),
    "JSON of letters": blocks("#", " ", "SG", as_json),
    "JSON strings": blocks("#", " ", "SE", as_strings),
    "Java": blocks("0", "1", "gaps", as_java),
    "plus posts": ruled("+", 3, "SG"),
    "narrow plus posts": ruled("+", 1, "gaps"),
    "two dashes": ruled("+", 2, "AB"),
    "o posts": ruled("o", 3, "SG"),
    "tall rooms": ruled("+", 5, "SF", height=2),
    "box drawing": ruled("box", 3, "SE"),
    "compact box drawing": ruled("box", 1, "gaps", height=0),
    "underscores": underscores,
    "hexadecimal": hexadecimal,
    "pyamaze": pyamaze,
}
