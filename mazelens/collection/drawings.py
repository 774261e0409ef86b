"""Everything that follows from one saved maze: its findings, clean SVG, overlay, previews and PDF marks."""

import zlib
from dataclasses import dataclass
from html import escape

import numpy as np

from mazelens.vision.readings import Pixels

from ..drawing.encoding import encode
from ..drawing.raster import render, scaled
from ..drawing.shapes import Drawing
from ..formats.maze_json.fields import SavedDoubt
from ..mazes import Solution, SymbolSolution, attempt
from ..pages import Answer, Page
from .inputs import printable
from .pdf.marks import operators
from .records import Findings

_PREVIEW_SIDE = 720
_PREVIEW_QUALITY = 80
_PREVIEW_MARGIN = 0.05  # of the maze's span


@dataclass(frozen=True)
class Drawn:
    saved_digest: str
    """Of the .maze.json that it was drawn from, or "" if that is still to be drawn."""
    findings: Findings
    svg: bytes = b""
    overlay: bytes = b""
    overlay_extension: str = "png"
    puzzle_preview: bytes = b""
    answer_preview: bytes = b""
    marks: bytes = b""


def draw(page: Page, saved_digest: str) -> Drawn:
    """`page` holds one maze."""
    shown = page if page.picture is not None else page.redrawn()
    answer = Answer(shown, (attempt(shown.maze),))
    drawing = answer.drawing()
    findings = _findings(answer.solution if shown is page else attempt(page.maze), shown, drawing)
    overlay = render(drawing)
    # The previews come first, because encoding spoils the overlay's pixels.
    window = _window(shown)
    bare = render(shown.drawing()) if shown.picture is None else shown.picture
    previews = _preview(bare[window]), _preview(overlay[window])
    extension = "jpg" if shown.is_photo else "png"
    marks = operators(drawing.shapes if shown.backdrop else answer.shapes())
    svg = _titled(page.to_bytes("svg"), findings.title)
    return Drawn(
        saved_digest, findings, svg, encode(overlay, extension), extension, *previews, zlib.compress(marks)
    )


def _findings(solution: Solution, shown: Page, drawing: Drawing) -> Findings:
    maze = solution.maze
    return Findings.model_validate(
        {
            "title": printable(maze.title),
            "kind": maze.kind,
            "status": solution.status,
            "confidence": round(solution.confidence, 3),
            "size": maze.shape,
            "bounds": np.rint(maze.bounds).astype(int).ravel().tolist(),
            "length": solution.length and round(solution.length, 1),
            "moves": solution.moves,
            "rules": solution.rules if isinstance(solution, SymbolSolution) else None,
            "doubts": list(map(SavedDoubt.of, solution.doubts)),
            "review": shown.review,
            "canvas": (drawing.width, drawing.height) if shown.picture is None else None,
        }
    )


def _window(page: Page) -> tuple[slice, slice]:
    """The rows and columns round the maze, or all of a clean drawing, or of a page that it lies off."""
    corners = np.add(page.maze.bounds, np.array([[-1], [1]]) * (_PREVIEW_MARGIN * page.maze.span + 1))
    (left, top), (right, bottom) = corners.clip(0, (page.width, page.height)).astype(int).tolist()
    if page.picture is None or left >= right or top >= bottom:
        return slice(page.height), slice(page.width)
    return slice(top, bottom), slice(left, right)


def _preview(pixels: Pixels) -> bytes:
    return encode(scaled(pixels, _PREVIEW_SIDE), "jpg", quality=_PREVIEW_QUALITY)


def _titled(svg: bytes, title: str) -> bytes:
    opening, end, rest = svg.partition(b">")
    return opening + end + f"\n<title>{escape(title)}</title>".encode() + rest if title else svg
