import pytest

from mazelens import BadInput, Cell


def test_names_and_cells_are_each_others_inverse():
    cells = [Cell(row, column) for row in (0, 9, 99) for column in range(0, 16384, 13)]
    assert [Cell.named(cell.name.lower()) for cell in cells] == cells
    assert (Cell(0, 2).name, Cell(9, 26).name, Cell.named("$B$3")) == ("C1", "AA10", (2, 1))


@pytest.mark.parametrize("name", ["", "A0", "1A", "A", "A-1", "ABCD1", "A1,B2"])
def test_what_is_no_name_is_refused(name):
    with pytest.raises(BadInput, match="as in C1"):
        Cell.named(name)
