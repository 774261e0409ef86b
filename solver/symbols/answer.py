"""From a puzzle to its answer: the rule, the route, how sure it is, and the doubts that could change it."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from ..doubts import EVEN_CHANCE, SURE, Doubt, DoubtKind
from .confidence import judged, offering
from .inference import Guess, completions, possible_rules, rank
from .puzzle import SymbolPuzzle
from .route_doubts import cut_short, reading_doubts, unaccounted, unused_ends
from .rules import Rules
from .trials import Trial, attempt
from .words import CountBy, InSequence, OnPath, RuleWord

MOST_RUNNERS_UP = 4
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
    chosen = admitted[0]
    confidence, doubts = judged(puzzle, _with_orders(admitted, everything), given)
    needs_twist = False
    if given is None:
        if not chosen.trial.positions and puzzle.clues and everything[0].trial.positions:
            chosen = everything[0]
            doubts = [offering(DoubtKind.CAPTION_HAS_NO_ROUTE, chosen.trial)]
        best = chosen.trial
        twists = [w for w in best.rules.words if w.adds_moves and str(w) not in puzzle.clues.stated]
        needs_twist = bool(twists and best.positions) and not _without(best, twists).positions
        if needs_twist and not doubts and not all(twist.shows_in(best.cells) for twist in twists):
            doubts.append(twist_doubt(best))
        doubts += unaccounted(puzzle, best, doubted=bool(doubts)) or cut_short(puzzle, best)
    doubts += unused_ends(puzzle, chosen.trial)
    best = chosen.trial if given else chosen.whole
    doubts = [*reading_doubts(puzzle, best), *doubts]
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
        replace(guess, score=guess.score + MEANT_IN_ORDER)
        for guess in everything
        if ours.rules.has(OnPath.name) and guess.trial.rules.has(CountBy.name) and guess not in admitted
        if (guess.trial.moves or 0) > (ours.moves or 0)
    ]
    return [best, *sorted(others, key=lambda guess: -guess.score)]


def _without(trial: Trial, twists: list[RuleWord]) -> Trial:
    game = trial.game
    goal = game.goals[0] if len(game.goals) == 1 else None
    return attempt(replace(game.maze, start=game.start, goal=goal), game.rules.without(twists))


def _runners_up(best: Trial, guesses: list[Guess]) -> tuple[Trial, ...]:
    """The likeliest rule for each other route between the same ends."""
    by_route = {best.cells: best, (): best}
    for trial in (guess.trial for guess in guesses):
        if (trial.game.start, trial.game.goals) == (best.game.start, best.game.goals):
            by_route.setdefault(trial.cells, trial)
    return tuple(islice((trial for trial in by_route.values() if trial is not best), MOST_RUNNERS_UP))
