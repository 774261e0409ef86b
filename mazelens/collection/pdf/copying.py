"""Copying pages out of a PDF, object for object, so that its scans, type and lines stay as they are."""

import io
from collections.abc import Container, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO, NamedTuple

from pypdf import PdfReader
from pypdf.generic import IndirectObject, NameObject, StreamObject

from .objects import Objects

_PAGE_ENTRIES = ("/MediaBox", "/CropBox", "/Rotate", "/UserUnit", "/Group")
_TREE = ("/Page", "/Pages", "/Catalog")  # a reference to one would bring the whole document along
_ACTIVE_NOTES = ("/Link", "/Popup", "/FileAttachment", "/Screen", "/RichMedia")
_TIES = ("/P", "/Parent", "/Popup", "/IRT", "/A", "/AA", "/Dest")


class CannotCopy(Exception):
    """The PDF is too damaged to take apart, although it could be rendered."""


class CopiedPage(NamedTuple):
    """The parts of a page's dictionary, as source text."""

    entries: str
    resources: str
    """All but its XObjects."""
    xobjects: str
    contents: str


class Original:
    """What several of its pages share is written once."""

    def __init__(self, file: BinaryIO, objects: Objects, page_count: int) -> None:
        self._objects = objects
        self._numbers: dict[tuple[int, int], int] = {}
        self._waiting: list[IndirectObject] = []
        with _parsing():
            self._reader = PdfReader(file)
            if len(self._reader.pages) != page_count:
                raise CannotCopy
            layers = _at(self._reader.root_object, "/OCProperties")
            self.layers = self._items(_at(layers, "/OCGs"))
            self.hidden_layers = self._items(_at(_at(layers, "/D"), "/OFF"))
        self._flush()

    def copy(self, number: int) -> CopiedPage:
        """Write all that a page needs, and give the rest."""
        with _parsing():
            page = self._reader.pages[number - 1]
            entries = self._entries(page, leaving=page.keys() - set(_PAGE_ENTRIES))
            notes = (note.get_object() for note in _at(page, "/Annots"))
            passive = (
                note for note in notes if isinstance(note, dict) and note.get("/Subtype") not in _ACTIVE_NOTES
            )
            sources = [f"<<{self._entries(note, leaving=_TIES)}>>" for note in passive]
            resources, contents = _at(page, "/Resources"), _at(page, "/Contents")
            copied = CopiedPage(
                entries,
                self._entries(resources, leaving=["/XObject"]),
                self._entries(_at(resources, "/XObject")),
                self._source(page.raw_get("/Contents"))
                if isinstance(contents, StreamObject)
                else self._items(contents),
            )
        self._flush()
        annotations = " ".join(f"{self._objects.add(source)} 0 R" for source in sources)
        return copied._replace(entries=f"{entries} /Annots [{annotations}]") if sources else copied

    def _flush(self) -> None:
        while self._waiting:
            reference = self._waiting.pop()
            number = self._numbers[reference.generation, reference.idnum]
            with _parsing():
                value: Any = reference.get_object()
                if isinstance(value, StreamObject):
                    # The base class gives the data still compressed, and the reader must not keep it.
                    source, data = self._entries(value, leaving=["/Length"]), StreamObject.get_data(value)
                    self._reader.resolved_objects.pop((reference.generation, reference.idnum), None)
                else:
                    outside = value is None or (isinstance(value, dict) and value.get("/Type") in _TREE)
                    source, data = "null" if outside else self._source(value), None
            self._objects.add(source, number) if data is None else self._objects.add_stream(
                source, data, number
            )

    def _source(self, value: Any) -> str:
        if isinstance(value, IndirectObject):
            if (value.generation, value.idnum) not in self._numbers:
                self._numbers[value.generation, value.idnum] = self._objects.reserve()
                self._waiting.append(value)
            return f"{self._numbers[value.generation, value.idnum]} 0 R"
        if isinstance(value, dict):
            return f"<<{self._entries(value)}>>"
        if isinstance(value, list):
            return f"[{self._items(value)}]"
        written = io.BytesIO()
        value.write_to_stream(written)
        return written.getvalue().decode("latin-1")

    def _entries(self, dictionary: Any, leaving: Container[str] = ()) -> str:
        pairs = ((key, value) for key, value in dictionary.items() if key not in leaving)
        return " ".join(f"{self._source(NameObject(key))} {self._source(value)}" for key, value in pairs)

    def _items(self, array: Any) -> str:
        return " ".join(map(self._source, array))


def _at(dictionary: Any, key: str) -> Any:
    """A dictionary or array within another, or an empty one."""
    value = dictionary[key] if key in dictionary else None  # noqa: SIM401  # only [] follows a reference
    return value if isinstance(value, dict | list) else {}


@contextmanager
def _parsing() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # on a damaged file, pypdf raises errors of many classes
        raise CannotCopy from error
