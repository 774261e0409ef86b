"""Pages built round one thing that misleads a reader, and that is rare among the varied pages."""

from dataclasses import dataclass

import numpy as np

from . import canvas, clutter, finishes, illustrations, marks, reshaping, tilings, wall_styles
from .canvas import Layer, Shape, clouds, dark, log_uniform, paint, ruling, strokes
from .designs import Design, carve
from .pages import Page
from .varied_pages import any_ink, outline, walls_and_marks
from .wall_styles import Walls

Random = np.random.Generator


@dataclass(frozen=True)
class Drawing:
    """A maze before it is inked. What lies beneath it is on the sheet already."""

    design: Design
    walls: Walls
    pitch: float
    ink: Layer
    marked: Layer | None = None


def hard_page(rng: Random, side: int) -> Page:
    sheet = clutter.paper((side, side), rng)
    kind = list(KINDS)[rng.choice(len(KINDS), p=list(KINDS.values()))]
    drawing, empty = kind(sheet, rng), np.zeros((side, side), np.float32)
    if drawing is None:
        return Page((sheet.clip(0, 1) * 255).astype(np.uint8), empty, empty, empty, np.zeros((0, 2)), 16)
    design, walls, pitch = drawing.design, drawing.walls, drawing.pitch
    inside = outline(design, walls.solid, pitch)
    if rng.random() < (0.4 if kind is _blocks else 0.03):
        clutter.mounted(sheet, inside, rng)
    elif rng.random() < 0.5:
        clutter.around(sheet, np.maximum(inside, strokes(inside.shape, design.porches, 1)), pitch, rng)
    if drawing.marked is None:
        widths = pitch, max(3, pitch - walls.width)
        solid, marked = walls_and_marks(sheet, design, walls, drawing.ink, 1, widths, rng)
    else:
        solid, marked = walls.solid * (1 - canvas.grown(drawing.marked, -4)), drawing.marked
        paint(sheet, walls.ink * (1 - marked), drawing.ink)
    return Page(
        (sheet.clip(0, 1) * 255).astype(np.uint8), inside, solid, marked * (1 - solid), design.route, pitch
    )


def _squared_paper(sheet: Layer, rng: Random) -> Drawing | None:
    """A firm grid that only its thinner lines tell from the walls, or the grid alone."""
    shape, pitch = sheet.shape[:2], log_uniform(rng, 8, 38)
    line = rng.uniform(0.5, 0.9 + pitch / 40)
    step = max(6, pitch * rng.choice([1, 1, 0.5, rng.uniform(0.5, 1.4)]))
    grid = np.maximum(ruling(shape, step, line, 0), ruling(shape, step, line, np.pi / 2))
    paint(sheet, grid * rng.uniform(0.35, 0.95), dark(rng) + np.array([0, 0.05, 0.25]) * rng.random())
    if rng.random() < 0.12:
        return None
    design = _grid_maze(shape, pitch, rng.uniform(0.25, 0.8), rng, loops=rng.choice([0, 0.2, 0.5]))
    if rng.random() < 0.5:
        design = design.moved(lambda points: points - design.walls[0, 0] % step)
    walls = _by_hand(design, shape, max(1.6, line * rng.uniform(1.9, 4.5)), rng)
    return Drawing(design, walls, pitch, dark(rng) if rng.random() < 0.8 else canvas.vivid(rng) * 0.6)


def _paving(sheet: Layer, rng: Random) -> Drawing:
    """Evenly spaced joints across the path, in the walls' own ink."""
    shape, pitch, ink = sheet.shape[:2], log_uniform(rng, 9, 30), dark(rng)
    design = _labyrinth(shape, pitch, rng)
    width = pitch * rng.uniform(0.24, 0.45)
    runs = design.passages[:, 1] - design.passages[:, 0]
    across = np.tile(runs[:, ::-1] * [1, -1] / np.hypot(*runs.T)[:, None].clip(1e-6) * pitch / 2, (5, 1))
    spots = np.linspace(design.passages[:, 0], design.passages[:, 1], 5).reshape(-1, 2)
    taken, joints, reach = np.zeros(np.add(shape, 200), bool), [], int(pitch * rng.uniform(0.4, 0.72))
    for index in np.arange(len(spots)).reshape(5, -1).T.ravel():
        x, y = (spots[index] + 100).astype(int).clip(reach, shape[0] + 199)
        if not taken[y, x]:
            taken[y - reach : y + reach + 1, x - reach : x + reach + 1] = True
            joints.append([spots[index] - across[index], spots[index] + across[index]])
    paint(sheet, strokes(shape, np.array(joints), width * rng.uniform(0.2, 0.5)), ink)
    solid = strokes(shape, design.walls, width)
    walls = Walls(solid * np.clip(clouds(shape, 2, rng) * rng.uniform(0, 0.2) + 1, 0, 1), solid, width)
    return Drawing(
        design, finishes.heavy_rim(walls, design, pitch / 2, rng) if rng.random() < 0.3 else walls, pitch, ink
    )


def _failing_pen(sheet: Layer, rng: Random) -> Drawing:
    """Firm walls with thin and faint stretches among them."""
    shape, pitch = sheet.shape[:2], log_uniform(rng, 12, 45)
    design = _grid_maze(shape, pitch, rng.uniform(0.5, 1), rng, loops=rng.choice([0, 0, 0.3]))
    design = reshaping.distorted(design.moved(lambda points: (points - shape[0] / 2) / pitch), rng)
    design = reshaping.rounded(design, rng.choice([0, 0, 8])).moved(
        lambda points: points * pitch + shape[0] / 2
    )
    width = rng.uniform(1, 1.5 + pitch / 12)
    firm = _by_hand(design, shape, width, rng)
    faint = strokes(shape, design.walls, max(0.4, width * rng.uniform(0.3, 0.7))) * rng.uniform(0.45, 1)
    share = np.clip((clouds(shape, pitch * rng.uniform(1, 5), rng) + rng.uniform(0, 1)) * 3, 0, 1)
    solid = np.maximum(firm.solid * share, strokes(shape, design.walls, 1.7))
    return Drawing(
        design, Walls(np.maximum(firm.ink * share, faint), solid, width), pitch, any_ink(shape, rng)
    )


def _large_cartoons(sheet: Layer, rng: Random) -> Drawing:
    """A worksheet whose figures stand in the maze, and are drawn in lines like its walls."""
    shape, pitch = sheet.shape[:2], log_uniform(rng, 12, 28)
    design = _grid_maze(shape, pitch, rng.uniform(0.75, 1), rng, ends="inside")
    radius = pitch * rng.uniform(1.3, 2.8)
    low, high = design.border.min(axis=(0, 1)) + 0.8 * radius, design.border.max(axis=(0, 1)) - 0.8 * radius
    design.route[[0, -1]] = design.route[[0, -1]].clip(low, high)
    design = reshaping.with_clearings(design, radius)
    marked = np.maximum(
        *(
            marks.mark(sheet, "cartoon", end, radius * rng.uniform(1.4, 2.2), end, rng)
            for end in design.route[[0, -1]]
        )
    )
    return Drawing(design, wall_styles.printed(design, shape, 0.6 * pitch, rng), pitch, dark(rng), marked)


def _fine_lettering(sheet: Layer, rng: Random) -> Drawing:
    """A fine maze in the shape of letters, which from afar looks like one broad hedge."""
    shape, pitch = sheet.shape[:2], log_uniform(rng, 4, 9)
    across = round(shape[0] / pitch * rng.uniform(0.7, 1))
    tiling = tilings.cut_to_islands(tilings.squares(round(across * rng.uniform(0.3, 0.7)), across), rng)
    design = carve(tiling, rng).moved(lambda points: points * pitch + shape[0] / 2)
    return Drawing(design, wall_styles.printed(design, shape, pitch, rng), pitch, dark(rng))


def _narrowing(sheet: Layer, rng: Random) -> Drawing:
    """Corridors that are several times narrower in one part than in another."""
    shape, pitch = sheet.shape[:2], log_uniform(rng, 11, 30)
    squeeze, axes = rng.uniform(0.4, 0.75), rng.choice([[1, 1], [1, 0.2]])

    def move(points: np.ndarray) -> np.ndarray:
        offsets = points / shape[0] * 2 - 1
        return (
            (offsets * (1 - squeeze * axes * (1 - np.abs(offsets).max(axis=-1, keepdims=True))) + 1)
            * shape[0]
            / 2
        )

    design = _labyrinth(shape, pitch, rng).moved(move)
    return Drawing(
        design,
        _by_hand(design, shape, rng.uniform(0.7, 0.7 + pitch * (1 - squeeze) / 4), rng),
        0.7 * pitch,
        dark(rng),
    )


def _tape_on_a_floor(sheet: Layer, rng: Random) -> Drawing:
    """A few thin walls, far apart, over the joints of tiles."""
    shape, pitch = sheet.shape[:2], rng.uniform(40, 80)
    sheet *= rng.uniform(0.6, 1) + clouds(shape, rng.uniform(2, 30), rng)[..., None] * rng.uniform(0, 0.03)
    step, turn = rng.uniform(25, 80), rng.choice([0, rng.random()])
    joints = np.maximum(ruling(shape, step, 0.9, turn), ruling(shape, step, 0.9, turn + np.pi / 2))
    paint(sheet, joints * rng.uniform(0, 0.25), dark(rng))
    design = _grid_maze(shape, pitch, rng.uniform(0.7, 1), rng, loops=rng.uniform(0, 0.6))
    return Drawing(
        design, _by_hand(design, shape, log_uniform(rng, 1.2, 12), rng), pitch, any_ink(shape, rng)
    )


def _blocks(sheet: Layer, rng: Random) -> Drawing:
    """Walls as thick as the corridors, as programs draw them: in any colour, at times on a speckled floor."""
    shape, pitch = sheet.shape[:2], log_uniform(rng, 7, 40)
    design = _grid_maze(shape, pitch, rng.uniform(0.75, 1.1), rng)
    solid = strokes(shape, design.walls, pitch / 2, square=True)
    if rng.random() < 0.3 and pitch > 12:
        specks = (clouds(shape, rng.uniform(1, 2), rng) > rng.uniform(0.5, 1.5)) * (
            clouds(shape, pitch, rng) > -0.5
        )
        paint(sheet, specks * rng.uniform(0.4, 1), dark(rng))
    return Drawing(design, Walls(solid, solid, pitch / 2), pitch, any_ink(shape, rng))


def _detail_of_a_figure(sheet: Layer, rng: Random) -> None:
    """Hatching, a diagram or lettering from so near that its lines are as far apart as walls."""
    shape, side = sheet.shape[:2], rng.integers(90, 240)
    figure = illustrations.any_figure(
        (side, side), np.array([side, side]) / 2, side * rng.uniform(0.8, 2.5), rng
    )
    paint(sheet, canvas.resized(figure, shape), dark(rng))


def _grid_maze(shape: Shape, pitch: float, fill: float, rng: Random, **options: object) -> Design:
    across = max(4, round(fill * shape[0] / pitch))
    tiling = tilings.squares(max(3, round(across * rng.uniform(0.65, 1))), across)
    middle = shape[0] / 2 + rng.uniform(-0.4, 0.4, 2) * abs(shape[0] - across * pitch)
    design = carve(tiling, rng, **{"ends": rng.choice(["gates", "gates", "inside"]), **options})
    return design.moved(lambda points: points * pitch + middle)


def _labyrinth(shape: Shape, pitch: float, rng: Random) -> Design:
    count = max(3, round(shape[0] / pitch / 2 * rng.uniform(0.7, 1.2) - 1.5))
    tiling = tilings.rings(count, room=rng.uniform(0.8, 2), sides=rng.choice([0, 0, 4, 4, 8]))
    design = carve(tiling, rng, ends="centre", winding=rng.choice([0.6, 1, 3]))
    return design.moved(lambda points: points * pitch + shape[0] / 2)


def _by_hand(design: Design, shape: Shape, width: float, rng: Random) -> Walls:
    sway, waves = rng.uniform(0, 1.2), rng.normal(0, 0.1, (2, 2))
    lines = design.walls + sway * np.sin(design.walls @ waves)
    pressure = np.clip(0.95 + clouds(shape, rng.uniform(4, 30), rng) * rng.uniform(0, 0.12), 0.6, 1)
    return Walls(strokes(shape, lines, width) * pressure, strokes(shape, lines, max(1.7, width)), width)


KINDS = {
    _squared_paper: 0.22,
    _paving: 0.12,
    _failing_pen: 0.15,
    _large_cartoons: 0.09,
    _fine_lettering: 0.06,
    _narrowing: 0.08,
    _tape_on_a_floor: 0.08,
    _blocks: 0.08,
    _detail_of_a_figure: 0.12,
}
