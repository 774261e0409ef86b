"""From a puzzle to its answer: the rule, the route, how sure it is, and the doubts that could change it."""

from dataclasses import dataclass, replace
from itertools import islice, permutations
from math import dist
from typing import Literal

from ..doubts import EVEN_CHANCE, SURE, Doubt, DoubtKind
from ..errors import BadInput
from ..places import Cell
from .charts import is_chart, is_magic
from .ends import lacks_a_mark, unused_marks
from .evidence import evidence
from .grid import GOAL, Kind, Tile
from .inference import Guess, chances, completions, possible_rules, rank, unknown_rule
from .puzzle import SymbolPuzzle
from .rules import Rules
from .runs import run_of, runs_on, whole_run
from .traces import retracing
from .trials import Trial, attempt, retry
from .words import MOST_PERMUTED, CountBy, InOrder, InSequence, OnPath, RuleWord, Toggle

SURE_OF_A_TWIST = 0.95
"""A page would state its twist, so one that only makes the route longer needs more."""
MOST_RUNNERS_UP = 4
MOST_CHECKED = 80
"""With more doubtful cells than this, the reading as a whole is in doubt."""
RUINED = 5.0
"""A reading that costs the route this much evidence is taken for false."""
MERE_GUESS = -1.9
"""Ends of less weight are neither marked, nor in the corners, nor the first and last of an order."""
NEGLIGIBLE = 1e-4
MEANT_IN_ORDER = -2.0
"""Log odds that a caption which names a kind of number means a count."""

Source = Literal["given", "caption", "inferred"]


@dataclass(frozen=True, eq=False, kw_only=True)
class SymbolAnswer(Trial):
    """The route under one rule. With any doubt it is a best guess; with no positions there is no route."""

    source: Source
    confidence: float
    runners_up: tuple[Trial, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    needs_twist: bool = False
    """Whether the maze has no route without a twist that nobody stated."""

    @property
    def status(self) -> Literal["solved", "no-route", "unsure"]:
        return "unsure" if self.doubts else "solved" if self.positions else "no-route"


def decide(puzzle: SymbolPuzzle, given: Rules | None = None) -> SymbolAnswer:
    """Solve under the user's rule, else the caption's, else the likeliest."""
    everything = rank(puzzle, completions(puzzle, given) if given else _candidates(puzzle))
    admitted = [guess for guess in everything if given or puzzle.clues.admit(guess.trial.rules)] or everything
    best = admitted[0].trial
    confidence, doubts = _judged(puzzle, _with_orders(admitted, everything), given)
    needs_twist = False
    if given is None:
        if not best.positions and puzzle.clues and (other := everything[0].trial).positions:
            best, doubts = other, [_offering(DoubtKind.CAPTION_HAS_NO_ROUTE, other)]
        twists = [w for w in best.rules.words if w.adds_moves and str(w) not in puzzle.clues.stated]
        needs_twist = bool(twists and best.positions) and not _without(best, twists).positions
        if needs_twist and not doubts and not all(twist.shows_in(best.cells) for twist in twists):
            doubts.append(twist_doubt(best))
        doubts += _unaccounted(puzzle, best, doubted=bool(doubts)) or _cut_short(puzzle, best)
    doubts += _unused_ends(puzzle, best)
    if puzzle.pictured and given is None:
        best = whole_run(best)
    doubts = [*_reading_doubts(puzzle, best), *doubts]
    return SymbolAnswer(
        best.game,
        best.positions,
        best.count,
        source="given" if given else "caption" if puzzle.clues.settle(best.rules) else "inferred",
        confidence=min(confidence, EVEN_CHANCE) if doubts and confidence >= SURE else confidence,
        runners_up=_runners_up(best, everything),
        doubts=tuple(doubts),
        needs_twist=needs_twist,
    )


def twist_doubt(trial: Trial) -> Doubt:
    plain = trial.rules.without([word for word in trial.rules.words if word.adds_moves])
    return Doubt(DoubtKind.TWIST_ASSUMED, details=(str(plain),), choices=(str(trial.rules), str(plain)))


def _candidates(puzzle: SymbolPuzzle) -> dict[Rules, float]:
    return possible_rules(puzzle) or {Rules.of(InSequence()): 1.0}


def _with_orders(admitted: list[Guess], everything: list[Guess]) -> list[Guess]:
    """A caption's path, such as "the multiples of 3", may be meant in order, and then its route is longer."""
    best, *others = admitted
    ours = best.trial
    others += [
        Guess(guess.trial, guess.score + MEANT_IN_ORDER)
        for guess in everything
        if ours.rules.has(OnPath.name) and guess.trial.rules.has(CountBy.name) and guess not in admitted
        if (guess.trial.moves or 0) > (ours.moves or 0)
    ]
    return [best, *sorted(others, key=lambda guess: -guess.score)]


def _without(trial: Trial, twists: list[RuleWord]) -> Trial:
    game = trial.game
    goal = game.goals[0] if len(game.goals) == 1 else None
    return attempt(replace(game.maze, start=game.start, goal=goal), game.rules.without(twists))


def _judged(puzzle: SymbolPuzzle, guesses: list[Guess], given: Rules | None) -> tuple[float, list[Doubt]]:
    """The chance that the first guess is right and, if that is too low, its likeliest rival as a doubt."""
    best, maze = guesses[0].trial, puzzle.maze
    unordered = given and given.has(InSequence.name) and not given.has(InOrder.name)
    if unordered and maze.kind is Kind.PICTURE and len(maze.symbols) > MOST_PERMUTED:
        return 1 / len(maze.symbols), [Doubt(DoubtKind.ORDER_UNKNOWN)]
    *shares, unknown = chances(
        [*(guess.score for guess in guesses), -1e9 if given else unknown_rule(puzzle, best.rules)]
    )
    answered = whole_run if puzzle.pictured and not given else lambda trial: trial
    ours = answered(best)
    rivals = [
        (share, guess.trial)
        for share, guess in zip(shares, guesses, strict=True)
        if share > NEGLIGIBLE and not _is_much_the_same(ours, answered(guess.trial))
    ]
    confidence = max(0.0, 1 - unknown - sum(share for share, _ in rivals))
    no_maze = is_magic(maze) or (puzzle.pictured and is_chart(maze))
    if not given and (no_maze or not (best.positions or _is_plainly_broken(puzzle, guesses))):
        return min(confidence, EVEN_CHANCE), [Doubt(DoubtKind.NO_RULE_SUITS)]
    if not best.positions and not any(trial.positions for _, trial in rivals):
        return (1.0 if given else max(confidence, SURE)), []
    if SURE <= confidence < SURE_OF_A_TWIST and (plain := _plain_rival(puzzle, best, rivals)) and not given:
        return confidence, [_offering(DoubtKind.RULES_TIE, best, plain)]
    if confidence >= SURE:
        # A trail that one misread or misprinted cell has cut short gives out somewhere too.
        guessed = best.ends_weight < MERE_GUESS or lacks_a_mark(puzzle, best.game, best.cells)
        unclear = guessed or _has_loose_end(puzzle, best) or _passes_its_end(puzzle, best)
        return confidence, [Doubt(DoubtKind.ENDS_UNCLEAR)] if unclear else []
    if not rivals or unknown > rivals[0][0]:
        return confidence, [Doubt(DoubtKind.NO_RULE_SUITS)]
    rival = rivals[0][1]
    if rival.rules == best.rules:
        return confidence, [Doubt(DoubtKind.ENDS_UNCLEAR)]
    if not (best.positions and rival.positions):
        return confidence, [Doubt(DoubtKind.NO_RULE_SUITS)]
    return confidence, [_offering(DoubtKind.RULES_TIE, best, rival)]


def _plain_rival(puzzle: SymbolPuzzle, best: Trial, rivals: list[tuple[float, Trial]]) -> Trial | None:
    """The route of the bare family, if the best one has a twist that its page does not state."""
    if not puzzle.pictured or not best.rules.words or puzzle.clues.settle(best.rules):
        return None
    return next((trial for _, trial in rivals if trial.positions and not trial.rules.words), None)


def _has_loose_end(puzzle: SymbolPuzzle, best: Trial) -> bool:
    """Whether only a drawing marks an end, and the path also reaches it well away from there."""
    game, maze = best.game, puzzle.maze
    if not best.positions or not best.rules.has(OnPath.name) or maze.start or maze.goal:
        return False
    for end, other in permutations((best.cells[0], best.cells[-1])):
        marked = [mark.cells for mark in puzzle.marks if end in mark.cells and not mark.is_line]
        if (end,) in marked or maze[end].symbol == GOAL:
            continue
        rivals = tuple({cell for cells in marked for cell in cells if dist(cell, end) > 2})
        if rivals and retry(game.between(other, rivals), maze).positions:
            return True
    return False


def _passes_its_end(puzzle: SymbolPuzzle, best: Trial) -> bool:
    """Whether the route runs over a goal mark, or stops in a mere corner while its count goes on."""
    maze = puzzle.maze
    if not puzzle.pictured or not best.positions or maze.goal:
        return False
    end = best.cells[-1]
    marked = maze[end].symbol in (GOAL, puzzle.clues.last) or any(end in mark.cells for mark in puzzle.marks)
    crossed = {cell for cell in best.cells if maze[cell].symbol == GOAL} - {best.cells[0], end}
    return bool(crossed) or (not marked and runs_on(best))


def _is_much_the_same(best: Trial, other: Trial) -> bool:
    """A drawing stands by several cells, and it matters little on which of them a long route ends."""
    ours, theirs = set(best.cells), set(other.cells)
    loose = len(ours) >= 8 and best.rules.family.takes_steps and best.game.maze.start is None
    loose = loose and not (best.game.start == other.game.start and best.game.goals == other.game.goals)
    return best.agrees_with(other) or (loose and max(len(ours - theirs), len(theirs - ours)) <= 1)


def _is_plainly_broken(puzzle: SymbolPuzzle, guesses: list[Guess]) -> bool:
    """Whether having no route is an answer, and no sign of a misread grid or an unknown rule."""
    typed = not puzzle.pictured and bool(puzzle.maze.holding(GOAL))
    return typed and not any(guess.trial.positions for guess in guesses)


def _offering(kind: DoubtKind, *trials: Trial) -> Doubt:
    moves, rules = tuple(str(t.moves) for t in trials), tuple(str(t.rules) for t in trials)
    return Doubt(kind, details=moves, choices=rules)


def _runners_up(best: Trial, guesses: list[Guess]) -> tuple[Trial, ...]:
    """The likeliest rule for each other route between the same ends."""
    by_route = {best.cells: best, (): best}
    for trial in (guess.trial for guess in guesses):
        if (trial.game.start, trial.game.goals) == (best.game.start, best.game.goals):
            by_route.setdefault(trial.cells, trial)
    return tuple(islice((trial for trial in by_route.values() if trial is not best), MOST_RUNNERS_UP))


def _unaccounted(puzzle: SymbolPuzzle, best: Trial, *, doubted: bool) -> list[Doubt]:
    """What is printed on the page, and plays no part in a rule that was worked out."""
    doubts = [
        Doubt(DoubtKind.INSTRUCTION_UNUSED, details=(sentence,), choices=(str(best.rules),))
        for sentence in puzzle.clues.unexplained[:1]
    ]
    # Circles along the route are somebody's answer.
    circled = [cell for cell, tile in puzzle.maze.filled.items() if tile.circled and cell not in best.cells]
    if 2 < len(circled) < len(puzzle.maze.filled) / 2 and not best.rules.has(Toggle.name) and not doubted:
        doubts.append(Doubt(DoubtKind.SYMBOL_UNUSED, details=("circles",), choices=(str(best.rules),)))
    return doubts


def _cut_short(puzzle: SymbolPuzzle, best: Trial) -> list[Doubt]:
    """Whether the route lacks an end that the caption names, and has no mark in its place."""
    maze, clues, run = puzzle.maze, puzzle.clues, run_of(best)
    held = {None, *(maze[cell].symbol for cell in run)}
    for end, given, named in ((0, maze.start, clues.first), (-1, maze.goal, clues.last)):
        if run and run[end] == best.cells[end] and not given and named not in held:
            return [Doubt(DoubtKind.RUN_CUT_SHORT, cell=run[end], details=(run[end].name,))]
    return []


def _unused_ends(puzzle: SymbolPuzzle, best: Trial) -> list[Doubt]:
    marks = unused_marks(puzzle, best.game.start, best.goal)
    return [Doubt(DoubtKind.MARK_UNUSED, cell=m.cells[0], details=(m.cells[0].name,)) for m in marks[:1]]


def _reading_doubts(puzzle: SymbolPuzzle, best: Trial) -> list[Doubt]:
    if len(puzzle.alternatives) > MOST_CHECKED:
        return list(puzzle.doubts())

    def merit(trial: Trial) -> float:
        return evidence(trial) + retracing(puzzle, trial)

    least_merit = merit(best) - RUINED if puzzle.alternatives else 0

    def matters(cell: Cell, tile: Tile) -> bool:
        if cell == best.game.start and not tile.symbol:
            return False
        try:
            other = retry(best.game, puzzle.maze.with_tiles({cell: tile}))
        except BadInput:  # this reading would leave no maze at all
            return False
        # A printed maze has a composed route, so a reading that only loses or ruins it is not plausible.
        return bool(other.positions) and not best.agrees_with(other) and merit(other) > least_merit

    decisive = {
        cell: tile
        for cell, others in puzzle.alternatives.items()
        if (tile := next((other for other in others if matters(cell, other)), None)) is not None
    }
    return [*puzzle.warnings, *puzzle.cell_doubts(decisive, DoubtKind.CELL_DECIDES)]
