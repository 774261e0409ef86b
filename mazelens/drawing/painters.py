"""The painter for each kind of maze."""

from ..model.base import MazeData
from ..model.lines import LinesData
from ..model.plan import PlanData
from ..model.symbols import SymbolData
from ..model.walls import LatticeData
from .base import Painter
from .lines import LinesPainter
from .symbols import SymbolPainter
from .walls import LatticePainter, PlanPainter


def painter_for(maze: MazeData) -> Painter:
    match maze:
        case PlanData():
            return PlanPainter(maze)
        case LatticeData():
            return LatticePainter(maze)
        case SymbolData():
            return SymbolPainter(maze)
        case LinesData():
            return LinesPainter(maze)
    raise TypeError(f"{type(maze).__name__} has no painter")
