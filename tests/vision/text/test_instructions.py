import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from mazelens.vision.text.instructions import instruction_doubts
from tests.helpers import SAMPLES


@pytest.mark.parametrize(
    "sentence",
    [
        "Collect all three keys before you reach the finish.",
        "Help Sam pick up every apple!",
        "Get the key before you open the door.",
        "You may never go against an arrow.",
        "No left turns!",
        "Avoid the sharks.",
        "Pick up the three stars.",
        "Get the key, then go to the door.",
        "Stop at the bakery on the way to school.",
        "Visit the numbers 1, 2 and 3 in order.",
        "Help the bunny find all the carrots.",
        "Do not go through the squares with a ghost.",
        "Follow the arrows in the direction they point.",
        "Take the route that adds up to 10.",
        "Sammle unterwegs alle Sterne ein.",
        "Récupère les trois clés.",
    ],
)
def test_a_further_demand_is_quoted(sentence):
    (doubt,) = instruction_doubts(f"Treasure Maze. {sentence} Have fun.")
    assert f'"{sentence}"' in doubt.message


@pytest.mark.parametrize(
    "text",
    [
        "Help the bee find the flower.",
        "Find the way out. Write down the letters you pass.",
        "Collect all the letters to find the secret word.",
        "Try to avoid the dead ends, and don't touch the walls.",
        "Help the mouse get the cheese before the cat wakes up.",
        "Help the two friends find each other.",
        "Help Sam get all the way to school.",
        "Don't run into a dead end, and never go through a wall.",
        "Help the squirrel collect the acorn, then colour the picture.",
        "There is only one way out.",
        "The gardeners gathered all the clippings.",
    ],
)
def test_other_print_is_no_demand(text):
    assert instruction_doubts(text) == []


def test_a_wall_maze_under_such_a_sentence_is_unsure(cli, tmp_path):
    maze = ImageOps.contain(Image.open(SAMPLES / "round-maze.png").convert("RGB"), (700, 700))
    page = ImageOps.expand(maze, (0, 80, 0, 0), "white")
    ImageDraw.Draw(page).text((60, 25), "Collect all three keys.", "black", ImageFont.load_default(28))
    page.save(tmp_path / "page.png")
    outcome = cli("solve", "page.png", "--json")
    assert outcome.code == 4
    assert any("three keys" in d["message"] and "--via" in d["message"] for d in outcome.maze["doubts"])
