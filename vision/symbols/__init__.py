"""Reading grids of letters, pictures, numbers and arrows."""

from ..readings import Pixels, ShowStage
from .reading import GridPlacement, SymbolReading

__all__ = ["GridPlacement", "SymbolReading", "read_symbol_mazes"]


def read_symbol_mazes(picture: Pixels, *, show: ShowStage | None = None) -> list[SymbolReading]:
    """Every grid of symbols in a picture, in reading order."""
    # Imported by stages: a saved maze needs no OpenCV, and most pictures hold no grid.
    from .grids import find_grids
    from .pen_lines import without_pen_lines

    picture, grids, links = without_pen_lines(picture) or (picture, find_grids(picture), ())
    if not grids:
        return []
    from .reader import read_grids

    return read_grids(picture, grids, links, show)
