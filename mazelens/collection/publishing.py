"""The four files at the top of a collection, each written only when it would differ."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from .answers import signature, write_answers
from .catalog import entries_of, gaps_of, to_csv, to_json
from .gallery import to_html
from .records import ANSWERS, CATALOG_CSV, CATALOG_JSON, GALLERY, INDEX
from .store import FileInUse, Store, digest_of
from .volumes import Volume


def publish(store: Store, volumes: Sequence[Volume], *, answers: Callable[[int, int], None] | None) -> None:
    """`answers` is told the progress of answers.pdf. With None, that file is left as it is."""
    store.require_room()
    index = store.index()
    entries, gaps = list(entries_of(volumes)), list(gaps_of(volumes))
    files = {
        CATALOG_JSON: to_json(entries, gaps),
        CATALOG_CSV: to_csv(entries, gaps),
        GALLERY: to_html(entries, gaps),
    }
    # A file that the user has edited stays as it is for as long as we have nothing new to say.
    changed = {
        name: data
        for name, data in files.items()
        if index.written.get(name) != (digest_of(data),) or not store.exists(name)
    }
    for name, data in changed.items():
        with _unless_in_use(store):
            index = store.commit(INDEX, index, {name: data}, meanwhile=index)
    if answers and (index.answers != (wanted := signature(volumes)) or not store.exists(ANSWERS)):
        with _unless_in_use(store):
            store.commit(
                INDEX,
                index.model_copy(update={"answers": wanted}),
                {ANSWERS: partial(write_answers, store, volumes, answers)},
                meanwhile=index.model_copy(update={"answers": ""}),
            )


@contextmanager
def _unless_in_use(store: Store) -> Iterator[None]:
    """One file that is open elsewhere does not hold up the others. The next run writes it."""
    try:
        yield
    except FileInUse as error:
        store.remarks.append(str(error))
