"""The words of a rule. Each is one class, with its spelling, sentence, moves and prior.

To add a rule, write its class here and list it in `WORDS`.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations, product
from math import exp, factorial, isqrt, log
from typing import ClassVar, Self

from ..errors import BadInput
from ..places import Cell
from .grid import ARROWS, CORNERS, GOAL, SIDES, WILDCARD, Kind, SymbolMaze, Tile
from .movement import ANY_DISTANCE, LONG_RUN, Count, Cycle, Movement

LONGEST_ORDER = 1000
MOST_PERMUTED = 5
"""Every order of up to this many symbols is tried."""
LONGEST_PATTERN = 4
LONGEST_ROUND = 12
"""A count of up to this many numbers may begin again."""
PATH_SHARES = 0.12, 0.8
"""The least and the greatest share of a grid's cells that a path and its decoys take."""
MOST_EXCESS_ODDS, MOST_COMPOSED_ODDS = 40.0, 10.0
HEEDED = 0.2
"""How much of the surprise at an excess counts, since no composer scatters decoys evenly."""


@dataclass(frozen=True)
class RuleWord:
    """One word of a rule. Whatever a subclass does not override, it has no part in."""

    name: ClassVar[str]
    example: ClassVar[str] = ""
    """Its argument, if it takes one."""
    families: ClassVar[tuple[str, ...]] = ("sequence", "path", "jump", "arrow")
    topic: ClassVar[str]
    """Of the words on one topic, only one is ever assumed."""
    in_honeycombs: ClassVar[bool] = True
    adds_moves: ClassVar[bool] = False
    """Whether it can give a route to a maze that is broken without it."""

    def __str__(self) -> str:
        return self.name

    @classmethod
    def parse(cls, argument: str) -> Self:
        return cls()

    @classmethod
    def guesses(cls, maze: SymbolMaze, family: str, firsts: Sequence[Tile]) -> Iterable[tuple[Self, float]]:
        """The forms of this word that may suit a grid, each with its prior odds against leaving it out.

        `firsts` are the tiles that the route may begin on.
        """
        return ()

    def sentence(self, maze: SymbolMaze, family: str) -> str:
        """What it says, in plain English."""
        return ""

    def adjust(self, movement: Movement, maze: SymbolMaze) -> None:
        """Put it into effect, or raise `BadInput` if the grid does not allow it."""

    def shows_in(self, route: Sequence[Cell]) -> bool:
        """Whether a route leans on it too often for that to be a way round one faulty cell."""
        return True


@dataclass(frozen=True)
class Family(RuleWord):
    """A rule's first word. Its sentence has gaps for what the other words say of its moves."""

    topic = "family"
    needs: ClassVar[Kind | None] = None
    takes_steps: ClassVar[bool] = False

    def is_complete(self, words: Sequence[RuleWord], maze: SymbolMaze) -> bool:
        """Whether it is worth guessing with just these words."""
        return True

    def lone_goal(self, maze: SymbolMaze) -> list[Cell]:
        """The cell that is a goal under this family alone, where none is marked."""
        return []

    def wildcard_sentence(self) -> str:
        return ""


@dataclass(frozen=True)
class Stepping(Family):
    """A family that moves to a neighbour, whatever the cell underfoot holds."""

    takes_steps = True

    @classmethod
    def guesses(cls, maze: SymbolMaze, family: str, firsts: Sequence[Tile]) -> Iterator[tuple[Self, float]]:
        if maze.kind is not Kind.ARROW:
            yield cls(), 1.0

    def sentence(self, maze: SymbolMaze, family: str) -> str:
        return "Step one cell {ways}"


@dataclass(frozen=True)
class InSequence(Stepping):
    name = "sequence"

    def wildcard_sentence(self) -> str:
        return "An asterisk stands for the symbol that is due"

    def adjust(self, movement: Movement, maze: SymbolMaze) -> None:
        movement.order = Cycle(maze.symbols or (WILDCARD,))

    def is_complete(self, words: Sequence[RuleWord], maze: SymbolMaze) -> bool:
        natural = maze.kind is Kind.LETTER or len(maze.symbols) < (
            LONG_RUN if maze.kind is Kind.NUMBER else 3
        )
        return natural or any(word.topic == "order" for word in words)


@dataclass(frozen=True)
class OnPath(Stepping):
    name = "path"

    def is_complete(self, words: Sequence[RuleWord], maze: SymbolMaze) -> bool:
        return any(isinstance(word, Only) for word in words)


@dataclass(frozen=True)
class Jump(Family):
    name = "jump"
    needs = Kind.NUMBER

    @classmethod
    def guesses(cls, maze: SymbolMaze, family: str, firsts: Sequence[Tile]) -> Iterator[tuple[Self, float]]:
        if maze.kind is Kind.NUMBER:
            side = max(maze.rows, maze.columns)
            too_far = _share(maze, lambda tile: tile.symbol.isdecimal() and int(tile.symbol) > side)
            yield cls(), _composed_for_jumps(maze) if too_far < 0.15 else 0.01

    def sentence(self, maze: SymbolMaze, family: str) -> str:
        return "Jump {ways}, exactly as far as the number you stand on"

    def wildcard_sentence(self) -> str:
        return "An asterisk repeats the last jump's length"

    def adjust(self, movement: Movement, maze: SymbolMaze) -> None:
        lengths = {symbol: int(symbol) for symbol in maze.symbols if symbol.isdecimal()}
        movement.distance = lambda tile, last: (
            last if tile.symbol == WILDCARD else lengths.get(tile.symbol, 0)
        )
        movement.directions = lambda _, flipped: CORNERS if flipped else maze.layout.sides

    def lone_goal(self, maze: SymbolMaze) -> list[Cell]:
        return next((cells for cells in map(maze.holding, (WILDCARD, "0")) if len(cells) == 1), [])


@dataclass(frozen=True)
class Arrow(Family):
    name = "arrow"
    needs = Kind.ARROW
    in_honeycombs = False

    @classmethod
    def guesses(cls, maze: SymbolMaze, family: str, firsts: Sequence[Tile]) -> Iterator[tuple[Self, float]]:
        if maze.kind is Kind.ARROW:
            yield cls(), 1.0

    def sentence(self, maze: SymbolMaze, family: str) -> str:
        return "Move {distance} along the arrow you stand on"

    def adjust(self, movement: Movement, maze: SymbolMaze) -> None:
        ways = {(arrow, False): (step,) for arrow, step in ARROWS.items()}
        ways |= {(arrow, True): ((-down, -right),) for arrow, (down, right) in ARROWS.items()}
        movement.directions = lambda tile, flipped: ways.get((tile.symbol, flipped), ())
        movement.distance = lambda _tile, _last: ANY_DISTANCE

    def lone_goal(self, maze: SymbolMaze) -> list[Cell]:
        return stars if len(stars := maze.holding(WILDCARD)) == 1 else []


@dataclass(frozen=True)
class Only(RuleWord):
    """The test of a path: a symbol, a colour, or a kind of number or letter."""

    test: str
    name, example, families, topic = "only", "b", ("path",), "test"

    _KINDS: ClassVar[dict[str, tuple[str, float]]] = {
        "even": ("even numbers", 0.3),
        "odd": ("odd numbers", 0.2),
        "prime": ("prime numbers", 0.1),
        "vowel": ("vowels", 0.05),
    }

    def __str__(self) -> str:
        return f"only={self.test}"

    @classmethod
    def parse(cls, argument: str) -> Self:
        if "-of" in argument and not re.fullmatch(r"(multiples|factors)-of-[1-9][0-9]{0,3}", argument):
            raise BadInput(
                "Give a whole number from 1 to 9999, as in only=multiples-of-3 or only=factors-of-48."
            )
        return cls(argument)

    @classmethod
    def guesses(cls, maze: SymbolMaze, family: str, firsts: Sequence[Tile]) -> Iterator[tuple[Self, float]]:
        odds = dict.fromkeys(maze.colours, 0.5) | dict.fromkeys(_plain_symbols(maze), 0.4)
        if maze.kind is Kind.PICTURE:
            odds[WILDCARD] = 0.4
        if maze.kind is Kind.NUMBER:
            odds |= {kind: cls._KINDS[kind][1] for kind in ("even", "odd", "prime")}
            odds |= {f"multiples-of-{n}": 0.05 if n <= 12 else 0.005 for n in (*range(3, 26), 50, 100)}
        elif maze.kind is Kind.LETTER and len(maze.symbols) >= LONG_RUN:
            odds["vowel"] = cls._KINDS["vowel"][1]
        seen = set()
        for test, prior in odds.items():
            passing = cls(test).passing(maze)
            share = _share(maze, passing.__contains__)
            if passing not in seen and PATH_SHARES[0] <= share <= PATH_SHARES[1]:
                seen.add(passing)
                yield (
                    cls(test),
                    prior * _excess_odds(share, cls(test)._share_by_chance(maze), len(maze.filled)),
                )

    def _share_by_chance(self, maze: SymbolMaze) -> float:
        """For a kind of number, its share of the grid's range. Else its share of the different tiles."""
        pool = list(maze.tally)
        if maze.kind is Kind.NUMBER and (self.test in self._KINDS or "-of-" in self.test):
            numbers = [int(symbol) for symbol in maze.symbols if symbol.isdecimal()]
            pool = [Tile(str(number)) for number in range(min(numbers), max(numbers) + 1)]
        return sum(self._passes(tile, maze.kind) for tile in pool) / len(pool)

    def passing(self, maze: SymbolMaze) -> frozenset[Tile]:
        return frozenset(tile for tile in maze.tally if self._passes(tile, maze.kind))

    def _passes(self, tile: Tile, kind: Kind | None) -> bool:
        if self.test in (tile.symbol, tile.colour):
            return True
        if kind is not Kind.NUMBER or not tile.symbol.isdecimal():
            return self.test == "vowel" and tile.symbol in tuple("aeiou")
        number = int(tile.symbol)
        relation, _, other = self.test.partition("-of-")
        if other:
            return (
                number % int(other) == 0
                if relation == "multiples"
                else bool(number) and int(other) % number == 0
            )
        if self.test == "prime":
            return number > 1 and all(number % factor for factor in range(2, isqrt(number) + 1))
        return self.test == ("odd" if number % 2 else "even")

    def sentence(self, maze: SymbolMaze, family: str) -> str:
        if self.test in self._KINDS and self.test not in maze.symbols:
            return f"Keep to the {self._KINDS[self.test][0]}"
        if "-of-" in self.test:
            return f"Keep to the {self.test.replace('-', ' ')}"
        return f"Keep to the {self.test} cells" if self.test in maze.colours else f"Keep to {self.test}"

    def adjust(self, movement: Movement, maze: SymbolMaze) -> None:
        if not (passing := self.passing(maze)):
            raise BadInput(f"No cell passes '{self}'. Choose from these: {_some_names(maze)}.")
        # One or two stars mark ends. More are a picture like any other.
        ends = WILDCARD if len(maze.holding(WILDCARD)) <= 2 else None
        movement.tests.append(lambda _, tile: tile in passing or tile.symbol == ends)


@dataclass(frozen=True)
class CountBy(RuleWord):
    step: int
    name, example, families, topic = "count-by", "5", ("sequence",), "order"

    _ODDS: ClassVar[dict[int, float]] = {1: 1.0, -1: 0.2, 2: 0.3, 3: 0.15, 5: 0.3, 10: 0.3}

    def __str__(self) -> str:
        return f"count-by={self.step}"

    @classmethod
    def parse(cls, argument: str) -> Self:
        digits = argument.removeprefix("-")
        if not (digits.isdecimal() and len(digits) < 5 and int(digits)):
            raise BadInput("Count by a whole number other than 0, as in count-by=5 or count-by=-1.")
        return cls(int(argument))

    @classmethod
    def guesses(cls, maze: SymbolMaze, family: str, firsts: Sequence[Tile]) -> Iterator[tuple[Self, float]]:
        """The differences that are commonest between neighbours."""
        if maze.kind is not Kind.NUMBER or len(maze.symbols) < LONG_RUN:
            return
        numbers = {cell: int(tile.symbol) for cell, tile in maze.filled.items() if tile.symbol.isdecimal()}
        steps = Counter(
            numbers[other] - number
            for cell, number in numbers.items()
            for other in maze.beside(cell)
            if numbers.get(other, 0) > number
        )
        for step in dict.fromkeys([1, *(step for step, _ in steps.most_common(4)), 2, 5, 10]):
            yield cls(step), cls._ODDS.get(step, 0.05)
            yield cls(-step), cls._ODDS.get(-step, 0.02)

    def sentence(self, maze: SymbolMaze, family: str) -> str:
        return f"Count {'up' if self.step > 0 else 'down'} by {abs(self.step)}"

    def adjust(self, movement: Movement, maze: SymbolMaze) -> None:
        if maze.kind is not Kind.NUMBER:
            raise BadInput("The rule word 'count-by' needs a grid of numbers. Leave it out.")
        numbers = [int(symbol) for symbol in maze.symbols if symbol.isdecimal()]
        movement.order = Count(
            self.step, range(min(numbers) - abs(self.step), max(numbers) + abs(self.step) + 1)
        )


@dataclass(frozen=True)
class OneStep(RuleWord):
    name, families, topic = "one-step", ("arrow",), "way"

    @classmethod
    def guesses(cls, maze: SymbolMaze, family: str, firsts: Sequence[Tile]) -> Iterator[tuple[Self, float]]:
        yield cls(), 1.0 if all(ARROWS.get(symbol) in SIDES for symbol in maze.symbols) else 0.1

    def adjust(self, movement: Movement, maze: SymbolMaze) -> None:
        movement.distance = None


@dataclass(frozen=True)
class Diagonal(RuleWord):
    name, families, topic = "diagonal", ("sequence", "path", "jump"), "way"
    in_honeycombs, adds_moves = False, True

    @classmethod
    def guesses(cls, maze: SymbolMaze, family: str, firsts: Sequence[Tile]) -> Iterator[tuple[Self, float]]:
        yield cls(), 10.0 if family == "jump" and is_island(maze) else 0.15

    def adjust(self, movement: Movement, maze: SymbolMaze) -> None:
        movement.directions = lambda _, flipped: CORNERS if flipped else SIDES + CORNERS

    def shows_in(self, route: Sequence[Cell]) -> bool:
        diagonals = sum(
            here.row != there.row and here.column != there.column for here, there in pairwise(route)
        )
        return diagonals >= max(3, len(route) / 8)


@dataclass(frozen=True)
class NoUTurn(RuleWord):
    name, topic = "no-u-turn", "turning"

    @classmethod
    def guesses(cls, maze: SymbolMaze, family: str, firsts: Sequence[Tile]) -> Iterator[tuple[Self, float]]:
        if family in ("jump", "arrow"):
            yield cls(), 0.08 if family == "jump" else 0.02

    def sentence(self, maze: SymbolMaze, family: str) -> str:
        return "No U-turns"

    def adjust(self, movement: Movement, maze: SymbolMaze) -> None:
        movement.u_turns = False


@dataclass(frozen=True)
class UTurn(RuleWord):
    """Only a sequence forbids them unless told otherwise."""

    name, topic, adds_moves = "u-turn", "turning", True

    @classmethod
    def guesses(cls, maze: SymbolMaze, family: str, firsts: Sequence[Tile]) -> Iterator[tuple[Self, float]]:
        if family == "sequence" and maze.holding(WILDCARD):
            yield cls(), 0.02

    def sentence(self, maze: SymbolMaze, family: str) -> str:
        return "U-turns are allowed"

    def shows_in(self, route: Sequence[Cell]) -> bool:
        return False


@dataclass(frozen=True)
class Alternate(RuleWord):
    name, families, topic = "alternate", ("jump", "arrow"), "way"
    in_honeycombs, adds_moves = False, True

    @classmethod
    def guesses(cls, maze: SymbolMaze, family: str, firsts: Sequence[Tile]) -> Iterator[tuple[Self, float]]:
        yield cls(), 0.12

    def sentence(self, maze: SymbolMaze, family: str) -> str:
        return f"Every second move {_flipped(family)}"

    def adjust(self, movement: Movement, maze: SymbolMaze) -> None:
        movement.flips_on.append(lambda _: True)


@dataclass(frozen=True)
class Toggle(RuleWord):
    name, families, topic = "toggle", ("jump", "arrow"), "way"
    in_honeycombs = False

    @classmethod
    def guesses(cls, maze: SymbolMaze, family: str, firsts: Sequence[Tile]) -> Iterator[tuple[Self, float]]:
        if circles := sum(count for tile, count in maze.tally.items() if tile.circled):
            yield cls(), 30.0 if circles > 2 else 0.2  # one or two may only mark the ends

    def sentence(self, maze: SymbolMaze, family: str) -> str:
        return f"From one circled cell to the next, every move {_flipped(family)}"

    def adjust(self, movement: Movement, maze: SymbolMaze) -> None:
        movement.flips_on.append(lambda tile: tile.circled)
        movement.begins_flipped = lambda tile: tile.circled


@dataclass(frozen=True)
class ColourChange(RuleWord):
    name, topic = "colour-change", "order"

    @classmethod
    def guesses(cls, maze: SymbolMaze, family: str, firsts: Sequence[Tile]) -> Iterator[tuple[Self, float]]:
        if len(maze.colours) > 1 and family in ("jump", "arrow"):
            yield cls(), 8.0 if family == "arrow" else 0.5

    def sentence(self, maze: SymbolMaze, family: str) -> str:
        return "Land on another colour each time"

    def adjust(self, movement: Movement, maze: SymbolMaze) -> None:
        if len(maze.colours) < 2:
            raise BadInput("The rule 'colour-change' needs cells of two colours or more. Leave it out.")
        movement.tests.append(lambda colour, tile: tile.colour != colour)


@dataclass(frozen=True)
class InOrder(RuleWord):
    names: tuple[str, ...]
    name, example, topic = "order", "a-b-c", "order"
    families = ("sequence", "jump", "arrow")

    def __str__(self) -> str:
        return "order=" + "-".join(self.names)

    @classmethod
    def parse(cls, argument: str) -> Self:
        names = tuple(argument.split("-"))
        if not all(names) or not 2 <= len(names) <= LONGEST_ORDER:
            raise BadInput(f"An order has 2 to {LONGEST_ORDER} entries joined by hyphens, as in order=a-b-c.")
        return cls(names)

    @classmethod
    def guesses(cls, maze: SymbolMaze, family: str, firsts: Sequence[Tile]) -> Iterator[tuple[Self, float]]:
        colours = [tile.colour for tile in firsts if tile.colour in maze.colours]
        if family != "sequence":
            orders = _colour_runs(maze.colours, colours)
            yield from ((cls(order), 2.0 if family == "arrow" else 0.1) for order in orders)
            return
        symbols = _plain_symbols(maze)
        weight = 0.2 if maze.kind in (Kind.LETTER, Kind.NUMBER) else 1.0
        for order, odds in _patterns(symbols, [tile.symbol for tile in firsts]):
            if order != maze.symbols or not InSequence().is_complete((), maze):
                yield cls(order), weight * odds
        yield from ((cls(order), odds) for order, odds in _patterns(maze.colours, colours))
        if maze.kind is Kind.LETTER and len(symbols) >= LONG_RUN:
            yield cls(symbols[::-1]), 0.03
        elif maze.kind is Kind.NUMBER and LONG_RUN <= len(symbols) <= LONGEST_ROUND:
            yield cls(symbols), 0.05

    def adjust(self, movement: Movement, maze: SymbolMaze) -> None:
        of_colours = set(self.names) <= set(maze.colours)
        if not of_colours and not set(self.names) & set(maze.symbols):
            raise BadInput(
                f"The order names what is not in the grid. Build it from these: {_some_names(maze)}."
            )
        movement.order = Cycle(self.names, of_colours)


@dataclass(frozen=True)
class Exit(RuleWord):
    name, families, topic = "exit", ("jump",), "aim"
    in_honeycombs = False

    @classmethod
    def guesses(cls, maze: SymbolMaze, family: str, firsts: Sequence[Tile]) -> Iterator[tuple[Self, float]]:
        if is_island(maze) and not Jump().lone_goal(maze):
            yield cls(), 20.0

    def sentence(self, maze: SymbolMaze, family: str) -> str:
        return "Win with a jump that ends one step outside the filled cells"

    def adjust(self, movement: Movement, maze: SymbolMaze) -> None:
        movement.leaves_grid = True


WORDS: dict[str, type[RuleWord]] = {
    word.name: word
    for word in (
        *(InSequence, OnPath, Jump, Arrow),
        *(Only, CountBy, OneStep, Diagonal, NoUTurn, UTurn, Alternate, Toggle, ColourChange, InOrder, Exit),
    )
}
"""In the order in which they are written and take effect."""


def is_island(maze: SymbolMaze) -> bool:
    """Whether there is neither a goal nor any corner to make for."""
    corners = (Cell(row, column) for row in (0, maze.rows - 1) for column in (0, maze.columns - 1))
    return maze.goal is None and not maze.holding(GOAL) and not any(cell in maze.filled for cell in corners)


def _share(maze: SymbolMaze, test: Callable[[Tile], bool]) -> float:
    return sum(count for tile, count in maze.tally.items() if test(tile)) / len(maze.filled)


def _excess_odds(share: float, by_chance: float, cells: int) -> float:
    """Laying a path makes its symbols commoner than the others. The more cells show it, the surer that is."""
    if share <= by_chance:
        return (share / by_chance) ** 2
    surprise = share * log(share / by_chance) + (1 - share) * log((1 - share) / (1 - by_chance))
    return exp(min(HEEDED * cells * surprise, log(MOST_EXCESS_ODDS)))


def _composed_for_jumps(maze: SymbolMaze) -> float:
    """The odds against chance having put no number where it is too large to make a jump."""
    lengths = {cell: int(tile.symbol) for cell, tile in maze.filled.items() if tile.symbol.isdecimal()}
    counts, chance = Counter(lengths.values()), 1.0
    for (row, column), length in lengths.items():
        room = max(row, column, maze.rows - 1 - row, maze.columns - 1 - column)
        if length > room:
            return 1.0
        chance *= sum(count for other, count in counts.items() if other <= room) / len(lengths)
    return 1 / max(chance, 1 / MOST_COMPOSED_ODDS)


def _flipped(family: str) -> str:
    return "goes diagonally" if family == "jump" else "follows its arrow tail first"


def _some_names(maze: SymbolMaze) -> str:
    return ", ".join(maze.colours + maze.symbols[:LONG_RUN])


def _plain_symbols(maze: SymbolMaze) -> tuple[str, ...]:
    """The symbols, or none if they are pictures that their colours name as well."""
    pairs = {(tile.symbol, tile.colour) for tile in maze.tally if tile.symbol in maze.symbols}
    named = maze.kind is Kind.PICTURE and len(pairs) == len(maze.symbols) == len(maze.colours)
    return () if named else maze.symbols


def _colour_runs(colours: tuple[str, ...], firsts: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Runs of two or three of two colours, and both cycles of three."""
    for first in dict.fromkeys(firsts):
        others = [colour for colour in colours if colour != first]
        if len(others) == 1:
            yield from ((first,) * run + (others[0],) * run for run in (2, 3))
        elif len(others) == 2:
            yield from ((first, *rest) for rest in permutations(others))


def _patterns(names: tuple[str, ...], firsts: Sequence[str]) -> Iterator[tuple[tuple[str, ...], float]]:
    """Each cycle through all of a few names, and short patterns such as a, a, b, with their priors."""
    if not 2 <= len(names) <= MOST_PERMUTED + 1:
        return
    for first in [name for name in names if name in firsts] or names[:1]:
        others = [name for name in names if name != first]
        if len(names) <= MOST_PERMUTED:
            yield from (((first, *rest), 1 / factorial(len(others))) for rest in permutations(others))
        for length in range(2, LONGEST_PATTERN + 1):
            for rest in product(names, repeat=length - 1):
                order = (first, *rest)
                repeats = any(order == order[:part] * (length // part) for part in range(1, length))
                if not repeats and not len(set(order)) == length == len(names):
                    yield order, 0.15 / len(names) ** (length - 1)
