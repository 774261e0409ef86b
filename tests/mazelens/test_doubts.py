import pytest

from mazelens import Cell, Doubt, DoubtKind, Point
from mazelens.reports.doubts import doubt_message


@pytest.mark.parametrize("kind", DoubtKind, ids=lambda kind: kind.key)
def test_a_doubt_names_no_option_until_the_command_line_words_it(kind):
    doubt = Doubt(kind, details=("x",) * kind.sentence.count("{}"))
    assert "--" not in doubt.message and doubt_message(doubt).startswith(doubt.problem)


def test_no_two_kinds_are_the_same():
    assert len(DoubtKind) == len(DoubtKind.__members__)


@pytest.mark.parametrize(
    ("kind", "facts", "remedy"),
    [
        (DoubtKind.CELL_DECIDES, {"cell": Cell(1, 0), "choices": ("b", "d")}, "add --set A2=b"),
        (DoubtKind.CELL_DECIDES, {"cell": Cell(1, 0), "choices": ("*",)}, 'add --set "A2=*"'),
        (DoubtKind.CELL_DECIDES, {"cell": Cell(1, 0), "choices": ("",)}, "add --set A2=."),
        (DoubtKind.RULES_TIE, {"choices": ("jump", "arrow")}, "--rules jump or --rules arrow."),
        (DoubtKind.RIVAL_ENDS, {"places": (Point(3, 4), Point(50.2, 6))}, "at 3,4 or 50,6."),
    ],
)
def test_the_command_line_spells_out_the_option_to_give(kind, facts, remedy):
    assert doubt_message(Doubt(kind, details=("x", "y", "z"), **facts)).endswith(remedy)
