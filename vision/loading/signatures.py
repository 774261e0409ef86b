"""Telling a picture's format from its first bytes."""

import re
from typing import BinaryIO

HEAD_SIZE = 16_384  # room for the comments and declarations that editors put before an SVG's root

_PDF_HEADER_REACH = 1024
_RASTER = re.compile(
    rb"(?P<JPEG>\xff\xd8\xff)|(?P<PNG>\x89PNG)|(?P<GIF>GIF8[79]a)|(?P<BMP>BM.{12}.\0\0\0)|(?P<WEBP>RIFF.{4}WEBP)"
    rb"|(?P<TIFF>II[*+]\0|MM\0[*+])|(?P<AVIF>.{4}ftyp(?:avi[fs]|m[is]f1.{4,24}avif))"
    rb"|(?P<HEIF>.{4}ftyp(?:he[iv][cxms]|m[is]f1))",
    re.DOTALL,
)
_SVG = re.compile(
    rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?"
    rb"(?>\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\])?\s*>)*+<(?:\w+:)?svg[\s>]",
    re.DOTALL,
)


def head_of(file: BinaryIO) -> bytes:
    file.seek(0)
    head = file.read(HEAD_SIZE)
    file.seek(0)
    return head


def raster_format(head: bytes) -> str | None:
    """Pillow's name for the format, if it is one that mazelens reads."""
    match = _RASTER.match(head)
    return match.lastgroup if match else None


def is_pdf(head: bytes) -> bool:
    return b"%PDF-" in head[:_PDF_HEADER_REACH] and not raster_format(head) and not head.startswith(b"PK")


def is_svg(head: bytes) -> bool:
    return bool(_SVG.match(head.replace(b"\0", b"")))  # without its zeros, UTF-16 markup is ASCII


def is_picture(head: bytes) -> bool:
    return bool(raster_format(head)) or is_pdf(head) or is_svg(head)
