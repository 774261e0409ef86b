"""Finding wall mazes and their routes, on generated pictures with exact truth."""

import cv2
import numpy as np
import pytest

import mazelens
from tests.vision.walls.drawings import assert_solves
from training.synthetic import canvas, designs, pages, tilings, wall_styles
from training.synthetic.answers import same_way
from training.synthetic.lettering import prose
from training.synthetic.path_pages import paths
from training.synthetic.weaves import weave

SHAPES = {
    "square": lambda rng: tilings.squares(9, 11),
    "hexagonal": lambda rng: tilings.hexagons(9, 10),
    "triangular": lambda rng: tilings.triangles(9, 10),
    "round": lambda rng: tilings.rings(4),
    "freehand": lambda rng: tilings.pebbles(8, 9, rng),
}


def page_of(shape="square", seed=0, pitch=26, **options):
    rng = np.random.default_rng(seed)
    return pages.plain_page(designs.carve(SHAPES[shape](rng), rng, **options), pitch)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_photo_of_any_shape(shape):
    photo = page_of(shape, pitch=36).photographed(np.random.default_rng(1), 0.5)
    assert_solves(photo.pixels, photo.route, photo.pitch)


@pytest.mark.parametrize(
    ("ink", "paper"), [((255, 255, 255), (20, 30, 70)), ((200, 30, 30), (250, 240, 200))]
)
def test_light_or_coloured_walls(ink, paper):
    page = page_of()
    cover = page.walls[..., None]
    assert_solves((cover * ink + (1 - cover) * paper).astype(np.uint8), page.route, page.pitch)


def test_hatched_hedges():
    design = designs.carve(tilings.squares(8, 9), np.random.default_rng(2))
    page = pages.plain_page(design, 36, wall=15)
    ink = np.maximum(
        page.walls * canvas.ruling(page.walls.shape, 4, 1.5, 0.8), page.walls - canvas.grown(page.walls, -1)
    )
    assert_solves(((1 - ink) * 255).astype(np.uint8), page.route, page.pitch)


def test_a_pen_on_squared_paper():
    rng, shape = np.random.default_rng(3), (420, 480)
    design = designs.carve(tilings.squares(7, 8), rng).moved(lambda points: points * 48 + (240, 210))
    sheet = np.ones((*shape, 3), np.float32)
    for angle in (0, np.pi / 2):
        canvas.paint(sheet, canvas.ruling(shape, 17, 1, angle) * 0.3, (0.2, 0.3, 0.7))
    canvas.paint(sheet, canvas.grown(wall_styles.penned(design, shape, 48, rng).ink, 1), (0.1, 0.1, 0.1))
    assert_solves((sheet * 255).astype(np.uint8), design.route, 48)


def test_a_small_maze_on_firmly_squared_paper():
    rng, shape = np.random.default_rng(5), (600, 800)
    design = designs.carve(tilings.squares(6, 6), rng).moved(lambda points: points * 40 + (400, 300))
    squares = np.maximum(*(canvas.ruling(shape, 20, 1.2, turn) for turn in (0, np.pi / 2)))
    ink = np.maximum(0.6 * squares, canvas.strokes(shape, design.walls, 4))
    assert_solves(((1 - ink) * 255).astype(np.uint8), design.route, 40)


def test_paving_joints_are_no_walls():
    design = designs.carve(tilings.squares(9, 9), np.random.default_rng(6))
    page = pages.plain_page(design, 30, wall=9)
    joints = canvas.strokes(page.walls.shape, design.edges * 30 + np.divide(page.walls.shape, 2), 1.6)
    assert_solves(((1 - np.maximum(page.walls, joints)) * 255).astype(np.uint8), page.route, page.pitch)


def test_parts_that_one_corridor_links_are_one_maze():
    cells = [cell for cell in tilings.squares(9, 24) if abs(cell[:, 0].mean()) > 4 or cell[:, 1].mean() == 0]
    page = pages.plain_page(designs.carve(cells, np.random.default_rng(1)), 20, wall=2)
    assert np.ptp(page.route[:, 0]) > 12 * page.pitch, "the route should pass from one part to the other"
    assert_solves(page.pixels, page.route, page.pitch)


def test_a_hairline_break_is_no_door():
    page = page_of(pitch=40)
    broken = page.pixels.copy()
    broken[:, 13::40] = broken[13::40] = 255
    assert_solves(broken, page.route, page.pitch)


def test_turning_mirroring_or_rescaling_never_moves_the_route_and_seldom_raises_a_doubt():
    statuses = []
    for seed in range(8):
        pixels, route, pitch = moved_photo(seed)
        solution = mazelens.solve(pixels).solution
        assert same_way(solution.route, route, pitch), seed
        statuses.append(solution.status)
    assert statuses.count("solved") >= 7


def moved_photo(seed):
    rng = np.random.default_rng(seed)
    photo = page_of(rng.choice(list(SHAPES)), seed, pitch=34).photographed(rng, 0.4)
    height, width = photo.pixels.shape[:2]
    scale = rng.uniform(0.6, 2.2)
    side = int(np.hypot(height, width) * scale)
    move = cv2.getRotationMatrix2D((width / 2, height / 2), rng.choice([90, 180, rng.uniform(0, 360)]), scale)
    move[:, 2] += (side - width) / 2, (side - height) / 2
    if seed % 2:
        move[0] = np.array([0, 0, side - 1]) - move[0]
    moved = cv2.warpAffine(photo.pixels, move, (side, side), borderMode=cv2.BORDER_REPLICATE)
    return moved, photo.route @ move[:, :2].T + move[:, 2], photo.pitch * scale


def test_each_of_several_mazes_in_reading_order():
    sheets = [page_of(seed=seed) for seed in range(3)]
    answer = mazelens.solve(np.hstack([sheet.pixels for sheet in sheets]))
    assert len(answer.solutions) == 3
    for index, (sheet, solution) in enumerate(zip(sheets, answer.solutions, strict=True)):
        assert same_way(solution.route - (index * sheet.pixels.shape[1], 0), sheet.route, sheet.pitch)


def as_paths(design, pitch, bore, line):
    shape = tuple(int(side * pitch) for side in np.ptp(design.border, axis=(0, 1))[::-1] + 4)
    design = design.moved(lambda points: points * pitch + np.divide(shape[::-1], 2))
    return design, *paths(design, shape, bore, line, square=True)


@pytest.mark.parametrize(("seed", "eagerness", "curved"), [(0, 4, False), (2, 4, True), (3, 0.25, False)])
def test_a_weave_is_solved_through_its_crossings(seed, eagerness, curved):
    design = weave(10, 10, np.random.default_rng(seed), eagerness=eagerness, curved=curved, gates=True)
    design, floor, verge = as_paths(design, 30, 16, 2)
    assert (np.abs(np.diff(design.route, axis=0)).max(axis=1) > 31).any(), (
        "the route should pass beneath a corridor"
    )
    assert_solves(((1 - verge + floor).clip(0, 1) * 255).astype(np.uint8), design.route, 30)


def dense_weave(*, curved, line=3):
    design = weave(16, 16, np.random.default_rng(0), eagerness=12, curved=curved, gates=True)
    design, floor, verge = as_paths(design, 32, 18, line)
    assert np.abs(np.diff(design.route, axis=0)).max() > 3 * 31, "the route should pass beneath two at once"
    return np.dstack([(1 - verge + floor).clip(0, 1)] * 3), floor, design.route


@pytest.mark.parametrize("line", [3, 6.5], ids=["well apart", "a hairline apart"])
def test_a_dense_weave_passes_beneath_several_corridors_at_once(line):
    sheet, _, route = dense_weave(curved=True, line=line)
    assert_solves(canvas.as_bytes(sheet), route, 32)


def test_an_answer_that_is_printed_on_a_dense_weave_never_misleads():
    sheet, floor, route = dense_weave(curved=False)
    canvas.paint(sheet, canvas.strokes(floor.shape, [route], 5) * floor, (1, 0, 0))
    solution = mazelens.solve(canvas.as_bytes(sheet)).solution
    assert solution.status == "unsure" or same_way(solution.route, route, 32)


@pytest.mark.parametrize(
    ("road", "ground"), [((240, 220, 160), (60, 150, 60)), ((130, 130, 140), (255, 255, 255))]
)
def test_a_road_is_walked_and_the_ground_beside_it_is_not(road, ground):
    design, floor, _ = as_paths(designs.carve(tilings.squares(7, 8), np.random.default_rng(2)), 50, 18, 0)
    pixels = (floor[..., None] * road + (1 - floor[..., None]) * ground).astype(np.uint8)
    assert_solves(pixels, design.route, 50, start=tuple(design.route[1]), goal=tuple(design.route[-2]))


def test_ends_that_are_given_on_a_pale_road_show_that_it_is_the_floor():
    carved = designs.carve(tilings.squares(5, 6), np.random.default_rng(0), ends="inside", loops=0.3)
    design, floor, _ = as_paths(carved, 60, 12, 0)
    pixels = (floor[..., None] * (170, 200, 235) + (1 - floor[..., None]) * 255).astype(np.uint8)
    assert_solves(pixels, design.route, 60, start=tuple(design.route[0]), goal=tuple(design.route[-1]))


@pytest.mark.parametrize(("colour", "width"), [((230, 30, 30), 2), ((20, 40, 220), 9), ((150, 150, 150), 1)])
def test_an_answer_that_is_drawn_already_is_no_wall(colour, width):
    page = page_of(pitch=34)
    cv2.polylines(page.pixels, [page.route.round().astype(np.int32)], False, colour, width, cv2.LINE_AA)
    assert_solves(page.pixels, page.route, page.pitch)


def test_walls_that_differ_from_the_floor_only_in_hue():
    page = page_of(pitch=34)
    cover = page.walls[..., None]
    assert_solves(
        (cover * (240, 20, 20) + (1 - cover) * (255, 130, 5)).astype(np.uint8), page.route, page.pitch
    )


def test_mazes_that_share_a_wall_are_each_solved():
    rng = np.random.default_rng(0)
    ends = np.array([[0.0, -5], [0, 5]])
    sheets = [
        pages.plain_page(designs.carve(tilings.squares(9, 9), rng, near=ends), 24, margin=2) for _ in range(2)
    ]
    solutions = mazelens.solve(np.hstack([sheets[0].pixels[:, :-49], sheets[1].pixels[:, 48:]])).solutions
    for shift, sheet, solution in zip((0, 9 * 24), sheets, solutions, strict=True):
        assert same_way(solution.route - (shift, 0), sheet.route, 24)


def test_touching_mazes_with_a_centre_each_are_both_found():
    rng, top = np.random.default_rng(3), np.array([[0.0, -9], [0, 0]])
    designed = [designs.carve(tilings.squares(13, 13), rng, ends="centre", room=1.6, near=top) for _ in "ab"]
    left, right = (pages.plain_page(design, 20, margin=2).pixels for design in designed)
    goals = [maze.goal for maze in mazelens.read(np.hstack([left[:, :-41], right[:, 40:]])).mazes]
    assert np.abs(np.subtract(goals, [(170, 170), (430, 170)])).max() < 30


@pytest.mark.parametrize("seed", [2, 3, 5])
def test_the_edge_of_a_road_with_one_gate_is_not_taken_for_a_line_to_follow(seed):
    carved = designs.carve(tilings.squares(6, 6), np.random.default_rng(seed), ends="escape", winding=3)
    design, floor, verge = as_paths(carved, 56, 20, 2)
    pixels = canvas.as_bytes(np.dstack([1 - verge + floor] * 3))
    assert_solves(pixels, design.route, 56, start=tuple(design.route[1]), goal=tuple(design.route[-1]))


@pytest.mark.parametrize("seed", range(4))
def test_a_road_drawn_as_its_two_edges_is_told_from_ground_as_broad(seed):
    design, floor, verge = as_paths(
        designs.carve(tilings.squares(7, 8), np.random.default_rng(seed)), 56, 26, 2
    )
    pixels = canvas.as_bytes(np.dstack([1 - verge + floor] * 3))
    assert_solves(pixels, design.route, 56, start=tuple(design.route[1]), goal=tuple(design.route[-2]))


@pytest.mark.parametrize("kind", ["blank", "noise", "squares", "chessboard", "text"])
def test_a_picture_that_is_no_maze(kind, cli, tmp_path):
    shape = (400, 500)
    squares = np.maximum(*(canvas.ruling((321, 401), 40, 3, turn) for turn in (0, np.pi / 2)))
    dark_squares = (np.indices(squares.shape) // 40).sum(axis=0) % 2
    ink = {
        "blank": np.zeros(shape),
        "noise": canvas.clouds(shape, 30, np.random.default_rng(0)).clip(0, 1),
        "squares": np.pad(squares, 30),
        "chessboard": np.pad(np.maximum(squares, dark_squares * canvas.ruling((321, 401), 6, 1.2, 0.8)), 30),
        "text": np.pad(prose(1), 30),
    }[kind]
    cv2.imwrite("picture.png", ((1 - ink) * 255).astype(np.uint8))
    assert cli("solve", "picture.png").code == 3
    assert [path.name for path in tmp_path.iterdir()] == ["picture.png"]


def test_a_route_through_glare_is_never_sure():
    page = page_of(pitch=30)
    sheet = page.pixels * np.float32(0.8)
    patch = canvas.filled(sheet.shape[:2], [canvas.oval(page.route[len(page.route) // 2], 50)])
    canvas.paint(sheet, canvas.blurred(patch, 4) * page.inside, (255, 255, 255))
    assert mazelens.solve(sheet.astype(np.uint8)).status == "unsure"


def test_glare_is_doubted_beside_thick_walls_on_bright_paper():
    page = pages.plain_page(designs.carve(tilings.squares(12, 12), np.random.default_rng(5)), 34, wall=15)
    sheet = page.pixels * np.linspace(0.75, 1, page.pixels.shape[1], dtype=np.float32)[:, None]
    patch = canvas.filled(sheet.shape[:2], [canvas.oval(page.route[len(page.route) // 2], 85)])
    canvas.paint(sheet, canvas.blurred(patch, 12), (255, 255, 255))
    assert mazelens.solve(sheet.astype(np.uint8)).status == "unsure"
