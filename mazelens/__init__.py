"""Read a maze from a picture and draw the answer back on it.

>>> import mazelens
>>> mazelens.solve(b"a b c\\nb c a\\nc a b", rules="sequence").solution.moves
4
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

_package = Path(__file__).parent
if not (_package / "vision").is_dir():
    # In a checkout, solver/, vision/ and cli.py lie beside this package; a wheel has them inside it.
    __path__.append(str(_package.parent))

# Each name is imported when it is first used, so that a command pays only for what it needs.
_HOMES = {
    "api": ("read", "solve"),
    "pages": ("Page", "Answer"),
    "sources": ("count_pages", "open_picture"),
    "collection.digitizing": ("digitize", "Summary"),
    "collection.stored": ("Collection",),
    "collection.catalog": ("Entry", "Gap"),
    "mazes.base": ("Maze", "Solution"),
    "mazes.walls": ("Walls", "WallSolution"),
    "mazes.plan": ("PlanMaze",),
    "mazes.lattice": ("LatticeMaze",),
    "mazes.symbols": ("SymbolGrid", "SymbolSolution"),
    "mazes.exploring": ("Exploration", "Step"),
    "mazes.walking": ("Walk", "Move"),
    "mazes.checking": ("Report", "Verdict"),
    "solver.errors": ("MazeError", "BadInput", "CannotWrite", "NoMazeFound"),
    "solver.places": ("Cell",),
    "vision.readings": ("Doubt", "Point"),
}

if TYPE_CHECKING:
    from .api import read as read
    from .api import solve as solve
    from .collection.catalog import Entry as Entry
    from .collection.catalog import Gap as Gap
    from .collection.digitizing import Summary as Summary
    from .collection.digitizing import digitize as digitize
    from .collection.stored import Collection as Collection
    from .mazes.base import Maze as Maze
    from .mazes.base import Solution as Solution
    from .mazes.checking import Report as Report
    from .mazes.checking import Verdict as Verdict
    from .mazes.exploring import Exploration as Exploration
    from .mazes.exploring import Step as Step
    from .mazes.lattice import LatticeMaze as LatticeMaze
    from .mazes.plan import PlanMaze as PlanMaze
    from .mazes.symbols import SymbolGrid as SymbolGrid
    from .mazes.symbols import SymbolSolution as SymbolSolution
    from .mazes.walking import Move as Move
    from .mazes.walking import Walk as Walk
    from .mazes.walls import Walls as Walls
    from .mazes.walls import WallSolution as WallSolution
    from .pages import Answer as Answer
    from .pages import Page as Page
    from .solver.errors import BadInput as BadInput
    from .solver.errors import CannotWrite as CannotWrite
    from .solver.errors import MazeError as MazeError
    from .solver.errors import NoMazeFound as NoMazeFound
    from .solver.places import Cell as Cell
    from .sources import count_pages as count_pages
    from .sources import open_picture as open_picture
    from .vision.readings import Doubt as Doubt
    from .vision.readings import Point as Point
else:
    __all__ = [name for names in _HOMES.values() for name in names]

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f".{home}", __name__), name)
        raise AttributeError(f"module 'mazelens' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
