"""Composing children's worksheets: one trail that obeys the rule, among decoys that open no shortcut."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from string import ascii_lowercase

from numpy.random import Generator

from mazelens.solver.places import Cell
from mazelens.solver.symbols.grid import ARROWS, CORNERS, Layout, SymbolMaze, Tile
from mazelens.solver.symbols.rules import Rules, parse_rules
from mazelens.solver.symbols.trials import attempt

from .symbol_mazes import pick

SIGHT_WORDS = ("the", "and", "you", "was", "see", "can", "like", "said", "is", "we", "go", "my", "look", "to")
COLOURS = ("red", "blue", "green", "yellow", "purple")
LOOKALIKES = ("bdpq", "efltp", "mnwhu", "cgoqd", "aersn", "vwyxk")
PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47)

Trail = list[Cell]


@dataclass(frozen=True)
class Topic:
    """What a worksheet teaches."""

    rules: str
    instruction: str
    on_trail: Callable[[int], Tile]
    """The tile for each place along the trail."""
    decoys: Sequence[Tile]
    length: int | None = None
    """In cells, if the rule sets it."""


@dataclass(frozen=True)
class Worksheet:
    maze: SymbolMaze
    """With its ends in place."""
    rules: Rules
    instruction: str
    route: tuple[Cell, ...]


def path_topic(rng: Generator, test: str, what: str, right: Sequence[Tile], wrong: Sequence[Tile]) -> Topic:
    share = pick(rng, (0, 0.1, 0.25, 0.4, 0.55))
    decoys = [pick(rng, right if rng.random() < share else wrong) for _ in range(200)]
    verb = pick(rng, ("Follow", "Colour", "Color", "Trace a path through"))
    return Topic(
        f"path,only={test}", f"{verb} {what} from start to finish.", lambda _: pick(rng, right), decoys
    )


def tiles(symbols: Sequence[object]) -> list[Tile]:
    return [Tile(str(symbol)) for symbol in symbols]


def _one_letter(rng: Generator) -> Topic:
    family = pick(rng, (*LOOKALIKES, ascii_lowercase))
    letter = pick(rng, family)
    others = tiles(family.replace(letter, ""))
    return path_topic(rng, letter, f"the letter {letter.upper()}", tiles(letter), others)


def _one_number(rng: Generator) -> Topic:
    top = pick(rng, (9, 10, 20))
    number = int(rng.integers(1, top + 1))
    others = tiles([n for n in range(1, top + 1) if n != number])
    return path_topic(rng, str(number), f"the number {number}", tiles([number]), others)


def _one_word(rng: Generator) -> Topic:
    word, *others = rng.permutation(SIGHT_WORDS)[:6].tolist()
    return path_topic(rng, word, f'the word "{word}"', tiles([word]), tiles(others))


def _one_picture(rng: Generator) -> Topic:
    others = tiles([f"p{n}" for n in range(2, rng.integers(4, 10))])
    return path_topic(rng, "p1", "the matching pictures", tiles(["p1"]), others)


def _colour_tiles(rng: Generator, count: int) -> list[Tile]:
    return [Tile(f"p{n}", str(colour)) for n, colour in enumerate(rng.permutation(COLOURS)[:count], 1)]


def _one_colour(rng: Generator) -> Topic:
    tile, *others = _colour_tiles(rng, int(rng.integers(3, 6)))
    return path_topic(rng, tile.colour, f"the {tile.colour} ones", [tile], others)


def _kind_of_number(rng: Generator) -> Topic:
    factor = int(rng.integers(3, 13))
    kinds: list[tuple[str, str, int, Callable[[int], bool]]] = [
        ("even", "the even numbers", pick(rng, (9, 20, 99)), lambda n: n % 2 == 0),
        ("odd", "the odd numbers", pick(rng, (9, 20, 99)), lambda n: n % 2 == 1),
        ("prime", "the prime numbers", 50, lambda n: n in PRIMES),
        (f"multiples-of-{factor}", f"the multiples of {factor}", factor * 12, lambda n: n % factor == 0),
        (f"multiples-of-{factor}", f"the multiples of {factor}", factor * 40, lambda n: n % factor == 0),
    ]
    test, what, top, passes = pick(rng, kinds)
    right, wrong = (tiles([n for n in range(1, top + 1) if passes(n) == way]) for way in (True, False))
    return path_topic(rng, test, what, right, wrong)


def _counting(rng: Generator) -> Topic:
    step, length = pick(rng, (1, 1, 1, 2, 2, 3, 4, 5, 10, -1)), pick(rng, (10, 12, 15, 20, 20, 25, 30))
    numbers = range(abs(step), abs(step) * length + 1, abs(step))[:: 1 if step > 0 else -1]
    decoys = tiles(pick(rng, (numbers, range(1, max(numbers) + 1), range(1, max(numbers) + 10))))
    how = "Count backwards" if step < 0 else "Count" if step == 1 else f"Count by {step}s"
    instruction = f"{how} from {numbers[0]} to {numbers[-1]}."
    return Topic(f"sequence,count-by={step}", instruction, lambda n: Tile(str(numbers[n])), decoys, length)


def _alphabet(rng: Generator) -> Topic:
    letters = tiles(ascii_lowercase)
    return Topic("sequence", "Follow the letters from A to Z.", letters.__getitem__, letters, len(letters))


def _pattern(rng: Generator) -> Topic:
    shape = pick(rng, ((0, 1, 2), (0, 1, 2), (0, 1, 2, 3), (0, 0, 1), (0, 1, 1), (0, 0, 1, 1), (0, 1)))
    count = max(max(shape) + 1, 3)
    pictures, word = tiles([f"p{n + 1}" for n in range(count)]), pick(rng, ("cats", "dogs", "fish", "abcd"))
    held = pick(rng, (pictures, _colour_tiles(rng, count), tiles(word[:count])))
    names = [held[n].colour or held[n].symbol for n in shape]
    listed = "" if held is pictures else " " + ", ".join(names * 2)
    rules = "sequence,order=" + "-".join(names)
    return Topic(rules, f"Follow the pattern{listed}.", lambda n: held[shape[n % len(shape)]], held)


def _arrows(rng: Generator) -> Topic:
    return Topic(
        "arrow,one-step", "Follow the arrows, one square at a time.", lambda _: Tile("→"), tiles("→↑←↓")
    )


def _with_diagonals(rng: Generator) -> Topic:
    topic = pick(rng, (_one_letter, _kind_of_number, _counting, _alphabet))(rng)
    said = pick(rng, ("", " You may move diagonally."))
    return replace(topic, rules=f"{topic.rules},diagonal", instruction=topic.instruction + said)


def _spelling(rng: Generator) -> Topic:
    word = pick(rng, ("apple", "winter", "school", "banana", "rainbow"))
    decoys = tiles(pick(rng, (word, word + "destu")))
    order, instruction = "-".join(word), f"Spell {word.upper()} again and again to reach the end."
    return Topic(f"sequence,order={order}", instruction, lambda n: Tile(word[n % len(word)]), decoys)


TOPICS = (
    *(_one_letter, _one_letter, _one_number, _one_word, _one_picture, _one_colour),
    *(_kind_of_number, _kind_of_number, _counting, _counting, _alphabet, _pattern, _arrows),
)
RARER_TOPICS = (_with_diagonals, _spelling)


def compose_worksheet(
    rng: Generator,
    topic: Topic | None = None,
    *,
    layout: Layout = Layout.SQUARES,
    without: Sequence[Cell] = (),
) -> Worksheet:
    """A worksheet on any topic. The cells `without` are counted from the nearest corner if negative."""
    while topic is None or (layout.is_honeycomb and "arrow" in topic.rules):
        topic = pick(rng, TOPICS)(rng)
    rules = parse_rules(topic.rules)
    while True:
        rows = int(rng.integers(6, 13))
        columns = int(rng.integers(max(5, rows - 4), min(rows + 2, 12)))
        gaps = {Cell(cell.row % rows, cell.column % columns): Tile("") for cell in without}
        blank = SymbolMaze(((Tile("x"),) * columns,) * rows, layout=layout).with_tiles(gaps)
        trail = _trail(rng, blank, topic.length, rules)
        if trail and (maze := _filled(rng, blank, trail, topic, rules)):
            return Worksheet(maze, rules, topic.instruction, attempt(maze, rules).cells)


def _trail(rng: Generator, blank: SymbolMaze, length: int | None, rules: Rules) -> Trail | None:
    """From the top or left rim to the bottom or right. It runs beside itself only if that is no shortcut."""
    apart = length is None and not rules.has("one-step")
    cells, cornered = list(blank.filled), rng.random() < 0.5
    starts = [cell for cell in sorted(blank.rim) if min(cell) == 0]
    goals = {cell for cell in blank.rim if cell.row == blank.rows - 1 or cell.column == blank.columns - 1}
    start = cells[0] if cornered else pick(rng, starts)
    goals = {cells[-1]} if cornered and not length else {c for c in goals if sum(c) > sum(start) + 4}
    shortest = length or int(len(cells) * rng.uniform(0.15, 0.45))
    haste = pick(rng, (0.0, 0.0, 0.3, 1.0))

    def beside(cell: Cell) -> list[Cell]:
        corners = (Cell(cell.row + down, cell.column + right) for down, right in CORNERS)
        return blank.beside(cell) + [other for other in corners if other in blank.filled] * rules.has(
            "diagonal"
        )

    def options(cell: Cell) -> list[Cell]:
        return sorted(beside(cell), key=lambda other: rng.random() + haste * 0.3 * sum(other))

    trail, pending = [start], [options(start)]
    for _ in range(1500):
        if trail[-1] in goals and len(trail) >= shortest:
            return trail
        if not pending[-1] or len(trail) == length:
            trail, pending = trail[:-1], pending[:-1]
            if not trail:
                return None
        elif (cell := pending[-1].pop()) not in trail and not (apart and set(beside(cell)) & set(trail[:-1])):
            trail.append(cell)
            pending.append(options(cell))
    return None


def _filled(rng: Generator, blank: SymbolMaze, trail: Trail, topic: Topic, rules: Rules) -> SymbolMaze | None:
    held = {cell: pick(rng, topic.decoys) for cell in blank.filled}
    held |= {cell: topic.on_trail(place) for place, cell in enumerate(trail)}
    if rules.has("one-step"):
        arrows = {step: Tile(arrow) for arrow, step in ARROWS.items()}
        held |= {a: arrows[b.row - a.row, b.column - a.column] for a, b in pairwise(trail)}
    maze = SymbolMaze(blank.with_tiles(held).tiles, trail[0], trail[-1], blank.layout)
    for _ in range(80):
        route = attempt(maze, rules).cells
        if not (astray := [cell for cell in route if cell not in trail]):
            return maze if len(route) == len(trail) else None
        maze = maze.with_tiles({pick(rng, astray): pick(rng, topic.decoys)})
    return None
