"""Working out a rule that nobody stated, by trying the variants that the grid allows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import permutations, product
from math import prod

from ..places import Cell
from ..search import shortest
from .grid import GOAL, Kind, SymbolMaze
from .rules import Family, Rules
from .walk import Stand, Walk

MOST_PERMUTED = 5
"""Every order of up to this many pictures is tried."""
LONGEST_COLOUR_RUN = 3

COMMON_TWIST, RARE_TWIST = 0.95, 0.75
SEVERAL_ROUTES = 0.55
SEVERAL_SEQUENCES = 0.85
"""Side steps can often be taken in either order, so a sequence maze with several routes is no surprise."""


@dataclass(frozen=True)
class Clues:
    """What a caption says of the rule. None means that it does not say."""

    family: Family | None = None
    diagonal: bool | None = None
    u_turn: bool | None = None
    alternate: bool | None = None
    colour_change: bool | None = None
    order: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self != Clues()

    def settle(self, rules: Rules) -> bool:
        """Whether the caption states this rule, and does not merely allow it."""
        twisted = (rules.alternate and not self.alternate) or (rules.colour_change and not self.colour_change)
        directed = rules.family is Family.ARROW or self.diagonal is not None or bool(self.alternate)
        ordered = rules.family is Family.SEQUENCE or rules.order == self.order
        return self.family is rules.family and self.admit(rules) and directed and ordered and not twisted

    def admit(self, rules: Rules) -> bool:
        pairs = (
            (self.family, rules.family),
            (self.diagonal if rules.family is not Family.ARROW else None, rules.diagonal),
            (self.u_turn, rules.u_turn),
            (self.alternate, rules.alternate),
            (self.colour_change, rules.colour_change),
        )
        return all(said is None or said == held for said, held in pairs)


@dataclass(frozen=True, eq=False)
class Trial:
    """What one rule gives: a shortest route, if there is any, and how many are that short."""

    walk: Walk
    stands: tuple[Stand, ...]
    count: int

    @property
    def rules(self) -> Rules:
        return self.walk.rules

    @property
    def cells(self) -> tuple[Cell, ...]:
        """From start to goal. Under `exit` the last one is empty or off the grid."""
        return tuple(stand.cell for stand in self.stands)

    @property
    def moves(self) -> int | None:
        return len(self.stands) - 1 if self.stands else None


def attempt(maze: SymbolMaze, rules: Rules) -> Trial:
    walk = Walk(maze, rules)
    found = shortest(walk)
    return Trial(walk, found.states, found.count) if found else Trial(walk, (), 0)


def merit(trial: Trial) -> float:
    """How likely it is that the maze was composed for this rule, in moves.

    Composers aim for a long route that is the only shortest one. Any twist makes routes longer by
    chance, so it has to earn its place.
    """
    rules, sequence = trial.rules, trial.rules.family is Family.SEQUENCE
    discounts = (
        (trial.count > 1, SEVERAL_SEQUENCES if sequence else SEVERAL_ROUTES),
        (rules.diagonal, COMMON_TWIST),
        (rules.alternate, COMMON_TWIST),
        (not rules.u_turn and not sequence, COMMON_TWIST),
        (rules.u_turn and sequence, RARE_TWIST),
        (bool(rules.order) and not sequence, RARE_TWIST),
    )
    return (trial.moves or 0) * prod(discount for applies, discount in discounts if applies)


def rank_rules(maze: SymbolMaze, clues: Clues) -> list[Trial]:
    """Try each variant that the clues admit, and put the likeliest first; of equals, the plainest."""
    candidates = list(variants(maze, clues.order))
    admitted = [rules for rules in candidates if clues.admit(rules)] or candidates
    return sorted((attempt(maze, rules) for rules in admitted), key=merit, reverse=True)


def rank_orders(maze: SymbolMaze, rules: Rules) -> list[Trial]:
    """A stated rule. Pictures have no natural order, so unless it gives one, each is tried."""
    if rules.family is not Family.SEQUENCE or rules.order or maze.kind is not Kind.PICTURE:
        return [attempt(maze, rules)]
    trials = (attempt(maze, replace(rules, order=order)) for order in _orders(maze, ()))
    return sorted(trials, key=merit, reverse=True)


def variants(maze: SymbolMaze, order: tuple[str, ...] = ()) -> Iterator[Rules]:
    """The rules that a grid like this is composed for, plainest first."""
    of_colours = order if set(order) <= set(maze.colours) else ()
    of_symbols = () if of_colours else order
    if maze.kind is Kind.ARROW:
        yield from _decorated(maze, [Rules(Family.ARROW)], of_colours)
        return
    if maze.kind is Kind.NUMBER:
        plain = [Rules(Family.JUMP), Rules(Family.JUMP, diagonal=True)]
        if _is_island(maze):
            plain = [replace(rules, exit=True) for rules in plain]
        yield from _decorated(maze, plain, of_colours)
    for symbols, diagonal, u_turn in product(_orders(maze, of_symbols), (False, True), (False, True)):
        yield Rules(Family.SEQUENCE, diagonal=diagonal, u_turn=u_turn, order=symbols)


def _is_island(maze: SymbolMaze) -> bool:
    """Whether the start is given, with neither a goal nor a bottom right cell to make for."""
    corner = Cell(maze.rows - 1, maze.columns - 1)
    return (
        maze.start is not None and maze.goal is None and not maze.holding(GOAL) and corner not in maze.filled
    )


def _decorated(maze: SymbolMaze, plain: list[Rules], order: tuple[str, ...]) -> Iterator[Rules]:
    start = Walk(maze, plain[0]).start
    circles = sum(tile.circled for cell, tile in maze.filled.items() if cell != start)
    moves = [replace(plain[0], toggle=True)] if circles else []
    if circles <= 1:  # one circle may only mark an end
        moves = [*plain, *moves, replace(plain[0], alternate=True)]
    for u_turn, rules in product((True, False), moves):
        yield from _coloured(maze, replace(rules, u_turn=u_turn), order)


def _coloured(maze: SymbolMaze, rules: Rules, order: tuple[str, ...]) -> Iterator[Rules]:
    if order:
        yield replace(rules, order=order)
        return
    yield rules
    if len(maze.colours) < 2:
        return
    yield replace(rules, colour_change=True)
    first = maze[Walk(maze, rules).start].colour
    others = [colour for colour in maze.colours if colour != first]
    if first and len(others) == 1:
        for run in range(2, LONGEST_COLOUR_RUN + 1):
            yield replace(rules, order=(first,) * run + (others[0],) * run)
    elif first and len(others) == 2:
        for rest in permutations(others):
            yield replace(rules, order=(first, *rest))


def _orders(maze: SymbolMaze, stated: tuple[str, ...]) -> list[tuple[str, ...]]:
    if stated:
        return [() if stated == maze.symbols else stated]
    first = maze[Walk(maze, Rules(Family.SEQUENCE)).start].symbol
    if maze.kind is Kind.NUMBER and first != maze.symbols[0]:
        return []
    if maze.kind is not Kind.PICTURE or not 2 < len(maze.symbols) <= MOST_PERMUTED:
        return [()]
    first = first if first in maze.symbols else maze.symbols[0]
    return [(first, *rest) for rest in permutations(s for s in maze.symbols if s != first)]
