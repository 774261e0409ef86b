"""The lowest layer of a PDF: numbered objects, written as they come, and the table of where they lie."""

from collections.abc import Iterable
from typing import BinaryIO


def numbers(values: Iterable[float]) -> str:
    """PDF has no exponents.

    >>> numbers([1, 0.25, -1e-12])
    '1 0.25 0'
    """
    return " ".join(f"{value:z.8f}".rstrip("0").rstrip(".") for value in values)


def text(value: str) -> str:
    """Any text as a string that needs no escapes."""
    return f"<feff{value.encode('utf-16-be').hex()}>"


def references(objects: Iterable[int]) -> str:
    return " ".join(f"{number} 0 R" for number in objects)


class Objects:
    """The source text of an object is a `str` with one letter for each byte."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._offsets = [0]
        file.write(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")

    def reserve(self) -> int:
        """The number of an object that others must name before it is written."""
        self._offsets.append(0)
        return len(self._offsets) - 1

    def add(self, source: str, number: int | None = None) -> int:
        return self._write(number, source.encode("latin-1"))

    def add_stream(self, entries: str, data: bytes, number: int | None = None) -> int:
        head = f"<<{entries} /Length {len(data)}>>\nstream\n".encode("latin-1")
        return self._write(number, head, data, b"\nendstream")

    def finish(self, root: int, info: int) -> None:
        """A table in the form of a stream, whose offsets may pass the ten digits of the older form."""
        table, start = self.reserve(), self._file.tell()
        self._offsets[table] = start
        rows = b"".join(bytes([bool(offset)]) + offset.to_bytes(6) + b"\0" for offset in self._offsets)
        entries = f"/Type /XRef /W [1 6 1] /Size {table + 1} /Root {root} 0 R /Info {info} 0 R"
        self.add_stream(entries, rows, table)
        self._file.write(f"startxref\n{start}\n%%EOF\n".encode())

    def _write(self, number: int | None, *parts: bytes) -> int:
        number = number or self.reserve()
        self._offsets[number] = self._file.tell()
        self._file.writelines([f"{number} 0 obj\n".encode(), *parts, b"\nendobj\n"])
        return number
