import io
import zlib
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pikepdf
import pypdfium2 as pdfium
import pytest
from PIL import ExifTags, Image, ImageOps
from pypdf import PdfReader, PdfWriter, annotations
from pypdf.actions import JavaScript, PageTrigger
from pypdf.generic import RectangleObject

import mazelens
from mazelens.collection.pdf.book import A4, MARGIN, Book, Overlay
from mazelens.collection.pdf.marks import operators
from mazelens.drawing import shapes
from mazelens.drawing.raster import render
from tests.collection.books import (
    blank_picture,
    correct,
    digitize,
    in_route_colour,
    maze_picture,
    rendered,
    write_book,
)
from tests.helpers import LETTERS, encoded


def assert_route_lies_on(page, out, entry):
    route = mazelens.solve(out / entry.file).solution.route[10:-10]
    columns, rows = np.rint(route).astype(int).T
    assert len(route) and in_route_colour(page)[rows, columns].all()


def assert_only_marks_differ(page, original):
    assert page.shape == original.shape
    assert (np.abs(page.astype(int) - original).max(axis=-1) > 60).mean() < 0.1
    assert (page[original.max(axis=-1) < 30].max(axis=-1) < 90).mean() > 0.98


def stored_images(path):
    with pikepdf.open(path) as pdf:
        streams = (each for each in pdf.objects if isinstance(each, pikepdf.Stream))
        return sorted(each.read_raw_bytes() for each in streams if each.get("/Subtype") == "/Image")


def as_printed(path):
    """The picture on a book's first page, with its marks, at the picture's own size."""
    with closing(pdfium.PdfDocument(path)) as book:
        image = next(book[0].get_objects())
        left, bottom, right, top = image.get_bounds()
        scale = np.sqrt(np.prod(image.get_px_size()) / (right - left) / (top - bottom))
        crop = Image.fromarray(rendered(path, 144)[0]).crop(
            tuple(2 * edge for edge in (left, A4[1] - top, right, A4[1] - bottom))
        )
        return np.array(
            crop.resize((round((right - left) * scale), round((top - bottom) * scale)), Image.BOX)
        )


def written(book):
    with Path("book.pdf").open("wb") as file:
        book.write(file, "", [])
    return "book.pdf"


def first_picture(path):
    with closing(pdfium.PdfDocument(path)) as book:
        return np.array(next(book[0].get_objects()).get_bitmap().to_pil().convert("RGB"), int)


def test_a_pdf_keeps_all_its_pages_and_its_scans_byte_for_byte(out):
    blank_picture().save("cover.png")
    (entry,) = digitize("cover.png", write_book("book.pdf", None, 1)).collection.entries
    assert stored_images(out / "answers.pdf") == stored_images("book.pdf")
    blank, page = rendered(out / "answers.pdf")
    assert blank.min() > 250
    assert_route_lies_on(page, out, entry)
    book = PdfReader(out / "answers.pdf", strict=True)
    source, (bookmark,) = book.outline
    assert (source.title, bookmark.title, book.get_destination_page_number(bookmark)) == (
        "book.pdf",
        "Page 2",
        1,
    )


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_routes_fit_a_page_that_is_turned_cropped_and_locked(out, turn):
    writer = PdfWriter(clone_from=write_book("plain.pdf", 1, quality=95))
    page = writer.pages[0].rotate(turn)
    page.cropbox = RectangleObject([3.6, 7.2, *(float(edge) for edge in page.mediabox[2:])])
    writer.encrypt("", "owner", algorithm="AES-128")
    writer.write("book.pdf")
    summary = digitize("book.pdf")
    (answer,) = rendered(out / "answers.pdf")
    assert_route_lies_on(answer, out, summary.collection.entries[0])
    assert_only_marks_differ(answer, rendered("book.pdf")[0])
    assert not summary.remarks


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_stands_as_its_exif_says(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    corners = Image.fromarray(np.array([[0, 80], [160, 240]], np.uint8)).resize((32, 16), Image.NEAREST)
    data = encoded(corners, "JPEG", exif=exif)
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
    book = Book(Path())
    book.add_picture(data, Overlay(*upright.size), "")
    assert np.abs(as_printed(written(book))[..., 0] - np.array(upright, int)).mean() < 8


def test_a_photo_goes_in_as_it_is_but_its_place_stays_private(out):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "my house"}
    maze_picture(1).convert("RGB").save("photo.jpg", exif=exif, comment="my house", dpi=(200, 200))
    (entry,) = digitize("photo.jpg").collection.entries
    original = Path("photo.jpg").read_bytes()
    assert stored_images(out / "answers.pdf")[0].endswith(original[original.rindex(b"\xff\xda") :])
    assert not any(b"my house" in path.read_bytes() for path in out.rglob("*.*"))
    assert_route_lies_on(as_printed(out / "answers.pdf"), out, entry)


@pytest.mark.parametrize("mode", ["1", "L", "RGB"])
def test_a_scan_keeps_every_pixel_and_gets_a4_margins_and_its_name(out, mode):
    tinted = ImageOps.colorize(maze_picture(1), "navy", "ivory") if mode == "RGB" else maze_picture(1)
    scan = tinted.convert(mode, dither=Image.Dither.NONE)
    scan.save("scan.tif", dpi=(144, 144))
    digitize("scan.tif")
    book = PdfReader(out / "answers.pdf", strict=True)
    (page,), (bookmark,) = book.pages, book.outline
    assert np.array_equal(first_picture(out / "answers.pdf"), scan.convert("RGB"))
    assert (page.mediabox.width, page.mediabox.height) == A4
    assert page.extract_text().strip() == bookmark.title == "scan.tif"
    inked = np.argwhere(rendered(out / "answers.pdf", 72)[0].min(axis=-1) < 250)
    assert inked.min() >= MARGIN - 1 and (inked.max(axis=0)[::-1] <= np.subtract(A4, MARGIN - 1)).all()


def test_without_its_pdf_the_book_has_the_kept_picture_and_says_so(out):
    (entry,) = digitize(write_book("book.pdf", 1)).collection.entries
    Path("book.pdf").rename("away.pdf")
    summary = digitize("book.pdf")
    assert "book.pdf has moved or changed" in summary.remarks[0]
    assert_route_lies_on(as_printed(out / "answers.pdf"), out, entry)
    assert np.abs(first_picture(out / "answers.pdf") - mazelens.open_picture("away.pdf").pixels).mean() < 3


def test_links_and_scripts_stay_behind_and_notes_come_along(out):
    writer = PdfWriter(clone_from=write_book("plain.pdf", 1, None))
    writer.pages[0].add_action(PageTrigger.OPEN, JavaScript("app.alert('a script')"))
    writer.add_annotation(0, annotations.Link(rect=(0, 0, 5, 5), target_page_index=1))
    writer.add_annotation(0, annotations.Text(rect=(0, 0, 2, 2), text="Foxed"))
    writer.write("book.pdf")
    digitize("book.pdf")
    (note,) = PdfReader(out / "answers.pdf", strict=True).pages[0].annotations
    assert note.get_object()["/Contents"] == "Foxed" and b"alert" not in (out / "answers.pdf").read_bytes()


def test_a_pdf_that_cannot_be_taken_apart_gives_its_pictures(out, monkeypatch):
    monkeypatch.setattr("pikepdf.Page.contents_coalesce", lambda page: pikepdf.open(io.BytesIO(b"torn")))
    summary = digitize(write_book("book.pdf", 1))
    assert "book.pdf is damaged" in summary.remarks[0]
    assert_route_lies_on(as_printed(out / "answers.pdf"), out, summary.collection.entries[0])


def test_a_maze_with_no_route_is_labelled_on_its_page(out):
    (entry,) = digitize(write_book("book.tif", 1)).collection.entries
    correct(out, entry, lambda maze: maze.with_wall([(0, 100), (220, 100)]).with_wall([(108, 0), (108, 200)]))
    assert digitize("book.tif").collection.entries[0].status == "no-route"
    assert "No route" in PdfReader(out / "answers.pdf").pages[0].extract_text()


def test_a_typed_maze_gets_a_drawn_page_and_an_empty_book_a_notice(out):
    blank_picture().save("cover.png")
    digitize("cover.png")
    assert "No maze" in PdfReader(out / "answers.pdf").pages[0].extract_text()
    Path("letters.txt").write_text(LETTERS)
    digitize("letters.txt")
    (page,) = PdfReader(out / "answers.pdf", strict=True).pages
    assert set("abc1234") <= set(page.extract_text())


@pytest.mark.parametrize(
    "shape",
    [
        shapes.Line(np.array([[10.0, 10], [80, 20], [60, 50]]), shapes.ROUTE, 9, opacity=0.5),
        shapes.Area(
            [np.array([[5.0, 5], [90, 5], [5, 55]]), np.array([[15.0, 12], [50, 12], [15, 35]])], shapes.INK
        ),
        shapes.Disc((30, 25), 20, shapes.GOAL),
        shapes.Ring((60, 30), 20, shapes.DOUBT, 8),
        shapes.Shade(np.tri(25, 43, dtype=bool), (10.5, 5.5), 2, shapes.REACHED, 1),
        shapes.Patch((39.5, 29.5), np.tri(40, dtype=np.uint8)[..., None] * np.uint8([200, 0, 90]), 40),
    ],
    ids=lambda shape: type(shape).__name__,
)
def test_each_shape_looks_in_the_book_as_it_does_in_an_overlay(shape):
    book = Book(Path())
    book.add_drawing(Overlay(101, 60, [zlib.compress(operators([shape]))]), "")
    expected = render(shapes.Drawing(101, 60, [shape])).astype(int)
    printed = rendered(written(book), 72)[0][66:126, 247:348]
    assert np.abs(printed - expected).sum() < 0.25 * (255 - expected).sum()


def unbalanced(pdf, page):
    page.contents_add(b"0.5 0 0 0.5 20 20 cm q q")


def restored_too_often(pdf, page):
    page.contents_add(b"Q Q 0.5 0 0 0.5 20 20 cm")


def in_a_note(pdf, page):
    look = page.as_form_xobject()
    look.write(look.read_bytes())
    note = pikepdf.Dictionary(Subtype=pikepdf.Name.Stamp, Rect=page.mediabox, F=4, AP={"/N": look})
    page.Annots, page.Contents = [pdf.make_indirect(note)], pdf.make_stream(b"")


def in_a_form_field(pdf, page):
    in_a_note(pdf, page)
    field = page.Annots[0]
    field.Subtype, field.FT, field.T, field.Ff = pikepdf.Name.Widget, pikepdf.Name.Btn, "maze", 65536
    pdf.Root.AcroForm = pikepdf.Dictionary(Fields=[field])


def under_a_hidden_layer(pdf, page):
    layer = pdf.make_indirect(pikepdf.Dictionary(Type=pikepdf.Name.OCG, Name="cover"))
    pdf.Root.OCProperties = pikepdf.Dictionary(OCGs=[layer], D={"/BaseState": pikepdf.Name.OFF})
    page.Resources.Properties = pikepdf.Dictionary(Cover=layer)
    page.contents_add(b"/OC /Cover BDC 0 0 999 999 re f EMC")


@pytest.mark.parametrize(
    "quirk", [unbalanced, restored_too_often, in_a_note, in_a_form_field, under_a_hidden_layer]
)
def test_an_odd_page_comes_out_as_it_looks_with_the_route_on_its_maze(out, quirk):
    with pikepdf.open(write_book("plain.pdf", 1, quality=95)) as pdf:
        quirk(pdf, pdf.pages[0])
        pdf.save("book.pdf")
    summary = digitize("book.pdf")
    (answer,) = rendered(out / "answers.pdf")
    assert_route_lies_on(answer, out, summary.collection.entries[0])
    assert_only_marks_differ(answer, mazelens.open_picture("book.pdf").pixels)
    assert not summary.remarks


@pytest.mark.parametrize("count", [1, 2])
def test_the_notice_of_a_guess_covers_neither_its_own_maze_nor_one_beneath(out, count):
    picture = Image.fromarray(np.vstack([maze_picture(seed + 1) for seed in range(count)]))
    picture.crop(ImageOps.invert(picture).point(lambda tone: tone > 128).getbbox()).save("tight.png")
    collection = digitize("tight.png").collection
    entry, *others = collection.entries
    assert len(others) == count - 1
    doubt = mazelens.Doubt(mazelens.DoubtKind.HARD_TO_READ)
    collection.save(entry.id, replace(collection.open(entry.id).maze, flagged=(doubt,)))
    collection.update_answers()
    (page,) = rendered(out / "answers.pdf")
    walls = np.flatnonzero((page.max(axis=-1) < 60).mean(axis=1) > 0.3)
    notice = np.flatnonzero((np.abs(page.astype(int) - (190, 80, 0)).max(axis=-1) < 8).sum(axis=1) > 9)
    assert len(notice) and notice.min() > walls.max()
