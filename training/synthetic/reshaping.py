"""Change a carved design as a draughtsman might: round it, clip it to a figure, add entries or a frame."""

from dataclasses import replace

import cv2
import numpy as np

from mazelens.solver.geometry import Points

from . import canvas, lettering
from .canvas import Layer, log_uniform
from .designs import Design

FIGURE_SIDE = 128  # pixels of the mask that a figure is cut from


def distorted(design: Design, rng: np.random.Generator) -> Design:
    """The design turned, tapered, bulging, uneven or wobbly."""
    reach = np.abs(design.walls).max()
    angle = rng.choice([0, 0, rng.normal(0, 0.1), rng.uniform(0, np.pi)])
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    taper = rng.choice([0, 0, 0, rng.uniform(0, 0.5)]) / reach
    squash = rng.choice([1, 1, rng.uniform(0.55, 1)])
    bulge = rng.choice([0, 0, 0, 0, 0, rng.uniform(-0.2, 0.35)])
    unevenness, beat = rng.choice([0, 0, 0, rng.uniform(0.2, 0.6)]), rng.uniform(0.5, 2.2, 2)
    waves = rng.normal(0, 1, (5, 2, 2)) * log_uniform(rng, 0.3, 1.6)
    if rng.random() < 0.3:
        waves *= np.eye(2)
    sway = rng.choice([0, 0, 0.03, 0.06, 0.1]) / max(0.4, np.abs(waves).mean())
    phases = rng.uniform(0, 7, (5, 2))

    def move(points: Points) -> Points:
        points = points + unevenness * np.sin(points * beat + phases[0]) / beat
        points = points + sway * sum(
            np.sin(points @ wave + at) for wave, at in zip(waves, phases, strict=True)
        )
        points = points * (1 + bulge * (np.linalg.norm(points, axis=-1, keepdims=True) / reach - 1))
        x, y = points[..., 0], points[..., 1]
        return np.stack([x * (1 + taper * y), y * squash], axis=-1) @ turn

    return design.moved(move)


def rounded(design: Design, passes: int) -> Design:
    """Curves for corners. The border stays where it is."""
    pinned = np.vstack([design.porches, design.crossings[:, :2]])
    return replace(
        design,
        walls=_smoothed(design.walls, passes, design.border),
        passages=_smoothed(design.passages, passes // 2 + 1, pinned),
    )


def with_loose_ends(design: Design, rng: np.random.Generator) -> Design:
    """Walls that stop short or run on, so that doors differ in width."""
    numbers = _vertex_numbers(np.vstack([design.walls, design.border]))
    free = (np.bincount(numbers.ravel())[numbers] == 1)[: len(design.walls), :, None]
    runs = design.walls - design.walls[:, ::-1]
    return replace(design, walls=design.walls + free * runs * rng.uniform(-0.5, 0.4, (len(runs), 2, 1)))


def with_entries(design: Design, rng: np.random.Generator) -> Design:
    """A corridor leading out from each gate."""
    steps = (design.porches[:, 1:] - design.porches[:, :1]) * rng.uniform(0.7, 3.5)
    posts = _gateposts(design)
    sides = np.stack([posts, posts + steps], axis=2).reshape(-1, 2, 2)
    porches, route = design.porches + steps, design.route.copy()
    route[[0, -1][: design.gated_ends]] = porches[: design.gated_ends, 0]
    return replace(
        design,
        walls=np.vstack([design.walls, sides]),
        border=np.vstack([design.border, sides]),
        cells=[*design.cells, *np.concatenate([posts, (posts + steps)[:, ::-1]], axis=1)],
        passages=np.vstack([design.passages, np.stack([design.porches[:, 0], porches[:, 1]], axis=1)]),
        porches=porches,
        route=route,
    )


def with_wide_gates(design: Design, rng: np.random.Generator) -> Design:
    """Gates that take in the outer wall of the next cell too."""
    walls, border, porches, route = design.walls, design.border, design.porches.copy(), design.route.copy()
    for porch in porches:
        beside = porch[0] + (porch[1] - porch[0])[::-1] * (1, -1) * rng.choice([-0.5, 0.5])
        gone = border[np.hypot(*(border.mean(axis=1) - beside).T) < 1].mean(axis=1)
        walls, border = (
            lines[(np.linalg.norm(lines.mean(axis=1)[:, None] - gone, axis=2) > 1e-6).all(axis=1)]
            for lines in (walls, border)
        )
        porch += (gone.mean(axis=0) - porch[0]) / 2 if len(gone) else 0
    route[[0, -1][: design.gated_ends]] = porches[: design.gated_ends, 0]
    return replace(design, walls=walls, border=border, porches=porches, route=route)


def with_narrow_gates(design: Design, share: float) -> Design:
    """Gates that are open for only this share of their cell."""
    stubs = _jambs(_gateposts(design), design.porches[:, :1], share)
    return replace(design, walls=np.vstack([design.walls, stubs]), border=np.vstack([design.border, stubs]))


def with_doorways(design: Design, share: float) -> Design:
    """Every cell is a room, with a door of this share of the wall where the way goes on."""
    jambs = _jambs(design.edges, design.edges.mean(axis=1, keepdims=True), share)
    design = with_narrow_gates(design, share)
    return replace(design, walls=np.vstack([design.walls, jambs]))


def _jambs(posts: Points, middles: Points, share: float) -> Points:
    """Walls from each pair of posts towards its middle, which leave this share open."""
    return np.stack([posts, middles + (posts - middles) * share], axis=2).reshape(-1, 2, 2)


def _gateposts(design: Design) -> Points:
    """The two ends of the outer wall at each gate."""
    corners = np.unique(design.border.reshape(-1, 2).round(4), axis=0)
    return corners[np.linalg.norm(corners - design.porches[:, :1], axis=2).argsort()[:, :2]]


def swirled(design: Design, rng: np.random.Generator) -> Design:
    """Twisted and swollen round a point, so that corridors curl and differ in width."""
    reach = np.abs(design.border).max()
    eye, twist, swell = rng.uniform(-0.4, 0.4, 2) * reach, rng.uniform(-1.3, 1.3), rng.uniform(-0.45, 0.45)

    def move(points: Points) -> Points:
        offsets = (points - eye) @ np.array([1, 1j])
        offsets = offsets * np.exp((swell + 1j * twist) * np.exp(-2 * np.abs(offsets / reach) ** 2))
        moved: Points = np.stack([offsets.real, offsets.imag], axis=-1) + eye
        return moved

    return design.moved(move)


def framed(design: Design, rng: np.random.Generator) -> Design:
    """A closed frame, tied to the maze by stubs, with room for a picture at each end.

    The frame keeps the walker in, so the maze's own outer wall may have long gaps.
    """
    rim, points = design.border, design.border.reshape(-1, 2)
    if design.gated_ends:
        steps = (design.porches[:, 1] - design.porches[:, 0]) * rng.uniform(1, 2.3, (2, 1))
        stands = design.porches[:, 0] + steps
        points, route = np.vstack([points, stands + steps]), np.vstack([stands[:1], design.route, stands[1:]])
    else:
        design = with_clearings(design, rng.uniform(1.1, 2.3), walled=False)
        route = design.route
    low, high = points.min(axis=0) - rng.uniform(0.5, 1.1), points.max(axis=0) + rng.uniform(0.5, 1.1)
    corners = np.array([low, [high[0], low[1]], high, [low[0], high[1]]])
    frame = np.stack([corners, np.roll(corners, 1, axis=0)], axis=1)
    gaps = rim.mean(axis=1)[rng.random(len(rim)) < rng.uniform(0.12, 0.6)]
    walls = design.walls[
        (np.linalg.norm(design.walls.mean(axis=1)[:, None] - gaps, axis=2) > 1e-6).all(axis=1)
    ]
    axis, stubs = np.abs(route[0] - route[-1]).argmin(), []
    for side, edge in ((-1, low), (1, high)):
        posts = rng.permutation(walls.reshape(-1, 2))
        for post in posts[np.argsort(-side * posts[:, axis], kind="stable")[: rng.integers(1, 3)]]:
            stubs.append([post, np.where(np.arange(2) == axis, edge, post)])
    framed = replace(
        design,
        walls=np.vstack([walls, frame, np.reshape(stubs, (-1, 2, 2))]),
        border=frame,
        cells=[corners],
        porches=design.porches[:0],
        route=route,
    )
    return framed.moved(lambda points: points - corners.mean(axis=0))


def with_clearings(design: Design, radius: float, *, walled: bool = True) -> Design:
    """Take away the walls round the ends that are no gates, as worksheets do to fit a cartoon."""
    low, high = design.border.min(axis=(0, 1)) + 0.8 * radius, design.border.max(axis=(0, 1)) - 0.8 * radius
    inner, route = [0, -1][design.gated_ends :], design.route.copy()
    route[inner] = route[inner].clip(low, high)
    offsets = design.walls.mean(axis=1)[:, None] - route[inner]
    kept = design.walls[np.abs(offsets).max(axis=2).min(axis=1) > radius]
    return replace(design, walls=np.vstack([kept, design.border]) if walled else kept, route=route)


def without_dead_ends(design: Design) -> Design:
    """Only the route is left of the corridors, as in a labyrinth."""
    route = np.stack([design.route[:-1], design.route[1:]], axis=1)
    return replace(design, passages=np.vstack([route, design.porches]))


def pruned(design: Design, passes: int) -> Design:
    """Shorter dead ends, which leave open ground between the corridors."""
    passages = design.passages
    for _ in range(passes):
        numbers = _vertex_numbers(np.vstack([passages, design.route[[[0, 1], [-1, -2]]], design.porches]))
        passages = passages[(np.bincount(numbers.ravel())[numbers[: len(passages)]] > 1).all(axis=1)]
    return replace(design, passages=passages)


def with_breaks(design: Design, rng: np.random.Generator) -> Design:
    """Some of the ways that lead off the route stop short of each other."""
    middles = design.passages.mean(axis=1)
    spots = middles[np.linalg.norm(middles[:, None] - design.route, axis=2).min(axis=1) > 1]
    breaks = spots[rng.random(len(spots)) < 0.06]
    whole = np.linalg.norm(middles[:, None] - breaks, axis=2).min(axis=1, initial=np.inf) > 0.6
    return replace(design, passages=design.passages[whole])


def unevenly_spaced(design: Design, rng: np.random.Generator) -> Design:
    """Rows and columns of many widths, in about the same space."""
    low, high = design.border.min(axis=(0, 1)) - 2.5, design.border.max(axis=(0, 1)) + 2.5
    lines = [np.linspace(*span, round(span[1] - span[0]) + 1) for span in zip(low, high, strict=True)]
    shifted = [each + rng.uniform(-0.2, 0.2, len(each)) for each in lines]
    return design.moved(
        lambda points: np.stack(
            [np.interp(points[..., axis], lines[axis], shifted[axis]) for axis in (0, 1)], -1
        )
    )


def dead_ends(design: Design, beyond: float = 0) -> Points:
    """Their tips, or the places so far past them."""
    numbers = _vertex_numbers(np.vstack([design.passages, design.porches]))
    outward = design.passages - design.passages[:, ::-1]
    places = design.passages + outward * beyond / (np.linalg.norm(outward, axis=2, keepdims=True) + 1e-9)
    return np.asarray(places[np.bincount(numbers.ravel())[numbers[: len(design.passages)]] == 1])


def clipped(design: Design, gates: int, rng: np.random.Generator) -> Design:
    """The maze within the outline of an animal, a letter or a blob. Of its route, only the ends hold."""
    outline = max(cv2.findContours(_figure(rng), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len)
    mask = cv2.fillPoly(np.zeros((FIGURE_SIDE,) * 2, np.uint8), [outline], 1) > 0
    scale = FIGURE_SIDE / np.ptp(design.border, axis=(0, 1))

    def within(points: Points) -> Layer:
        pixels = (points * scale + FIGURE_SIDE / 2).round().astype(int).clip(0, FIGURE_SIDE - 1)
        return mask[pixels[..., 1], pixels[..., 0]]

    def cut(lines: Points) -> Points:
        lines = lines[within(lines).any(axis=1)]
        for _ in range(12):
            lines = lines + ~within(lines)[..., None] * (lines[:, ::-1] - lines) * 0.12
        return lines

    ring = (cv2.blur(outline[:, 0].astype(float), (1, 5)) - FIGURE_SIDE / 2) / scale
    border, walls, passages = (
        np.stack([ring, np.roll(ring, 1, axis=0)], axis=1),
        cut(design.walls),
        cut(design.passages),
    )
    if len(passages) < 20:
        return design
    ends, porches = passages[rng.integers(len(passages), size=2), 0], []
    for number, at in enumerate(rng.integers(len(ring) // 2) + np.array([0, len(ring) // 2])[:gates]):
        along = ring[at - 3] - ring[(at + 3) % len(ring)]
        outward = np.array([along[1], -along[0]]) / (np.hypot(*along) + 1e-6)
        porches.append([ring[at], ring[at] + outward * (-1 if within(ring[at] + outward / 2) else 1)])
        border, walls = (
            lines[np.hypot(*(lines.mean(axis=1) - ring[at]).T) > 0.5] for lines in (border, walls)
        )
        ends[number] = ring[at]
    gateways = np.array(porches).reshape(-1, 2, 2)
    return Design(
        np.vstack([walls, border]), border, passages, cut(design.edges), [ring], ends, gateways, ends[:0]
    )


def _figure(rng: np.random.Generator) -> np.ndarray:
    shape, middle = (FIGURE_SIDE,) * 2, (FIGURE_SIDE / 2,) * 2
    figure: Layer = lettering.placed(lettering.cartoon(rng)[1], shape, middle, FIGURE_SIDE - 6)
    if rng.random() < 0.2:
        letter = lettering.word(str(rng.choice(list("CEFHKLMNSTUVWXYZ23457"))), lettering.any_font(rng, 40))
        figure = canvas.grown(np.pad(canvas.resized(letter, (FIGURE_SIDE - 24,) * 2), 12), 9)
    if figure.mean() < 0.3 or rng.random() < 0.35:
        star = canvas.oval((0, 0), FIGURE_SIDE / 2 - 3, rng.choice([5, 9, 16, 40]), rng.random())[:-1]
        star *= rng.uniform(1 if len(star) > 20 else 0.5, 1, (len(star), 1))
        figure = canvas.filled(shape, [star + middle])
    return (canvas.blurred(figure, rng.uniform(0.5, 3)) > 0.5).astype(np.uint8)


def _vertex_numbers(lines: Points) -> np.ndarray:
    keys = np.round(lines * 500 + 0.123).astype(np.int64) @ [1, 1 << 24]
    return np.unique(keys, return_inverse=True)[1].reshape(-1, 2)


def _smoothed(lines: Points, passes: int, pinned: Points) -> Points:
    shares = np.array([[0, 1], [1, 2], [2, 3]])[..., None] / 3

    def thirds(whole: Points) -> Points:
        return (whole[:, None, :1] * (1 - shares) + whole[:, None, 1:] * shares).reshape(-1, 2, 2)

    pieces = np.vstack([thirds(lines), thirds(pinned)])
    numbers = _vertex_numbers(pieces)
    points = np.zeros((numbers.max() + 1, 2))
    points[numbers] = pieces
    numbers, held = numbers[: 3 * len(lines)], numbers[3 * len(lines) :]
    degrees = np.bincount(numbers.ravel(), minlength=len(points))
    free = degrees > 1
    free[held] = False
    for _ in range(passes):
        sums = np.zeros_like(points)
        np.add.at(sums, numbers, points[numbers[:, ::-1]])
        points[free] = (points[free] + sums[free] / degrees[free, None]) / 2
    return points[numbers]
