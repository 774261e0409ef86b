"""A PDF of copied pages, pictures and drawings, with marks over them on a layer that can be hidden.

pikepdf holds in memory whatever is added to a document. So each source becomes a part on disk, and the parts
are joined by a qpdf job, which streams their scans.
"""

import io
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

import img2pdf
import pikepdf
from pikepdf import Array, Dictionary, Matrix, Name, OutlineItem, Page, Pdf
from PIL import ExifTags, Image

from mazelens.solver.errors import BadInput

from ...drawing.shapes import INK, Text
from . import marks
from .originals import HIDDEN, flatten

A4 = 595, 842  # points, as are the next three
MARGIN = 42
_CAPTION_SIZE = 10
_CAPTION_ROOM = 24
_LARGEST_DRAWING_SCALE = 1.0  # points for each pixel
_OVERHANG = 0.06  # of a sheet's longer side: how far rings and notices may reach past its edge
_LETTER_WIDTH = 0.6  # of the font's size, at a generous guess

# For each EXIF orientation, the matrix that sets the stored picture upright within the unit square.
_UPRIGHT = {
    2: (-1, 0, 0, 1, 1, 0),
    3: (-1, 0, 0, -1, 1, 1),
    4: (1, 0, 0, -1, 0, 1),
    5: (0, -1, -1, 0, 1, 1),
    6: (0, -1, 1, 0, 0, 1),
    7: (0, 1, 1, 0, 0, 0),
    8: (0, 1, -1, 0, 1, 0),
}


class CannotCopy(Exception):
    """The PDF is too damaged to take apart, although it could be rendered."""


class Bookmark(NamedTuple):
    title: str
    page_index: int
    children: Sequence["Bookmark"] = ()


class Overlay(NamedTuple):
    """`marks.operators`, each compressed, in the pixels of a sheet `width` by `height`."""

    width: int
    height: int
    marks: Sequence[bytes] = ()


class Book:
    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._parts: list[str] = []
        self._length = 0

    def __len__(self) -> int:
        return self._length

    def add_copies(
        self, path: Path, page_count: int, pages: Mapping[int, tuple[Overlay, Sequence[float]]]
    ) -> None:
        """Pages of a PDF by number, each with its overlay and the matrix from that to the page's space."""
        try:
            with path.open("rb") as file, Pdf.open(file) as pdf:
                every = list(pdf.pages)
                if len(every) != page_count:
                    raise CannotCopy
                flatten(pdf, [every[number - 1] for number in pages])
                for number, (overlay, to_page) in pages.items():
                    _draw(pdf, every[number - 1], Name.Answers, overlay, Matrix(*to_page))
                for number in sorted(set(range(1, page_count + 1)) - pages.keys(), reverse=True):
                    del pdf.pages[number - 1]
                self._keep(pdf)
        except (pikepdf.PdfError, pikepdf.PasswordError, ValueError, TypeError, RuntimeError) as error:
            raise CannotCopy from error

    def add_picture(self, data: bytes, overlay: Overlay, caption: str) -> None:
        """A JPEG or PNG file. Its compressed data goes in as it is."""
        try:
            fitted = img2pdf.get_layout_fun(A4)
            single = img2pdf.convert(data, layout_fun=fitted, rotation=img2pdf.Rotation.none)
            with Image.open(io.BytesIO(data)) as image:
                turn = image.getexif().get(ExifTags.Base.Orientation) if image.format == "JPEG" else None
        except Image.DecompressionBombError:
            raise BadInput("Its picture is too large to print: see its overlay.") from None
        except (img2pdf.ImageOpenError, OSError):
            raise BadInput(
                "Its picture in the collection is damaged: delete that and digitize again."
            ) from None
        with Pdf.open(io.BytesIO(single)) as pdf:
            page, to_page = pdf.pages[0], _fitting(overlay, float("inf"))
            (name,) = page.Resources.XObject.keys()
            to_pixels = Matrix(overlay.width, 0, 0, -overlay.height, -0.5, overlay.height - 0.5)
            placing = Matrix(*_UPRIGHT.get(turn or 1, ())) @ to_pixels @ to_page
            page.Contents = pdf.make_stream(b"q %b cm %b Do Q\n" % (placing.encode(), name.encode()))
            _draw(pdf, page, Name.Answers, overlay, to_page)
            _write_caption(pdf, page, caption)
            self._keep(pdf)

    def add_drawing(self, drawing: Overlay, caption: str) -> None:
        with Pdf.new() as pdf:
            page = pdf.add_blank_page(page_size=A4)
            _draw(pdf, page, Name.Drawing, drawing, _fitting(drawing, _LARGEST_DRAWING_SCALE))
            _write_caption(pdf, page, caption)
            self._keep(pdf)

    def write(self, file: BinaryIO, title: str, bookmarks: Sequence[Bookmark]) -> None:
        options = ["--empty", "--no-warn", "--keep-files-open=n", "--remove-unreferenced-resources=no"]
        job = pikepdf.Job(
            ["qpdf", *options, "--pages", *self._parts, "--", str(self._scratch / "unused.pdf")]
        )
        with job.create_pdf() as pdf:
            _list_layers(pdf)
            with pdf.open_outline() as outline:
                outline.root.extend(_outline_items(bookmarks))
            pdf.docinfo.Title, pdf.docinfo.Producer = title, "mazelens"
            pdf.save(file, min_version="1.7", deterministic_id=True)

    def _keep(self, pdf: Pdf) -> None:
        path = self._scratch / f"part-{len(self._parts)}.pdf"
        pdf.save(path)
        self._parts.append(f"--file={path}")
        self._length += len(pdf.pages)


def _fitting(sheet: Overlay, largest_scale: float) -> Matrix:
    """From a sheet's pixels to an A4 page, within its margins and beneath its caption."""
    across, down = A4[0] - 2 * MARGIN, A4[1] - 2 * MARGIN - _CAPTION_ROOM
    scale = min(across / sheet.width, down / sheet.height, largest_scale)
    return Matrix(scale, 0, 0, -scale, (A4[0] - (sheet.width - 1) * scale) / 2, MARGIN + down - scale / 2)


def _write_caption(pdf: Pdf, page: Page, caption: str) -> None:
    size = min(_CAPTION_SIZE, (A4[0] - 2 * MARGIN) / (_LETTER_WIDTH * max(1, len(caption))))
    words = marks.operators([Text((A4[0] / 2, MARGIN + size / 2), caption, size, INK)])
    _draw(pdf, page, Name.Caption, Overlay(*A4, [zlib.compress(words)]), Matrix(1, 0, 0, -1, 0, A4[1]))


def _draw(pdf: Pdf, page: Page, name: Name, overlay: Overlay, to_page: Matrix) -> None:
    if not overlay.marks:
        return
    reach = _OVERHANG * max(overlay.width, overlay.height)
    form = pdf.make_stream(
        zlib.compress(b"".join(map(zlib.decompress, overlay.marks))),
        Filter=Name.FlateDecode,
        Subtype=Name.Form,
        BBox=[-reach, -reach, overlay.width + reach, overlay.height + reach],
        Matrix=to_page.as_array(),
        Resources=marks.resources(),
    )
    page.add_resource(form, Name.XObject, name)
    page.contents_add(b"\n%b Do\n" % name.unparse())


def _list_layers(pdf: Pdf) -> None:
    """Put every page's answers on one layer, and keep the sources' own layers as they were."""
    theirs = [each for each in pdf.objects if isinstance(each, Dictionary) and HIDDEN in each]
    answers = pdf.make_indirect(Dictionary(Type=Name.OCG, Name="Answers"))
    for page in pdf.pages:
        if Name.Answers in page.Resources.XObject:
            page.Resources.XObject.Answers.OC = answers
    settings = Dictionary(Order=[answers], OFF=Array([layer for layer in theirs if layer[HIDDEN]]))
    pdf.Root.OCProperties = Dictionary(OCGs=[answers, *theirs], D=settings)


def _outline_items(bookmarks: Iterable[Bookmark]) -> list[OutlineItem]:
    items = []
    for bookmark in bookmarks:
        item = OutlineItem(bookmark.title, bookmark.page_index)
        item.children, item.is_closed = _outline_items(bookmark.children), True
        items.append(item)
    return items
