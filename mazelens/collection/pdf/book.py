"""A PDF of copied pages, pictures and drawings, with marks over them on a layer that can be hidden."""

from collections.abc import Sequence
from itertools import count
from typing import BinaryIO, NamedTuple

from .copying import CopiedPage, Original
from .images import add_image
from .marks import RESOURCES
from .objects import Objects, numbers, references, text


class Bookmark(NamedTuple):
    title: str
    page_index: int
    children: Sequence["Bookmark"] = ()


class Book:
    """`marks` are `marks.operators`, compressed, in the pixels of a page `width` by `height`."""

    def __init__(self, file: BinaryIO) -> None:
        self.objects = Objects(file)
        self._tree = self.objects.reserve()
        self._pages: list[int] = []
        self._resources = self.objects.add(RESOURCES)
        self._save_state = self.objects.add_stream("", b"q\n")
        self._layer = self.objects.add(f"<</Type /OCG /Name {text('Answers')}>>")
        self._layers: dict[str, str] = {}
        """Those of each original, with the hidden ones among them."""

    def __len__(self) -> int:
        return len(self._pages)

    def add_copy(
        self,
        original: Original,
        number: int,
        to_page: Sequence[float],
        width: int,
        height: int,
        marks: Sequence[bytes],
    ) -> None:
        self._layers[original.layers] = original.hidden_layers
        self._add(original.copy(number), self._forms(marks, to_page, width, height, layered=True))

    def add_picture(self, data: bytes, width: int, height: int, scale: float, marks: Sequence[bytes]) -> None:
        image, upright = add_image(self.objects, data)
        across, down = numbers([width * scale]), numbers([height * scale])
        contents = self.objects.add_stream(
            "", f"{across} 0 0 {down} 0 0 cm {upright} cm /Picture Do".encode()
        )
        page = CopiedPage(f"/MediaBox [0 0 {across} {down}]", "", f"/Picture {image} 0 R", f"{contents} 0 R")
        self._add(page, self._forms(marks, _from_pixels(height, scale), width, height, layered=True))

    def add_drawing(self, width: int, height: int, scale: float, marks: Sequence[bytes]) -> None:
        page = CopiedPage(f"/MediaBox [0 0 {numbers([width * scale, height * scale])}]", "", "", "")
        self._add(page, self._forms(marks, _from_pixels(height, scale), width, height, layered=False))

    def finish(self, title: str, bookmarks: Sequence[Bookmark]) -> None:
        add, outline = self.objects.add, self.objects.reserve()
        add(f"<</Type /Pages /Count {len(self)} /Kids [{references(self._pages)}]>>", self._tree)
        add(f"<</Type /Outlines {self._children(outline, bookmarks, is_open=True)}>>", outline)
        layers = (
            f"<</OCGs [{self._layer} 0 R {' '.join(self._layers)}]"
            f" /D <</Order [{self._layer} 0 R] /OFF [{' '.join(self._layers.values())}]>>>>"
        )
        root = add(
            f"<</Type /Catalog /Pages {self._tree} 0 R /Outlines {outline} 0 R /OCProperties {layers}>>"
        )
        self.objects.finish(root, add(f"<</Title {text(title)} /Producer (mazelens)>>"))

    def _forms(
        self, marks: Sequence[bytes], to_page: Sequence[float], width: int, height: int, *, layered: bool
    ) -> list[int]:
        entries = (
            f"/Subtype /Form /BBox [-1 -1 {width} {height}] /Matrix [{numbers(to_page)}]"
            f" /Resources {self._resources} 0 R /Filter /FlateDecode"
        ) + (f" /OC {self._layer} 0 R" if layered else "")
        return [self.objects.add_stream(entries, each) for each in marks]

    def _add(self, page: CopiedPage, forms: Sequence[int]) -> None:
        # The page may come from an earlier answer book, and have such names already.
        free = (f"/Answer{number}" for number in count() if f"/Answer{number} " not in page.xobjects)
        named = dict(zip(free, forms, strict=False))
        drawing = self.objects.add_stream("", ("\nQ " + " ".join(f"{name} Do" for name in named)).encode())
        xobjects = " ".join([page.xobjects, *(f"{name} {form} 0 R" for name, form in named.items())])
        source = (
            f"<</Type /Page /Parent {self._tree} 0 R {page.entries}"
            f" /Resources <<{page.resources} /XObject <<{xobjects}>>>>"
            f" /Contents [{self._save_state} 0 R {page.contents} {drawing} 0 R]>>"
        )
        self._pages.append(self.objects.add(source))

    def _children(self, parent: int, bookmarks: Sequence[Bookmark], *, is_open: bool) -> str:
        """Write a list of bookmarks, and give the entries by which their parent holds them."""
        own = [self.objects.reserve() for _ in bookmarks]
        for place, (number, bookmark) in enumerate(zip(own, bookmarks, strict=True)):
            before = f"/Prev {own[place - 1]} 0 R" if place else ""
            after = f"/Next {own[place + 1]} 0 R" if place + 1 < len(own) else ""
            self.objects.add(
                f"<</Title {text(bookmark.title)} /Parent {parent} 0 R {before} {after}"
                f" /Dest [{self._pages[bookmark.page_index]} 0 R /Fit]"
                f" {self._children(number, bookmark.children, is_open=False)}>>",
                number,
            )
        shown = len(own) if is_open else -len(own)
        return f"/First {own[0]} 0 R /Last {own[-1]} 0 R /Count {shown}" if own else ""


def _from_pixels(height: int, scale: float) -> tuple[float, ...]:
    return scale, 0, 0, -scale, scale / 2, (height - 0.5) * scale
