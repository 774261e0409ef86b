"""From the paths that the user names to the files to read, in order, each once, and none of them ours."""

import glob
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

from ..files import AnyPath
from .records import KEY, MAZES, PUBLISHED, RECORDS

_MAZE_FILE = re.compile(r"\.(?:jpe?g|png|gif|bmp|webp|tiff?|avif|hei[cf]|svg|pdf|xls[xm]?|maze\.json)$", re.I)
_OVERLAY = re.compile(r"\.solved\.\w+$", re.I)
_OUR_FOLDER = re.compile(rf"{RECORDS}|{MAZES}/{KEY}")
_PUBLISHED = re.compile(
    "|".join(rf"{Path(name).stem}(?:\.edited-\d+)?\{Path(name).suffix}" for name in PUBLISHED)
)
_UNPRINTABLE = ("Cc", "Cs")


@dataclass(frozen=True)
class Input:
    name: str
    """The path as the user gave it."""
    path: Path
    """Absolute, with its links followed."""
    required: bool
    """Whether it was named, or has the extension of a maze. Any other file may turn out to be none."""
    problem: str = ""

    @property
    def location(self) -> str:
        return quote(str(self.path), errors="surrogateescape")


def path_at(location: str) -> Path:
    return Path(unquote(location, errors="surrogateescape"))


def printable(text: str) -> str:
    r"""Text that any format can hold. A file's name may have control codes, or bytes that are no text.

    >>> printable("a\nb\udce9") == "a\ufffdb\ufffd"
    True
    """
    return "".join(
        "\ufffd" if unicodedata.category(letter) in _UNPRINTABLE or letter in "\ufffe\uffff" else letter
        for letter in text
    )


def find_inputs(paths: Iterable[AnyPath]) -> list[Input]:
    found: dict[Path, Input] = {}
    visited: set[Path] = set()
    for path in (match for given in paths for match in _expanded(Path(given))):
        for each in _within(path, visited, named=True):
            if each.path not in found or each.required > found[each.path].required:
                found[each.path] = each
    return list(found.values())


def natural_order(name: str) -> list[tuple[str, int]]:
    """A key that sorts as people number their scans.

    >>> sorted(["p10.png", "P2.png", "p1.png"], key=natural_order)
    ['p1.png', 'P2.png', 'p10.png']
    """
    return [(words, int(digits or -1)) for words, digits in re.findall(r"(\D*)(\d*)", name.casefold())]


def _expanded(path: Path) -> list[Path]:
    """The files that a pattern such as *.pdf matches. The shells of Windows leave that to the program."""
    if os.path.lexists(path) or not re.search(r"[*?]", str(path)):
        return [path]
    matches = glob.glob(str(path).replace("[", "[[]"), recursive=True)  # noqa: PTH207  # it may be absolute
    return [Path(match) for match in sorted(sorted(matches), key=natural_order)] or [path]


def _within(path: Path, visited: set[Path], *, named: bool) -> Iterator[Input]:
    real = Path(os.path.realpath(path))
    if _is_output(real) or real in visited:
        return
    name = printable(path.as_posix())
    try:
        if not real.is_dir():
            problem = "" if real.is_file() else _not_a_file(real)
            yield Input(name, real, named or bool(_MAZE_FILE.search(path.name)), problem)
            return
        visited.add(real)
        children = sorted(sorted(child.name for child in real.iterdir()), key=natural_order)
    except OSError as error:
        yield Input(name, real, True, f"It cannot be read ({error.strerror}): check it and try again.")
        return
    for child in children:
        # Hidden files and Excel's lock files bear the extensions of the files that they belong to.
        if not child.startswith((".", "~$")) and not _OVERLAY.search(child):
            yield from _within(path / child, visited, named=False)


def _not_a_file(path: Path) -> str:
    if path.exists():
        return "This is a pipe or a device: save it as a file first."
    return "There is no such file: check its name and folder."


def _is_output(path: Path) -> bool:
    """Whether a path is part of what digitize wrote, in this collection or any other."""
    if _PUBLISHED.fullmatch(path.name) and os.path.lexists(path.parent / RECORDS):
        return True
    for folder in (path, *path.parents):
        for root in folder.parents[:2]:
            if _OUR_FOLDER.fullmatch(folder.relative_to(root).as_posix()) and os.path.lexists(root / RECORDS):
                return True
    return False
