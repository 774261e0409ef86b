"""A loaded picture, and the limits that every format is held to."""

from dataclasses import dataclass

from mazelens.solver.errors import BadInput

from ..readings import Pixels

MOST_PIXELS = 256_000_000


@dataclass(frozen=True, eq=False)
class Picture:
    """One page of a file, upright and at full size."""

    pixels: Pixels
    is_photo: bool = False
    """Whether it came in a camera's format, so that JPEG suits its overlay."""
    page_count: int = 1
    is_rendered: bool = False
    """Whether it is a page of a PDF or an SVG."""


def require_page(page: int, count: int) -> None:
    if not 1 <= page <= count:
        choice = f"from 1 to {count}" if count > 1 else "1, the only page"
        raise BadInput(f"There is no page {page}: give --pages {choice}.")


def require_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise too_large()


def too_large() -> BadInput:
    return BadInput(
        f"The picture has more than {MOST_PIXELS // 10**6} million pixels: scale it down or crop it."
    )


def damaged() -> BadInput:
    return BadInput("The picture is cut off or damaged: copy or save it again.")
