"""Matching a run's inputs with the sources that a collection already has."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Sequence
from itertools import count
from pathlib import PurePosixPath

from .inputs import Input, path_at
from .records import INDEX, SourceRecord
from .shelf import Shelf, load_shelves
from .store import Store, digest_of, digest_of_file

_LONGEST_SLUG = 32


def enrol(store: Store, inputs: Sequence[Input]) -> tuple[list[Shelf], list[Shelf]]:
    """The shelf of each input, and all the shelves in the catalog's order."""
    shelves = {shelf.key: shelf for shelf in load_shelves(store)}
    by_location = {shelf.source.location: shelf for shelf in shelves.values()}
    in_place = [by_location.pop(each.location, None) for each in inputs]
    by_content = defaultdict(list)
    for other in by_location.values():
        by_content[other.source.digest].append(other)

    chosen = []
    for each, shelf in zip(inputs, in_place, strict=True):
        if shelf := shelf or _moved(each, by_content):
            shelf.update(name=each.name, location=each.location)
        else:
            source = SourceRecord(name=each.name, location=each.location)
            shelf = Shelf(store, _new_key(each.name, shelves), source)
            shelves[shelf.key] = shelf
        chosen.append(shelf)

    keys, queue = {shelf.key for shelf in chosen}, iter(chosen)
    for key in [key for key, shelf in shelves.items() if key not in keys and _is_gone(shelf)]:
        shelves.pop(key).remove()
    # This run's sources take its order, in the places that they had among the others.
    ordered = [next(queue) if key in keys else shelf for key, shelf in shelves.items()]
    index, sources = store.index(), tuple(shelf.key for shelf in ordered)
    if sources != index.sources:
        store.save(INDEX, index.model_copy(update={"sources": sources}))
    return chosen, ordered


def _moved(each: Input, by_content: dict[str, list[Shelf]]) -> Shelf | None:
    """The shelf of the same file, which has since been renamed, or moved or copied with its folder."""
    alike = by_content.get(digest_of_file(each.path) or "?", []) if by_content else []
    same_name = [shelf for shelf in alike if shelf.source.name == each.name]
    for shelf in same_name or [s for s in alike if not os.path.lexists(path_at(s.source.location))]:
        alike.remove(shelf)
        return shelf
    return None


def _is_gone(shelf: Shelf) -> bool:
    """Whether the source has been deleted, and the collection holds no maze of it."""
    mazes = (maze for page in shelf.pages.values() for maze in page.mazes)
    return not (
        os.path.lexists(path_at(shelf.source.location))
        or any(shelf.store.exists(maze.file) for maze in mazes)
        or shelf.stranded()
    )


def _new_key(name: str, taken: Container[str]) -> str:
    """A name that is safe on any disk and in a URL, and differs for each path.

    >>> _new_key("scans/Die Irrgärten (1922).PDF", [])[:-8]
    'die-irrgarten-1922-'
    """
    stem = unicodedata.normalize("NFKD", PurePosixPath(name).stem).encode("ascii", "ignore").decode()
    slug = re.sub(r"[^a-z0-9]+", "-", stem.lower())[:_LONGEST_SLUG].strip("-") or "file"
    keys = (f"{slug}-{digest_of(f'{attempt}:{name}'.encode())[:8]}" for attempt in count())
    return next(key for key in keys if key not in taken)
