"""Read a maze from a picture and draw the answer back on it.

>>> import mazelens
>>> mazelens.solve(b"a b c\\nb c a\\nc a b", rules="sequence").solution.moves
4
"""

import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

import lazy_loader

_package = Path(__file__).parent


class _Checkout:
    """In a checkout, solver/, vision/ and cli.py lie beside this package; a wheel has them inside it."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        beside = name in ("mazelens.solver", "mazelens.vision", "mazelens.cli")
        return PathFinder.find_spec(name, [str(_package.parent)]) if beside else None


if not (_package / "vision").is_dir():
    sys.meta_path.append(_Checkout)

# __init__.pyi lists the public names. Each is imported when first used, so a command pays only for its own.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
