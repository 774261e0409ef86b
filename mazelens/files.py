"""Writing outputs: checked before the work, whole or not at all, and never over an input."""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from mazelens.solver.errors import CannotWrite

AnyPath = str | os.PathLike[str]


def choose_format(name: str, formats: Sequence[str]) -> str:
    """The format that a file's name, or a bare extension, picks."""
    extension = name.rpartition(".")[2].lower().replace("jpeg", "jpg")
    if extension not in formats:
        choices = ", ".join(".maze.json" if choice == "json" else f".{choice}" for choice in formats)
        raise CannotWrite(f"{name}: the extension picks the format, so end the name with one of {choices}.")
    return extension


def check_destination(path: AnyPath, formats: Sequence[str], source: Path | None = None) -> str:
    """Make sure that a file can be written and is not the `source`. Gives its format."""
    target = Path(path)
    chosen = choose_format(target.name, formats)
    try:
        if not target.parent.is_dir():
            raise CannotWrite(f"{target}: there is no folder {target.parent}, so make it or choose another.")
        if target.is_dir():
            raise CannotWrite(f"{target}: this is a folder, so give a file's name.")
        if source is not None and target.exists() and source.exists() and target.samefile(source):
            raise CannotWrite(f"{target}: this is the input, so choose another name for the output.")
    except OSError as error:
        raise _failure(target, error) from error
    if not os.access(target.parent, os.W_OK):
        raise CannotWrite(f"{target}: you may not write in that folder, so choose another.")
    return chosen


def keep_permissions(old: Path, new: Path) -> None:
    """Give a file the permissions of the one that it will replace, if there is one and the disk has any."""
    with suppress(OSError):
        shutil.copymode(old, new)


def write_atomically(path: AnyPath, data: bytes) -> None:
    target = Path(path)
    sibling = target.with_name(f".mazelens-{os.urandom(6).hex()}.tmp")
    try:
        with sibling.open("xb") as file:
            keep_permissions(target, sibling)
            file.write(data)
        sibling.replace(target)
    except OSError as error:
        raise _failure(target, error) from error
    finally:
        with suppress(OSError):
            sibling.unlink()


def _failure(target: Path, error: OSError) -> CannotWrite:
    return CannotWrite(f"{target}: cannot be written ({error.strerror}), so choose another place.")
