"""What surrounds the strands of a generated tangle, and what can be mistaken for them."""

from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from mazelens.solver.geometry import Points

from .lettering import Font
from .tangles_layout import Tip
from .tangles_strokes import Colour, Film, Pen, Pixels, any_colour, ink_on

TERMINALS = ("label", "dot", "box", "disc", "drawing")


class Props:
    """What pages are decorated with: doodles and Pillow's own font, which need nothing installed."""

    def drawing(self, size: float, rng: np.random.Generator, *, line_art: bool) -> Pixels:
        """In RGBA, with its longer side at `size`."""
        sprite = _doodle(rng, 128 / size * rng.uniform(1, 3), line_art=line_art)
        return np.asarray(
            cv2.resize(sprite, (max(2, round(size)),) * 2, interpolation=cv2.INTER_AREA), np.uint8
        )

    def font(self, points: int, rng: np.random.Generator) -> Font:
        return ImageFont.load_default(points)

    def text(
        self, words: str, size: float, colour: Colour, rng: np.random.Generator, *, hollow: bool = False
    ) -> Pixels:
        font = self.font(max(7, round(size)), rng)
        stroke = int(rng.integers(1, 3)) * hollow
        left, top, right, bottom = font.getbbox(words, stroke_width=stroke)
        image = Image.new("RGBA", (int(right - left) + 2, int(bottom - top) + 2), (*colour, 0))
        fill = "white" if hollow else colour
        ImageDraw.Draw(image).text(
            (1 - left, 1 - top), words, fill, font, stroke_width=stroke, stroke_fill=colour
        )
        return np.array(image)


def paste(page: Pixels, sprite: Pixels, centre: Points, opacity: float = 1) -> None:
    left, top = (centre - (np.array(sprite.shape[1::-1]) - 1) / 2).round().astype(int)
    under = page[max(0, top) : max(0, top + len(sprite)), max(0, left) : max(0, left + sprite.shape[1])]
    part = sprite[max(0, -top) :, max(0, -left) :][: under.shape[0], : under.shape[1]]
    under[:] = under + part[..., 3:] * np.float32(opacity / 255) * (part[..., :3] - under.astype(np.float32))


def background(shape: tuple[int, int], props: Props, rng: np.random.Generator) -> tuple[Pixels, Colour]:
    """A page and its main colour: mostly white, at times tinted, dark, shaded, ruled or watermarked."""
    papers = [
        (255, 255, 255),
        any_colour(rng, (0.02, 0.5), (0.85, 1)),
        any_colour(rng, (0.2, 0.9), (0.1, 0.8)),
    ]
    paper = papers[rng.choice(3, p=[0.6, 0.3, 0.1])]
    page, size = np.full((*shape, 3), paper, np.uint8), np.array(shape[::-1])
    if paper != papers[0] and rng.random() < 0.5:
        field = cv2.resize(
            rng.normal(0, 1, (4, 4)).astype(np.float32), shape[::-1], interpolation=cv2.INTER_CUBIC
        )
        field = field if rng.random() < 0.5 else (field * 40).clip(-1, 1)
        page = (
            (page + field[..., None] * rng.normal(0, 12, 3).astype(np.float32)).clip(0, 255).astype(np.uint8)
        )
    if rng.random() < 0.05:
        pitch = int(rng.integers(10, 30))
        page[::pitch] = page[::pitch] * 0.88
        page[:, ::pitch] = page[:, ::pitch] * 0.88
    if rng.random() < 0.15:
        mark = props.text(_words(rng), rng.uniform(14, 50), (128, 128, 128), rng)
        mark = mark if rng.random() < 0.5 else props.drawing(rng.uniform(20, 120), rng, line_art=False)
        opacity = rng.choice([0.12, 0.2, 0.45])
        for _ in range(rng.integers(2, 8)):
            paste(page, mark, rng.random(2) * size, opacity)
    return page, paper


def draw_terminals(
    page: Pixels,
    tips: Sequence[Tip],
    labels: Sequence[str],
    kind: str,
    room: float,
    pen: Pen,
    inks: tuple[Colour, Colour],
    props: Props,
    rng: np.random.Generator,
) -> None:
    """Draw what the strands lead to, each no larger than `room`.

    `inks` are those of the strands and of print.
    """
    film, (strand, black) = Film(page.shape), inks
    gap = rng.choice([-1, rng.uniform(2, 4 + room / 6) + pen.width / 2])
    line_art, edge, radius = (
        rng.random() < 0.4,
        rng.uniform(0.8, 2.8),
        min(room / 2, rng.uniform(10, 24) + pen.width),
    )
    fill = (255, 255, 255) if rng.random() < 0.6 else any_colour(rng, (0.1, 0.7), (0.85, 1))
    rim = strand if rng.random() < 0.3 else (40, 40, 40)
    around, power = np.linspace(0, 2 * np.pi, 49), 1 if kind != "box" else rng.uniform(0.05, 0.35)
    ring = np.column_stack([np.cos(around), np.sin(around)])
    ring = np.sign(ring) * np.abs(ring) ** power
    sprites, arrows = [], rng.random() < 0.3
    for tip, label in zip(tips, labels, strict=True):
        if kind == "dot":
            head = np.array([(1, 0), (-0.8, 1), (-0.8, -1)]) @ [tip.outward, tip.sideways] if arrows else ring
            film.fill(
                tip.at + head * (pen.width * 0.8 + radius / 5), strand if pen.style != "tube" else black
            )
        elif kind in ("box", "disc"):
            centre = tip.at + tip.outward * radius
            film.fill(centre + ring * radius, fill)
            film.line(centre + ring * radius, edge, rim)
            sprites.append((props.text(label, radius * 1.2, (20, 20, 20), rng), centre))
        elif kind == "label":
            sprite = props.text(label, radius * 1.4, black, rng)
            sprites.append((sprite, tip.at + tip.outward * (max(gap, 2) + np.array(sprite.shape[1::-1]) / 2)))
        else:
            sprite = props.drawing(room * rng.uniform(0.8, 1), rng, line_art=line_art)
            sprites.append((sprite, tip.at + tip.outward * gap - nearest_part(sprite, tip)))
    film.lay_over(page, shadow=rng.normal(0, 2.5, 2) if rng.random() < 0.3 else None)
    for sprite, centre in sprites:
        paste(page, sprite, centre)


def covered(shape: tuple[int, int], strands: Sequence[Points], pen: Pen) -> Pixels:
    """1 on and just beside the strands."""
    mask = np.zeros(shape, np.uint8)
    cv2.polylines(mask, [line[::4].astype(np.int32) for line in strands], False, 1, int(pen.width) + 6)
    return mask


def draw_trimmings(
    page: Pixels, taken: Pixels, black: Colour, props: Props, rng: np.random.Generator
) -> None:
    """A frame, and drawings and words wherever nothing is `taken`."""
    size = np.array(page.shape[1::-1])
    if rng.random() < 0.25:
        inset = int(rng.integers(1, 8))
        cv2.rectangle(page, (inset, inset), (size - inset - 1).tolist(), black, int(rng.integers(1, 4)))
    room = cv2.distanceTransform(1 - taken, cv2.DIST_L2, 3)
    for _ in range(rng.integers(0, 16)):
        x, y = rng.integers(size)
        if room[y, x] < 12:
            continue
        if rng.random() < 0.6:
            sprite = props.drawing(
                min(1.5 * room[y, x], rng.uniform(40, 220)), rng, line_art=rng.random() < 0.4
            )
        else:
            points = np.exp(rng.uniform(2.2, 4))
            sprite = props.text(_words(rng), points, black, rng, hollow=points > 24 and rng.random() < 0.4)
        height, width = sprite.shape[0] // 2 + 2, sprite.shape[1] // 2 + 2
        under = np.s_[max(0, y - height) : y + height, max(0, x - width) : x + width]
        if not taken[under].any():
            paste(page, sprite, np.array([x, y], float))
            taken[under] = 1


def draw_walls(page: Pixels, paper: Colour, rng: np.random.Generator) -> None:
    """Walls like those of a square, round or hand-drawn maze. They are no strands."""
    size = np.array(page.shape[1::-1])
    pitch = np.exp(rng.uniform(np.log(5), np.log(45)))
    cells = max(4, int(0.8 * size.min() / pitch))
    film, ink = Film(page.shape), ink_on(paper, rng, plain=rng.random() < 0.6)
    width, round_ = max(0.7, pitch * np.exp(rng.uniform(-2.8, -0.7))), rng.random() < 0.35
    wobble, turn = rng.choice([0, 0, pitch * 0.5]), rng.choice([0, 0, rng.uniform(0, np.pi)])
    for corner in np.ndindex(cells + 1, cells + 1):
        step = np.eye(2)[rng.integers(2)] * rng.choice([-1, 1])
        wall = (corner + np.linspace(0, 1, 4)[:, None] * step).clip(0, cells) / cells - 0.5
        place = (wall[:, 0] + 1j * wall[:, 1]) * cells * pitch * np.exp(1j * turn)
        if round_:
            place = (wall[:, 0] + 0.6) * cells * pitch * np.exp(2j * np.pi * wall[:, 1])
        points = np.column_stack([place.real, place.imag])
        film.line(points + wobble * np.sin(points[:, ::-1] / pitch) + size / 2, width, ink)
    film.lay_over(page)


def nearest_part(sprite: Pixels, tip: Tip) -> Points:
    """From a sprite's centre to its opaque pixel that a strand heading outward meets first."""
    solid = np.argwhere(sprite[..., 3] >= min(128, sprite[..., 3].max()))[:, ::-1]
    offsets = solid - (np.array(sprite.shape[1::-1]) - 1) / 2
    return np.asarray(offsets[np.argmin(offsets @ tip.outward + 0.3 * np.abs(offsets @ tip.sideways))])


def _words(rng: np.random.Generator) -> str:
    letters = list("eetaoinshrdlcumwgypSCOMJ38")
    return " ".join("".join(rng.choice(letters, rng.integers(2, 7))) for _ in range(rng.integers(1, 5)))


def _doodle(rng: np.random.Generator, pen: float, *, line_art: bool) -> Pixels:
    """A creature of outlined ovals with two eyes."""
    sprite, black, width = np.zeros((128, 128, 4), np.uint8), (20, 20, 20, 255), int(np.clip(pen, 1, 5))
    limbs = [(rng.integers(32, 96, 2), rng.integers(6, 30, 2)) for _ in range(rng.integers(5))]
    for centre, radii in [*limbs, (np.array([64, 64]), rng.integers(28, 58 - 5 * len(limbs), 2))]:
        colour = (255, 255, 255) if line_art else any_colour(rng, (0.2, 0.9), (0.7, 1))
        turn = rng.uniform(0, 180)
        cv2.ellipse(sprite, centre.tolist(), radii.tolist(), turn, 0, 360, (*colour, 255), -1)
        cv2.ellipse(sprite, centre.tolist(), radii.tolist(), turn, 0, 360, black, width, cv2.LINE_AA)
    for x in (54, 74):
        cv2.circle(sprite, (x, 56), 4, black, -1, cv2.LINE_AA)
    cv2.ellipse(sprite, (64, 68), (14, 10), 0, 20, 160, black, width, cv2.LINE_AA)
    return sprite
