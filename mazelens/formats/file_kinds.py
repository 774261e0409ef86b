"""Telling what a file is by its content. One that mazelens does not read is called what it is."""

import re
import zipfile
from typing import BinaryIO, Literal

from mazelens.solver.errors import BadInput
from mazelens.vision.loading.signatures import head_of, is_picture

FileKind = Literal["picture", "workbook", "text"]

_TO_PDF = "export it as a PDF"
_UNPACK = "unpack it, and give the files inside"
_FOREIGN = {
    rb"\xd0\xcf\x11\xe0": "an old .xls or .doc, or is encrypted: save it as .xlsx or PDF, with no password",
    rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf|\xfd7zXZ|BZh[1-9]1AY": f"a compressed archive: {_UNPACK}",
    rb"\{\\rtf": "rich text (RTF): save it as plain text",
    rb"%!PS|\xc5\xd0\xd3\xc6": f"PostScript: {_TO_PDF}",
    rb"8BPS": "a Photoshop file: export it as a PNG",
    rb"(?i:\W*<(?:!doctype html|html))": "a web page: save the maze's picture from it, or print it to a PDF",
}
_ZIPPED = {
    "word/": f"a Word document: {_TO_PDF}",
    "ppt/": f"a PowerPoint presentation: {_TO_PDF}",
    "xl/workbook.bin": "a binary workbook (.xlsb): save it as .xlsx",
    "content.xml": "an OpenDocument file: save a spreadsheet as .xlsx, and anything else as a PDF",
    "Index/": "an iWork file: export a spreadsheet as .xlsx, and anything else as a PDF",
    "META-INF/container.xml": "an e-book: convert it to a PDF",
}
_UTF_16 = (b"\xff\xfe", b"\xfe\xff")


def kind_of(file: BinaryIO) -> FileKind:
    head = head_of(file)
    if not head:
        raise BadInput("The file is empty: copy or save it again.")
    if is_picture(head):
        return "picture"
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        _require_workbook(file)
        return "workbook"
    for signature, what in _FOREIGN.items():
        if re.match(signature, head):
            raise BadInput(f"This is {what}.")
    if b"\0" in head and not head.startswith(_UTF_16):
        raise BadInput(
            "This file is damaged or of a kind that mazelens does not read: give a JPEG, PNG, HEIC, WebP,"
            " AVIF, GIF, BMP, TIFF, SVG or PDF, a workbook, text or a .maze.json."
        )
    return "text"


def _require_workbook(file: BinaryIO) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            names = archive.namelist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise BadInput("This is a damaged workbook or zip archive: copy or save it again.") from None
    file.seek(0)
    for part, what in _ZIPPED.items():
        if any(name.startswith(part) for name in names):
            raise BadInput(f"This is {what}.")
    if not any(name.startswith("xl/") for name in names):
        raise BadInput(f"This is a zip archive: {_UNPACK}.")
