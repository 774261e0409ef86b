"""From a picture file of any usual kind, a Pillow image or an array to upright RGB pixels."""

from typing import BinaryIO

from . import raster
from .conversion import picture_from_array, picture_from_image
from .picture import MOST_PIXELS, Picture, require_page
from .signatures import head_of, is_pdf, is_picture, is_svg

__all__ = [
    "MOST_PIXELS",
    "Picture",
    "count_pages",
    "is_pdf",
    "is_picture",
    "load_picture",
    "picture_from_array",
    "picture_from_image",
    "require_page",
]


def load_picture(file: BinaryIO, page: int = 1) -> Picture:
    """Decode one page of a file, whose content tells its format."""
    head = head_of(file)
    if is_svg(head):
        from .svg import render_svg

        require_page(page, 1)
        return render_svg(file)
    if is_pdf(head):
        from .pdf import render_page

        return render_page(file, page)
    return raster.decode_page(file, page)


def count_pages(file: BinaryIO) -> int:
    """How many pages a picture file has, without decoding any."""
    head = head_of(file)
    if is_svg(head):
        return 1
    if is_pdf(head):
        from .pdf import opened_pdf

        with opened_pdf(file) as document:
            return len(document)
    return raster.count_pages(file)
