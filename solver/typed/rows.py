"""The rows of a maze of blocks, and the check that they are of one length."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise

from ..errors import BadInput
from ..text_lines import NumberedLine
from .marked_walls import require_cell_count


@dataclass(frozen=True)
class Rows:
    """Rows as typed, which may differ in length."""

    cells: list[Sequence[str]]
    line_numbers: list[int]
    other_lines: list[NumberedLine]
    has_blanks: bool = False
    """Whether blanks are cells, so that a row may stop short."""
    faults: list[str] = field(default_factory=list)
    """What is wrong, should this turn out to be a maze of blocks."""
    column_numbers: list[int] = field(default_factory=list)
    """As in a `MarkedWalls`."""

    @property
    def counts(self) -> Counter[str]:
        return Counter(chain.from_iterable(self.cells))

    @property
    def outline(self) -> Counter[str]:
        sides = (row[edge] for row in self.cells[1:-1] if row for edge in (0, -1))
        return Counter(chain(self.cells[0], self.cells[-1], sides))


def squared(rows: Rows) -> list[Sequence[str]]:
    """The rows at one length. A row that breaks the pattern is refused."""
    if rows.faults:
        raise BadInput(rows.faults[0])
    lengths = [len(row) for row in rows.cells]
    usual, count = Counter(lengths).most_common(1)[0]
    require_cell_count(len(lengths) * max(lengths))
    regular = 2 * count > len(lengths)
    for index, (row, number) in enumerate(zip(rows.cells, rows.line_numbers, strict=True)):
        if len(row) != usual and (not rows.has_blanks or (regular and _is_slip(rows, index, usual))):
            raise BadInput(
                f"Row {index + 1} (line {number}) has {len(row)} cells where the others have {usual}: "
                "make the rows of one length."
            )
    steps = [later - earlier for earlier, later in pairwise(rows.line_numbers)]
    if rows.has_blanks and not regular and min(steps) < max(steps):
        number = rows.line_numbers[steps.index(max(steps))] + 1
        raise BadInput(f"Line {number} is blank, and may be a row of floor: fill it with dots or remove it.")
    width = max(lengths)
    return [row if len(row) == width else [*row, *" " * (width - len(row))] for row in rows.cells]


def _is_slip(rows: Rows, index: int, usual: int) -> bool:
    """A row with a character too many, or one whose last wall stands just short of the outer wall."""
    row, neighbours = rows.cells[index], rows.cells[max(0, index - 1) : index + 2]
    if len(row) > usual:
        return sum(len(other) > usual for other in rows.cells) <= 2
    walled = [other[-1] for other in neighbours if len(other) == usual]
    return len(row) == usual - 1 and walled == [row[-1]] * 2
