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
from .store import Store, digest_of, digest_of_file
from .volumes import Volume, load_volumes

_LONGEST_SLUG = 32


def match_sources(store: Store, inputs: Sequence[Input]) -> tuple[list[Volume], list[Volume]]:
    """The volume of each input, and all the volumes in the catalog's order."""
    volumes = {volume.key: volume for volume in load_volumes(store)}
    by_location = {volume.source.location: volume for volume in volumes.values()}
    in_place = [by_location.pop(each.location, None) for each in inputs]
    by_content = defaultdict(list)
    for other in by_location.values():
        by_content[other.source.digest].append(other)

    chosen = []
    for each, volume in zip(inputs, in_place, strict=True):
        if volume := volume or _moved(each, by_content):
            volume.update(name=each.name, location=each.location)
        else:
            source = SourceRecord(name=each.name, location=each.location)
            volume = Volume(store, _new_key(each.name, volumes), source)
            volumes[volume.key] = volume
        chosen.append(volume)

    keys, queue = {volume.key for volume in chosen}, iter(chosen)
    for key in [key for key, volume in volumes.items() if key not in keys and _is_gone(volume)]:
        volumes.pop(key).remove()
    # This run's sources take its order, in the places that they had among the others.
    ordered = [next(queue) if key in keys else volume for key, volume in volumes.items()]
    index, sources = store.index(), tuple(volume.key for volume in ordered)
    if sources != index.sources:
        store.save(INDEX, index.model_copy(update={"sources": sources}))
    return chosen, ordered


def recorded_inputs(store: Store, given: Sequence[Input]) -> list[Input]:
    """The collection's other sources, as far as they are still where they were."""
    locations, inputs = {each.location for each in given}, []
    for source in (volume.source for volume in load_volumes(store)):
        if source.location not in locations and (path := path_at(source.location)).is_file():
            inputs.append(Input(source.name, path, required=source.status != "skipped"))
    return inputs


def _moved(each: Input, by_content: dict[str, list[Volume]]) -> Volume | None:
    """The volume of the same file, which has since been renamed, or moved or copied with its folder."""
    alike = by_content.get(digest_of_file(each.path) or "?", []) if by_content else []
    same_name = [volume for volume in alike if volume.source.name == each.name]
    for volume in same_name or [s for s in alike if not os.path.lexists(path_at(s.source.location))]:
        alike.remove(volume)
        return volume
    return None


def _is_gone(volume: Volume) -> bool:
    """Whether the source has been deleted, and the collection holds no maze of it."""
    mazes = (maze for page in volume.pages.values() for maze in page.mazes)
    return not (
        os.path.lexists(path_at(volume.source.location))
        or any(volume.store.exists(maze.file) for maze in mazes)
        or volume.stranded()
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
