"""How often the rule of a grid with no instruction is worked out, and how often a false answer is sure.

python -m benchmarks.symbol_rules [--count N] [--seed N]
python -m benchmarks.symbol_rules --fit [--published FOLDER...]    prints the weights for evidence.py
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import log
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from mazelens.solver.places import Cell
from mazelens.solver.symbols.answer import decide
from mazelens.solver.symbols.clues import EndMark
from mazelens.solver.symbols.evidence import WEIGHTS, evidence, traits
from mazelens.solver.symbols.grid import ARROWS, Layout, SymbolMaze
from mazelens.solver.symbols.inference import possible_rules, unknown_rule
from mazelens.solver.symbols.movement import Movement
from mazelens.solver.symbols.puzzle import SymbolPuzzle
from mazelens.solver.symbols.rules import Rules, parse_rules
from mazelens.solver.symbols.text import parse_grid
from mazelens.solver.symbols.trials import Trial, attempt, trials
from mazelens.solver.symbols.words import InSequence, Jump, OnPath, RuleWord
from training.synthetic.symbol_mazes import compose, pick, scatter
from training.synthetic.worksheets import compose_worksheet, path_topic, tiles

FITTING_SEED, MEASURING_SEED = 1, 2
PUBLISHED_WEIGHT = 2
PATIENCE = 250
COLOURED = [f"{colour}:{arrow}" for arrow in ARROWS for colour in ("red", "blue")]
LOGIC = [
    *[("jump", "1234", "@")] * 5,
    ("jump", "12345", ""),
    ("jump,diagonal", "234", "@"),
    ("jump,alternate", "1234", "@"),
    ("jump,no-u-turn", "1234", "@"),
    ("jump,toggle", ["2", "1", "3", "4", "2", "3", "(2)", "(1)"], "@"),
    *[("arrow", list(ARROWS), "@")] * 2,
    ("arrow,alternate", list(ARROWS), "@"),
    ("arrow,colour-change", COLOURED, "@"),
    ("sequence", "abcabc*", ""),
    ("sequence", "abcabc*", "@"),
    ("sequence,diagonal", "abc", "@"),
]


@dataclass(frozen=True)
class KnightsMove(RuleWord):
    name, topic = "knight", "way"

    def adjust(self, movement: Movement, maze: SymbolMaze) -> None:
        leaps = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]
        movement.directions = lambda _tile, _flipped: leaps


@dataclass(frozen=True)
class OneFurther(RuleWord):
    name, topic = "one-further", "way"

    def adjust(self, movement: Movement, maze: SymbolMaze) -> None:
        movement.distance = lambda tile, _: int(tile.symbol) + 1 if tile.symbol.isdecimal() else 0


class Case(NamedTuple):
    group: str
    puzzle: SymbolPuzzle
    truth: Trial | None
    """None if no answer is right."""


def cases(count: int, seed: int) -> Iterator[Case]:
    """Six in ten follow a known rule, two an unknown one or none, and two are broken."""
    for number in range(count):
        rng = np.random.default_rng((seed, number))
        if number % 5 == 3:
            yield _unknown(rng)
        else:
            case = _logic(rng) if rng.random() < 0.45 else _worksheet(rng)
            yield _broken(rng, case) if number % 5 == 4 else case


def _logic(rng: Generator) -> Case:
    words, symbols, goal = pick(rng, LOGIC)
    if rng.random() < 0.15:  # made for an exercise in programming, with less care
        side, rules = int(rng.integers(5, 11)), parse_rules("jump")
        maze = compose(
            rng,
            rules,
            (side, side),
            "123456789"[: side - 1],
            "@",
            moves=int(rng.integers(6, 12)),
            patience=PATIENCE,
        )
        return Case("logic", SymbolPuzzle(maze, pictured=True), attempt(maze, rules))
    side = pick(rng, (5, 5, 6, 6, 6, 7))
    moves = round(
        side**2
        * rng.uniform(0.25, 0.55)
        * (1.4 if "sequence" in words else 0.7 if "diagonal" in words else 1)
    )
    maze = compose(rng, parse_rules(words), (side, side), symbols, goal, moves=moves, patience=PATIENCE)
    return Case("logic", SymbolPuzzle(maze, pictured=rng.random() < 0.5), attempt(maze, parse_rules(words)))


def _worksheet(rng: Generator) -> Case:
    sheet = compose_worksheet(rng, layout=Layout.EVEN_ROWS if rng.random() < 0.08 else Layout.SQUARES)
    return Case("worksheet", _as_pictured(rng, sheet.maze), attempt(sheet.maze, sheet.rules))


def _as_pictured(rng: Generator, maze: SymbolMaze) -> SymbolPuzzle:
    """With its ends named, only tinted, or not marked at all."""
    assert maze.start
    assert maze.goal
    named = (EndMark((maze.start,), 5, -2), EndMark((maze.goal,), -2, 5))
    tinted = (EndMark((maze.start,), 3.5, 3.5), EndMark((maze.goal,), 3.5, 3.5))
    marks = pick(rng, (named, named, tinted, ()))
    return SymbolPuzzle(replace(maze, start=None, goal=None), pictured=True, marks=marks)


def _unknown(rng: Generator) -> Case:
    side, style = int(rng.integers(5, 8)), rng.integers(6)
    if style < 2:
        rules = Rules(InSequence(), (KnightsMove(),)) if style else Rules(Jump(), (OneFurther(),))
        maze = compose(
            rng, rules, (side, side), "abcd" if style else "123", "@", moves=2 * side, patience=PATIENCE
        )
        return Case("unknown", SymbolPuzzle(maze, pictured=rng.random() < 0.5), attempt(maze, rules))
    if style < 4:
        every = [*ascii_lowercase] if style == 2 else [*map(str, range(1, 101))]
        right = set(
            rng.choice(every, len(every) // 4).tolist()
        )  # as with "words that rhyme", or square numbers
        topic = path_topic(rng, "a", "", tiles("a"), tiles("b"))
        sheet = compose_worksheet(rng, topic)
        pools = {"a": tiles(sorted(right)), "b": tiles(sorted(set(every) - right))}
        maze = sheet.maze.with_tiles(
            {cell: pick(rng, pools[t.symbol]) for cell, t in sheet.maze.filled.items()}
        )
        return Case("unknown", _as_pictured(rng, maze), attempt(sheet.maze, sheet.rules))
    symbols = pick(
        rng,
        (ascii_lowercase, "dog", "abcde", "123456789", [*map(str, range(1, 50))], ["p1", "p2", "p3", "p4"]),
    )
    return Case("unknown", SymbolPuzzle(scatter(rng, (side + 2, side + 2), symbols), pictured=True), None)


def _broken(rng: Generator, case: Case) -> Case:
    """With cells of the route changed until it has none."""
    assert case.truth
    game, maze, truth = case.truth.game, case.puzzle.maze, case.truth
    ended = replace(maze, start=game.start, goal=truth.cells[-1])
    plain = [tile for tile in maze.tally if tile.symbol in maze.symbols]
    for _ in range(100):
        cell: Cell = pick(rng, truth.cells[1:-1] or truth.cells[:1])
        ended = ended.with_tiles({cell: pick(rng, plain)})
        if not (truth := attempt(ended, game.rules)).positions:
            return Case("broken", replace(case.puzzle, maze=replace(maze, tiles=ended.tiles)), truth)
    return case


def _is_right(trial: Trial, case: Case) -> bool:
    if case.truth is None:
        return False
    ends = [{each.cells[0], each.cells[-1]} if each.cells else None for each in (trial, case.truth)]
    return trial.moves == case.truth.moves and ends[0] == ends[1]


def measure(all_cases: list[Case]) -> None:
    tallies: defaultdict[str, Counter[str]] = defaultdict(Counter)
    bins: defaultdict[int, list[tuple[float, bool]]] = defaultdict(list)
    for case in all_cases:
        answer = decide(case.puzzle)
        right = _is_right(answer, case)
        for group in (case.group, "all"):
            tallies[group]["unsure" if answer.doubts else "right" if right else "wrongly sure"] += 1
        if answer.positions:
            bins[int(np.searchsorted((0.2, 0.5, 0.8, 0.95), answer.confidence))].append(
                (answer.confidence, right)
            )
    for group, tally in sorted(tallies.items()):
        shares = ", ".join(
            f"{tally[name] / tally.total():.1%} {name}" for name in ("right", "unsure", "wrongly sure")
        )
        print(f"{group:10}{tally.total():5} grids: {shares}")
    for _, answers in sorted(bins.items()):
        confidence, right_share = np.mean(answers, axis=0)
        print(f"{len(answers):5} routes with a mean confidence of {confidence:.2f}: {right_share:.0%} right")


def published(folders: list[Path]) -> Iterator[Case]:
    """Labelled mazes, a folder each, with a puzzle.txt and a truth.json that holds its rules."""
    for folder in folders:
        label = json.loads((folder / "truth.json").read_text())
        if not label.get("args"):
            maze = parse_grid((folder / "puzzle.txt").read_text("utf-8"))
            yield from [
                Case("published", SymbolPuzzle(maze), attempt(maze, parse_rules(label["rules"])))
            ] * PUBLISHED_WEIGHT


def _table(case: Case) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each rule, and last for an unknown one: its traits, its prior, and whether it is right."""
    rows = []
    for rules, odds in possible_rules(case.puzzle).items():
        trial = max(
            trials(case.puzzle, rules), key=lambda t: (_is_right(t, case), t.ends_weight + evidence(t))
        )
        found = traits(trial)
        rows.append(
            ([found.get(name, 0) for name in WEIGHTS], log(odds) + trial.ends_weight, _is_right(trial, case))
        )
    unknown = case.group in ("unknown", "broken") or not any(right for *_, right in rows)
    rows.append(([0] * len(WEIGHTS), unknown_rule(case.puzzle, Rules.of(OnPath())), unknown))
    found_traits, priors, rights = map(np.array, zip(*rows, strict=True))
    return found_traits, priors, rights


def fit(tables: list[tuple[np.ndarray, np.ndarray, np.ndarray]]) -> dict[str, float]:
    """The weights under which the right rules are likeliest."""
    from scipy.optimize import minimize
    from scipy.special import softmax

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total, slope = 0.1 * weights @ weights, 0.2 * weights
        for found, priors, rights in tables:
            shares = softmax(found @ weights + priors) + 1e-30
            total -= np.log(shares @ rights)
            slope = slope + (shares - shares * rights / (shares @ rights)) @ found
        return float(total), slope

    fitted = minimize(loss, list(WEIGHTS.values()), jac=True, method="L-BFGS-B").x
    return dict(zip(WEIGHTS, fitted.round(2).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=MEASURING_SEED)
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--published", type=Path, nargs="*", default=[])
    options = parser.parse_args()
    if options.fit:
        fitted_on = [*cases(options.count, FITTING_SEED), *published(options.published)]
        print(json.dumps(fit(list(map(_table, fitted_on))), indent=4))
    else:
        measure(list(cases(options.count, options.seed)))


if __name__ == "__main__":
    main()
