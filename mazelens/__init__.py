"""Read a maze from a picture and draw the answer back on it."""

from pathlib import Path

_package = Path(__file__).parent
if not (_package / "vision").is_dir():
    # In a checkout, solver/, vision/ and cli.py lie beside this package; a wheel has them inside it.
    __path__.append(str(_package.parent))
