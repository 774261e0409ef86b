"""Adding our sheet to a user's workbook. Saved by openpyxl, it would lose shapes and formulas' results."""

import io
import itertools
import posixpath
import re
import zipfile
from copy import deepcopy
from typing import Any

from lxml import etree

from mazelens.solver.errors import CannotWrite

_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"
_TYPES = "[Content_Types].xml"
_SELECTED = re.compile(rb'(<(?:\w+:)?sheetView\b[^>]*?) tabSelected="\w+"')
_LARGEST_UNPACKED = 2**30  # bytes


def add_sheet(workbook: bytes, single: bytes, name: str) -> bytes:
    """The workbook with the only sheet of `single`, which openpyxl wrote, as its last and active one."""
    try:
        with zipfile.ZipFile(io.BytesIO(workbook)) as theirs, zipfile.ZipFile(io.BytesIO(single)) as ours:
            if sum(item.file_size for item in theirs.infolist()) > _LARGEST_UNPACKED:
                raise CannotWrite("The workbook is too large to copy: write the answer as a .png.")
            parts = {item.filename: theirs.read(item) for item in theirs.infolist() if not item.is_dir()}
            sheet, styles = (_parsed(ours.read(f"xl/{part}.xml")) for part in ("worksheets/sheet1", "styles"))
        _graft(parts, sheet, styles, name)
    except (zipfile.BadZipFile, etree.XMLSyntaxError, KeyError, IndexError, TypeError) as error:
        raise CannotWrite("The workbook cannot take another sheet: save it again as .xlsx first.") from error
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in parts.items():
            archive.writestr(path, content)
    return file.getvalue()


def _graft(parts: dict[str, bytes], sheet: Any, our_styles: Any, name: str) -> None:
    book_path = _target(_parsed(parts["_rels/.rels"]), "officeDocument", "")
    folder, book_name = posixpath.split(book_path)
    links_path = f"{folder}/_rels/{book_name}.rels"
    styles_path = _target(_parsed(parts[links_path]), "styles", folder)
    trees = {path: _parsed(parts[path]) for path in (book_path, links_path, styles_path, _TYPES)}
    book, links, styles, types = trees.values()
    _drop_macros(parts, links, types, book_path)

    first_style = _append_styles(styles, our_styles)
    for cell in sheet.iterfind(".//{*}c[@s]"):
        cell.set("s", str(first_style + int(cell.get("s"))))
    for path in parts:  # two selected sheets would be edited as one
        if "worksheets/" in path:
            parts[path] = _SELECTED.sub(rb"\1", parts[path], count=1)

    path = _unused(f"{folder}/worksheets/sheet{{}}.xml", {path.lower() for path in parts})
    link = _unused("rId{}", {each.get("Id").lower() for each in links})
    _add(links, "Relationship", Id=link, Type=f"{_OFFICE}/worksheet", Target=posixpath.relpath(path, folder))
    _add(types, "Override", PartName=f"/{path}", ContentType=_TYPE.format("worksheet"))
    sheets = book.find("{*}sheets")
    names = {each.get("name").lower() for each in sheets}
    number = str(max(int(each.get("sheetId")) for each in sheets) + 1)
    title = _unused(f"{name} {{}}", {*names, f"{name} 1".lower()}) if name.lower() in names else name
    _add(sheets, "sheet", name=title, sheetId=number).set(f"{{{_OFFICE}}}id", link)
    for view in book.iterfind(".//{*}workbookView"):
        view.set("activeTab", str(len(sheets) - 1))
    for changed, tree in (trees | {path: sheet}).items():
        parts[changed] = etree.tostring(tree, xml_declaration=True, encoding="UTF-8", standalone=True)


def _parsed(xml: bytes) -> Any:
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False, remove_comments=True))


def _target(links: Any, kind: str, folder: str) -> str:
    targets = [link.get("Target") for link in links if link.get("Type").endswith(f"/{kind}")]
    return str(posixpath.normpath(posixpath.join(folder, targets[0])).lstrip("/"))


def _unused(pattern: str, taken: set[str]) -> str:
    return next(name for name in map(pattern.format, itertools.count(1)) if name.lower() not in taken)


def _add(parent: Any, tag: str, **attributes: str) -> Any:
    return etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, tag), attributes)


def _append_styles(theirs: Any, ours: Any) -> int:
    """Put our styles after theirs, and give the number of our first."""
    firsts = {}
    for kind in ("fonts", "fills", "borders", "cellXfs"):
        listed = theirs.find(f"{{*}}{kind}")
        firsts[kind] = len(listed)
        for entry in map(deepcopy, ours.find(f"{{*}}{kind}")):
            for part in ("font", "fill", "border") if kind == "cellXfs" else ():
                entry.set(f"{part}Id", str(firsts[f"{part}s"] + int(entry.get(f"{part}Id"))))
                entry.set(f"apply{part.title()}", "1")
            listed.append(entry)
        listed.set("count", str(len(listed)))
    return firsts["cellXfs"]


def _drop_macros(parts: dict[str, bytes], links: Any, types: Any, book_path: str) -> None:
    """Excel refuses a file named .xlsx that has any."""
    for path in [path for path in parts if "vbaProject" in path]:
        del parts[path]
    for entry in [*links, *types]:
        if "vbaProject" in entry.get("Target", entry.get("PartName", "")):
            entry.getparent().remove(entry)
        elif entry.get("PartName") == f"/{book_path}":
            entry.set("ContentType", _TYPE.format("sheet.main"))
