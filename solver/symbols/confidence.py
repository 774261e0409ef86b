"""How sure the likeliest guess is, against its rivals and against a rule that is not known."""

from itertools import permutations
from math import dist

from ..doubts import EVEN_CHANCE, SURE, Doubt, DoubtKind
from .charts import is_chart, is_magic
from .ends import lacks_a_mark
from .grid import GOAL, Kind
from .inference import Guess, chances, unknown_rule
from .puzzle import SymbolPuzzle
from .rules import Rules
from .runs import runs_on
from .trials import Trial, retry
from .words import MOST_PERMUTED, InOrder, InSequence, OnPath

SURE_OF_A_TWIST = 0.95
"""A page would state its twist, so one that only makes the route longer needs more."""
MERE_GUESS = -1.9
"""Ends of less weight are neither marked, nor in the corners, nor the first and last of an order."""
ROUND_A_CORNER = 4
"""The further moves that a path may take to another cell beside the same drawing."""
NEGLIGIBLE = 1e-4


def judged(puzzle: SymbolPuzzle, guesses: list[Guess], given: Rules | None) -> tuple[float, list[Doubt]]:
    """The chance that the first guess is right and, if that is too low, its likeliest rival as a doubt."""
    best, maze = guesses[0].trial, puzzle.maze
    unordered = given and given.has(InSequence.name) and not given.has(InOrder.name)
    if unordered and maze.kind is Kind.PICTURE and len(maze.symbols) > MOST_PERMUTED:
        return 1 / len(maze.symbols), [Doubt(DoubtKind.ORDER_UNKNOWN)]
    *shares, unknown = chances(
        [*(guess.score for guess in guesses), -1e9 if given else unknown_rule(puzzle, best.rules)]
    )
    answers = [guess.trial if given else guess.whole for guess in guesses]
    rivals = [
        (share, guess.trial)
        for share, guess, answer in zip(shares, guesses, answers, strict=True)
        if share > NEGLIGIBLE and not _is_much_the_same(answers[0], answer)
    ]
    confidence = max(0.0, 1 - unknown - sum(share for share, _ in rivals))
    no_maze = is_magic(maze) or (puzzle.pictured and is_chart(maze))
    if not given and (no_maze or not (best.positions or _is_plainly_broken(puzzle, guesses))):
        return min(confidence, EVEN_CHANCE), [Doubt(DoubtKind.NO_RULE_SUITS)]
    if not best.positions and not any(trial.positions for _, trial in rivals):
        return (1.0 if given else max(confidence, SURE)), []
    if SURE <= confidence < SURE_OF_A_TWIST and (plain := _plain_rival(puzzle, best, rivals)) and not given:
        return confidence, [offering(DoubtKind.RULES_TIE, best, plain)]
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
    return confidence, [offering(DoubtKind.RULES_TIE, best, rival)]


def _plain_rival(puzzle: SymbolPuzzle, best: Trial, rivals: list[tuple[float, Trial]]) -> Trial | None:
    """The route of the bare family, if the best one has a twist that its page does not state."""
    if not puzzle.pictured or not best.rules.words or puzzle.clues.settle(best.rules):
        return None
    return next((trial for _, trial in rivals if trial.positions and not trial.rules.words), None)


def _has_loose_end(puzzle: SymbolPuzzle, best: Trial) -> bool:
    """Whether only a drawing marks an end, and the path also reaches it far from there, or much later."""
    game, maze = best.game, puzzle.maze
    if not best.positions or not best.rules.has(OnPath.name) or maze.start or maze.goal:
        return False
    for end, other in permutations((best.cells[0], best.cells[-1])):
        marked = [mark.cells for mark in puzzle.marks if end in mark.cells]
        if (end,) in marked or maze[end].symbol == GOAL:
            continue
        for cell in set().union(*marked) - {end}:
            moves = retry(game.between(other, (cell,)), maze).moves
            if moves and (dist(cell, end) > 2 or moves > len(best.cells) + ROUND_A_CORNER):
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
    loose = len(ours) >= 8 and best.game.movement.distance is None and best.game.maze.start is None
    loose = loose and not (best.game.start == other.game.start and best.game.goals == other.game.goals)
    return best.agrees_with(other) or (loose and max(len(ours - theirs), len(theirs - ours)) <= 1)


def _is_plainly_broken(puzzle: SymbolPuzzle, guesses: list[Guess]) -> bool:
    """Whether having no route is an answer, and no sign of a misread grid or an unknown rule."""
    typed = not puzzle.pictured and bool(puzzle.maze.holding(GOAL))
    return typed and not any(guess.trial.positions for guess in guesses)


def offering(kind: DoubtKind, *trials: Trial) -> Doubt:
    moves, rules = tuple(str(t.moves) for t in trials), tuple(str(t.rules) for t in trials)
    return Doubt(kind, details=moves, choices=rules)
