"""Preparing the pages of a user's PDF, so that a route drawn last lies on top and in the right place."""

import zlib
from collections.abc import Sequence

from pikepdf import Array, Dictionary, Name, Object, Page, Pdf

HIDDEN = Name.MazelensHidden
"""Marks a layer that is switched off, because copying a page leaves its document's settings behind."""

_PAGE_ENTRIES = {"/Type", "/Parent", "/MediaBox", "/CropBox", "/Rotate", "/UserUnit", "/Group"}
_CONTENT_ENTRIES = {"/Contents", "/Resources", "/Annots"}
_ACTIVE_NOTES = (Name.Link, Name.Popup, Name.FileAttachment, Name.Screen, Name.RichMedia, Name.Widget)
_TIES = {"/P", "/Parent", "/Popup", "/IRT", "/A", "/AA", "/Dest"}


def flatten(pdf: Pdf, pages: Sequence[Page]) -> None:
    """Make all that each page shows part of its content, and drop its links and scripts."""
    _mark_hidden_layers(pdf)
    comments = []
    for page in pages:
        _isolate_content(pdf, page)
        notes = _dictionaries(page.obj, Name.Annots)
        comments.append([note for note in notes if note.get(Name.Subtype) == Name.Text])
        page.Annots = Array([note for note in notes if note.get(Name.Subtype) != Name.Text])
    # A viewer draws stamps and form fields last, where they would cover the route.
    pdf.generate_appearance_streams()
    pdf.flatten_annotations("screen")
    for page, kept in zip(pages, comments, strict=True):
        notes = [*_dictionaries(page.obj, Name.Annots), *kept]
        page.Annots = Array([_untied(pdf, n) for n in notes if n.get(Name.Subtype) not in _ACTIVE_NOTES])
        for entry in page.obj.keys() - _PAGE_ENTRIES - _CONTENT_ENTRIES:
            del page.obj[entry]


def _isolate_content(pdf: Pdf, page: Page) -> None:
    """Inside a form, content that saves or restores its state unevenly cannot move what is drawn later."""
    page.contents_coalesce()
    content = page.obj.get(Name.Contents)
    form = pdf.make_stream(
        zlib.compress(b"" if content is None else content.read_bytes()),
        Filter=Name.FlateDecode,
        Subtype=Name.Form,
        BBox=page.mediabox,
        Resources=page.obj.get(Name.Resources, Dictionary()),
    )
    page.Resources = Dictionary(XObject=Dictionary(Original=form))
    page.Contents = pdf.make_stream(b"/Original Do\n")


def _mark_hidden_layers(pdf: Pdf) -> None:
    layers = pdf.Root.get(Name.OCProperties, Dictionary())
    settings = layers.get(Name.D, Dictionary())
    for layer in _dictionaries(layers, Name.OCGs):
        layer[HIDDEN] = settings.get(Name.BaseState) == Name.OFF
    for state in (Name.ON, Name.OFF):
        for layer in _dictionaries(settings, state):
            layer[HIDDEN] = state == Name.OFF


def _dictionaries(holder: Object, key: Name) -> list[Dictionary]:
    items = holder.get(key)
    return (
        [item for item in items.as_list() if isinstance(item, Dictionary)] if isinstance(items, Array) else []
    )


def _untied(pdf: Pdf, note: Dictionary) -> Object:
    return pdf.make_indirect(Dictionary({key: value for key, value in note.items() if key not in _TIES}))
