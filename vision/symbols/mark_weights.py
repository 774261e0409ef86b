"""How much each sort of mark speaks for a cell, in log odds. Those of one cell add up.

A pair is for the cell as the start, and as the goal.
"""

from mazelens.solver.symbols.clues import CLEAR_MARK

BY_HUE = {"green": (4.5, 1.0), "red": (3.0, 4.0)}
UNNAMED = 3.5, 3.5
"""For a cell that stands out in any other hue."""
NAMED, MISNAMED = 3.0, -3.0
MAY_BE_START = CLEAR_MARK - 0.1
POINTED_INTO, POINTED_OUT_OF = (3.5, 1.0), (-1.0, 3.5)
BESIDE_DRAWING, NEXT_TO_DRAWING = 1.3, 1.0
BESIDE_STUB = 1.5, 1.5
UNDER_A_LINE = 1.5, 0.0
TAGGED = 2.0, 2.0
