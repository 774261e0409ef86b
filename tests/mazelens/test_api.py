import io
import pickle
import re

import numpy as np
import pytest
from PIL import Image

import mazelens
from mazelens.drawing.raster import render
from tests.helpers import LETTERS, ROOT, SAMPLES, WALLS, encoded, square_maze
from training.synthetic import pages


@pytest.fixture(scope="module")
def pixels():
    return pages.plain_page(square_maze(2)[0], 30).pixels


def test_a_path_bytes_an_image_and_an_array_give_one_answer(pixels, tmp_path):
    before = pixels.copy()
    Image.fromarray(pixels).save(tmp_path / "maze.png")
    sources = (tmp_path / "maze.png", encoded(pixels, "PNG"), Image.fromarray(pixels), pixels)
    answers = [mazelens.solve(source) for source in sources]
    assert answers[0].status == "solved"
    assert all(answer.to_dict() == answers[0].to_dict() for answer in answers)
    assert not np.array_equal(answers[-1].render(), pixels)
    assert np.array_equal(pixels, before)


def test_results_show_in_a_notebook_and_cross_to_other_processes(pixels):
    for source in (pixels, LETTERS.encode(), WALLS.encode()):
        answer = mazelens.solve(source)
        assert all(
            Image.open(io.BytesIO(result._repr_png_())).format == "PNG" for result in (answer, answer.page)
        )
        assert pickle.loads(pickle.dumps(answer)).to_dict() == answer.to_dict()


def test_an_error_keeps_its_words_across_processes():
    with pytest.raises(mazelens.BadInput) as caught:
        mazelens.read("missing.png")
    assert str(pickle.loads(pickle.dumps(caught.value))).startswith("missing.png: There is no such file")


def test_several_mazes_come_in_reading_order_and_one_can_be_chosen():
    sheets = [pages.plain_page(square_maze(seed, 7, 6 + seed)[0], 26).pixels for seed in range(3)]
    page = np.full((680, 720, 3), 255, np.uint8)
    for sheet, (top, left) in zip(sheets, [(40, 0), (0, 380), (370, 100)], strict=True):
        page[top : top + sheet.shape[0], left : left + sheet.shape[1]] = sheet
    found = mazelens.read(page)
    assert [maze.shape for maze in found.mazes] == [(7, 6), (7, 7), (7, 8)]
    assert [maze.shape for maze in mazelens.read(page, maze=2).mazes] == [(7, 7)]
    assert [maze.shape for maze in mazelens.read(page, start=(220, 490)).mazes] == [(7, 8)]
    with pytest.raises(mazelens.BadInput, match="--maze"):
        found.to_bytes("txt")
    for extension in ("json", "xlsx"):
        again = mazelens.read(found.to_bytes(extension))
        assert [maze.to_text() for maze in again.mazes] == [maze.to_text() for maze in found.mazes]
        first, second, _ = again.redrawn().mazes
        assert first.bounds[1].y < second.bounds[0].y


def test_a_grid_of_symbols_and_a_wall_maze_on_one_page_are_both_found(pixels):
    grid = mazelens.open_picture(SAMPLES / "letters.jpg").pixels
    page = np.full((grid.shape[0], grid.shape[1] + 2 * pixels.shape[1], 3), 255, np.uint8)
    page[:, : grid.shape[1]] = grid
    page[400 : 400 + 2 * len(pixels), grid.shape[1] :] = pixels.repeat(2, axis=0).repeat(2, axis=1)
    assert [maze.kind for maze in mazelens.read(page).mazes] == ["symbols", "walls"]


def test_a_one_pixel_maze_has_a_cell_for_each_pixel():
    floor = square_maze(4, 20, 20)[1].plan.floor
    solution = mazelens.solve(floor).solution
    assert solution.maze.shape == floor.shape
    assert np.array_equal(np.array(solution.cells)[:, ::-1], solution.route)
    assert solution.moves == solution.maze.as_cells.solve().moves


def test_a_saved_one_pixel_maze_too_large_to_walk_is_still_solved_and_drawn(monkeypatch):
    page = mazelens.read(
        mazelens.read(np.pad(square_maze(4)[1].plan.floor, 3, constant_values=True)).to_bytes("json")
    )
    monkeypatch.setattr("mazelens.solver.walls.lattice.MOST_CELLS", 100)
    clean = page.redrawn()
    x, y = clean.solve().solution.route.round().astype(int).T
    assert (render(clean.drawing())[y, x] == 255).all()
    with pytest.raises(mazelens.BadInput, match="more than 100 cells"):
        page.solve("explore")


def test_the_examples_in_the_docs_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "python-api.md").read_text("utf-8"), re.DOTALL
    )
    examples = [
        block.replace("samples/", f"{SAMPLES.as_posix()}/") for block in blocks if "samples/" in block
    ]
    exec("\n".join(examples), {})
    assert (tmp_path / "solved.jpg").exists()
