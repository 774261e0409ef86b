import pytest

from mazelens.solver.symbols.text import parse_grid
from mazelens.vision.text.captions import read_clues

LETTERS, NUMBERS, ARROWS = map(parse_grid, ("a b c", "1 2 3", "red:→ blue:↓"))


def stance(caption, word):
    clues = read_clues(caption, LETTERS)
    return True if word in clues.stated else False if word in clues.denied else None


@pytest.mark.parametrize(
    ("caption", "diagonal"),
    [
        ("You may move diagonally.", True),
        ("Go sideways, up, down or diag-\nonally.", True),
        ("Step in any of the eight directions.", True),
        ("No U-turns, but diagonal steps are allowed.", True),
        ("Diagonal moves are allowed, U-turns are not.", True),
        ("No U-turns, diagonal moves are fine.", True),
        ("You can move diagonally, but never turn back.", True),
        ("Move across or dlagonaIly.", True),
        ("Move in rows and columns (NOT diagonally).", False),
        ("Don't move diagonally!", False),
        ("No U-turns or diagonal moves.", False),
        ("You cannot go back, jump, or move diagonally.", False),
        ("Diagonal moves are not allowed.", False),
        ("Diagonal moves and U-turns are forbidden.", False),
        ("Keep to the sequence. Move up, down, left or right.", False),
        ("Keep to the sequence. Move up and down, or", None),
        ("Find the shortest way.", None),
        ("Nunca se permite mover en diagonal.", None),
    ],
)
def test_diagonals(caption, diagonal):
    assert stance(caption, "diagonal") is diagonal


@pytest.mark.parametrize(
    ("caption", "u_turn"),
    [
        ("No U-turns.", False),
        ("You may not double back.", False),
        ("U-turns are allowed.", True),
        ("Go on.", None),
    ],
)
def test_u_turns(caption, u_turn):
    assert stance(caption, "u-turn") is u_turn


@pytest.mark.parametrize(
    ("caption", "maze", "order"),
    [
        ("Keep to the order A, C, B, A, C, and so on.", LETTERS, "a c b"),
        ("Follow c -> b -> a.", LETTERS, "c b a"),
        ("Spell the word CAB over and over.", LETTERS, "c a b"),
        ("Keep to a, b, and so on.", LETTERS, ""),
        ("Take the arrows in the order red, red, blue, blue, and so on.", ARROWS, "red red blue blue"),
        ("Take the arrows in the order red, blue, red, and so on.", ARROWS, "red blue"),
        ("Jump 1, 2, 3 or more squares.", NUMBERS, ""),
    ],
)
def test_orders(caption, maze, order):
    orders = [word for word in read_clues(caption, maze).stated if word.startswith("order=")]
    assert orders == ["order=" + order.replace(" ", "-")] * bool(order)


def test_jumps_and_their_twists():
    clues = read_clues("Jump as far as the number says. Every second jump is diagonal.", NUMBERS)
    assert (clues.stated, clues.denied) == (("jump", "alternate"), ())
    assert "colour-change" in read_clues("Follow an arrow to one of another color.", ARROWS).stated


COUNTING = parse_grid("1 2 3 4 5\n5 5 6 7 8\n9 10 12 15 20")
WORDS = parse_grid("the the and\nyou the see\nthe and the")
DOTS = parse_grid("red:p1 blue:p2 green:p3\nred:p1 red:p1 blue:p2")


@pytest.mark.parametrize(
    ("caption", "maze", "words"),
    [
        ("Colour the even numbers.", COUNTING, "path only=even"),
        ("Get home, but avoid the even numbers.", COUNTING, "path only=odd"),
        ("Follow the path of multiples of 3 (3, 6, 9...)", COUNTING, "path only=multiples-of-3"),
        ("Ne passer que par les nombres premiers.", COUNTING, "path only=prime"),
        ("Follow the number 5 from start to finish.", COUNTING, "path only=5"),
        ("Start at number 5 and find the way.", COUNTING, ""),
        ("Skip count by fives!", COUNTING, "sequence count-by=5"),
        ("Count backwards by 2's.", COUNTING, "sequence count-by=-2"),
        ("Start at 3 and add 3 each time.", COUNTING, "sequence count-by=3"),
        ("Each number is 2 less than the last.", COUNTING, "sequence count-by=-2"),
        ("Connect the letters A, B, C and so on.", parse_grid("a a b c d"), ""),
        ("Connect the numbers 1-20.", COUNTING, "sequence"),
        ("Letter Bb Maze", LETTERS, "path only=b"),
        ("Alphabet Maze. Follow the letter B.", LETTERS, "path only=b"),
        ("Colour the vowels.", LETTERS, "path only=vowel"),
        ("Ages 4-6. Find the number five.", COUNTING, "path only=5"),
        ("Sigue la letra B. Puedes moverte en diagonal.", LETTERS, "path only=b diagonal"),
        ("Compte de 5 en 5, mais pas en diagonale.", COUNTING, "sequence count-by=5"),
        ("Zähle von 1 bis 20.", COUNTING, "sequence"),
        ("Sigue el camino de A a Z.", parse_grid("a b c d e f g h z"), "sequence"),
        ("Dab all the b's.", LETTERS, "path only=b"),
        ("Follow the pattern C-A-B.", LETTERS, "sequence order=c-a-b"),
        ("Follow the AAB pattern.", LETTERS, "sequence order=a-a-b"),
        ('Follow the word "the".', WORDS, "path only=the"),
        ("Follow the red dots.", DOTS, "path only=red"),
        ("Follow the pattern red, green, blue.", DOTS, "sequence order=red-green-blue"),
        ("Move one square at a time along the arrows.", ARROWS, "arrow one-step"),
    ],
)
def test_worksheet_instructions(caption, maze, words):
    assert read_clues(caption, maze).stated == tuple(words.split())


@pytest.mark.parametrize(
    "sentence",
    [
        "Colour the square numbers.",
        "Follow the numbers that end in 5.",
        "Your numbers must add up to 30.",
        "Follow the multiples of 3 and 5.",
    ],
)
def test_an_instruction_beyond_our_rules_is_kept_to_be_quoted(sentence):
    assert read_clues(f"Number Maze. {sentence} Good luck!", COUNTING).unexplained == (sentence,)


@pytest.mark.parametrize(
    ("caption", "maze", "quoted"),
    [
        ("Find the hidden words!", LETTERS, True),
        ("Follow the words that rhyme with cat.", WORDS, True),
        ('Find the word "the" to get through the maze.', WORDS, False),
        ("Follow the letter B. Then draw something that starts with B.", LETTERS, False),
        ("Find all of the Bs.", LETTERS, False),
        ("Sigue solo los números mayores que 5.", COUNTING, True),
        ("Jump as far as the number. You may only move right or down.", NUMBERS, True),
        ("Jump as far as the number. You may only move up or down, and left or right.", NUMBERS, False),
        ("You may jump up to that many squares.", NUMBERS, True),
        ("Jump as far as the number, diagonally only.", NUMBERS, True),
        ("Follow the letter B, and find the longest path.", LETTERS, True),
        ("Move in the opposite direction to each arrow.", ARROWS, True),
        ("Find the hidden path of multiples of 5.", COUNTING, False),
        (
            "Help her collect all the acorns. Count from 1 to 20, and avoid the wrong numbers.",
            COUNTING,
            False,
        ),
    ],
)
def test_a_demand_counts_only_where_it_could_change_the_rule(caption, maze, quoted):
    assert bool(read_clues(caption, maze).unexplained) is quoted


@pytest.mark.parametrize(
    ("caption", "ends"),
    [("Count from 20 to 1.", ("20", "1")), ("Count from 1 to 21.", ("1", "20")), ("Ages 3-9", (None, None))],
)
def test_a_range_names_the_ends(caption, ends):
    clues = read_clues(caption, COUNTING)
    assert (clues.first, clues.last) == ends


def test_one_case_of_a_letter_is_beyond_our_rules_only_where_both_are_printed():
    caption = "Follow the capital letter B."
    assert read_clues(caption, LETTERS, both_cases=True).unexplained == (caption,)
    assert not read_clues(caption, LETTERS).unexplained
    assert not read_clues("Follow the capital and lowercase B.", LETTERS, both_cases=True).unexplained
