"""The four files at the top of a collection, each written only when it would differ."""

from collections.abc import Callable, Sequence
from functools import partial

from .answers import signature, write_answers
from .catalog import entries_of, gaps_of, to_csv, to_json
from .gallery import to_html
from .records import ANSWERS, CATALOG_CSV, CATALOG_JSON, GALLERY, INDEX
from .shelf import Shelf
from .store import Store, digest_of


def publish(store: Store, shelves: Sequence[Shelf], *, answers: Callable[[int, int], None] | None) -> None:
    """`answers` is told the progress of answers.pdf. With None, that file is left as it is."""
    store.require_room()
    index = store.index()
    entries, gaps = list(entries_of(shelves)), list(gaps_of(shelves))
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
    if changed:
        index = store.commit(INDEX, index, changed, meanwhile=index)
    if answers and (index.answers != (wanted := signature(shelves)) or not store.exists(ANSWERS)):
        store.commit(
            INDEX,
            index.model_copy(update={"answers": wanted}),
            {ANSWERS: partial(write_answers, store, shelves, answers)},
            meanwhile=index.model_copy(update={"answers": ""}),
        )
