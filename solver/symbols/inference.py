"""Working out a rule and ends that nobody stated, by weighing each that the grid allows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import exp, log, prod

from ..errors import BadInput
from .ends import best_marking, first_tiles
from .evidence import evidence
from .grid import Kind, SymbolMaze, Tile
from .puzzle import SymbolPuzzle
from .rules import Rules
from .runs import runs_on, whole_run
from .traces import retracing
from .trials import Trial, trials
from .words import WORDS, Family, InOrder, InSequence, RuleWord

ENOUGH, BEYOND_ENOUGH = 7.0, 0.1
"""Past this much evidence a longer route says little about the ends: decoys are composed too."""
UNKNOWN_RULE_IF_TYPED, UNKNOWN_RULE_IF_NAMED, UNKNOWN_RULE_IF_STATED = -1.0, -2.0, -8.0
"""Log odds that no known rule is meant, against 0 for a grid in a picture with no instruction."""
STOPS_SHORT = -2.0
"""Log odds for a goal that a count or an alphabet runs on past."""
MOST_EXPLORED = 120_000
"""Positions, over all rules. The least likely rules go untried on a large grid."""

_LIKELY_ORDER = 0.07


@dataclass(frozen=True, eq=False)
class Guess:
    """One rule between two ends, with its log odds."""

    trial: Trial
    whole: Trial
    """In a picture, with the whole of its count. See `whole_run`."""
    score: float


def rank(puzzle: SymbolPuzzle, candidates: dict[Rules, float]) -> list[Guess]:
    """Try the rules, which come with their prior odds, and put the likeliest guess first."""
    guesses: list[Guess] = []
    explored = 0
    for rules, odds in sorted(candidates.items(), key=lambda entry: (-entry[1], len(entry[0].words))):
        if explored > MOST_EXPLORED:
            break
        tried = trials(puzzle, rules)
        explored += max(trial.explored for trial in tried)
        twisted = any(word.topic == "way" and str(word) not in puzzle.clues.stated for word in rules.words)
        routed = [trial for trial in tried if trial.positions]
        # Nobody guesses at a twist in order to find no route.
        guesses += _weighed(puzzle, routed if twisted and guesses else tried, log(odds))
    return sorted(guesses, key=lambda guess: -guess.score)


def unknown_rule(puzzle: SymbolPuzzle, best: Rules) -> float:
    """The log odds that the grid follows some other rule, or none."""
    clues, marking = puzzle.clues, best_marking(puzzle)
    # "Colour the even numbers" also heads sheets that are no maze, and those show no ends.
    if clues.settle(best) and (marking or not puzzle.pictured):
        odds = UNKNOWN_RULE_IF_STATED
    elif best.family.name in clues.stated:
        odds = UNKNOWN_RULE_IF_NAMED
    else:
        odds = 0.0 if puzzle.pictured else UNKNOWN_RULE_IF_TYPED
    return odds + marking


def chances(scores: Sequence[float]) -> list[float]:
    """Log odds as shares of one."""
    most = max(scores)
    odds = [exp(score - most) for score in scores]
    total = sum(odds)
    return [each / total for each in odds]


def possible_rules(puzzle: SymbolPuzzle) -> dict[Rules, float]:
    """The rules that a grid like this is composed for, and those its instruction states, with prior odds."""
    maze, firsts, stated = puzzle.maze, first_tiles(puzzle), puzzle.clues.words
    found: dict[Rules, float] = {}
    for family, family_odds in _guessed(maze, "", firsts, stated).pop("family", {}).items():
        assert isinstance(family, Family)
        topics = _guessed(maze, family.name, firsts, stated).values()
        for chosen in product(*([(None, 1.0), *words.items()] for words in topics)):
            words = [word for word, _ in chosen if word]
            if family.is_complete(words, maze):
                odds = family_odds * prod(odds for _, odds in chosen)
                rules = Rules.of(family, *words)
                found[rules] = max(odds, found.get(rules, 0))
    return {rules: odds for rules, odds in found.items() if not stated or _suits(rules, maze)}


def rule_choices(puzzle: SymbolPuzzle) -> list[Rules]:
    """The rules to offer a user, likeliest first. Rare patterns are too many to list."""
    odds = possible_rules(puzzle)
    ranked = sorted(odds, key=lambda rules: -odds[rules])
    return [rules for rules in ranked if not rules.has(InOrder.name) or odds[rules] >= _LIKELY_ORDER]


def completions(puzzle: SymbolPuzzle, rules: Rules) -> dict[Rules, float]:
    """A given rule. Pictures have no natural order, so unless it gives one, each is tried."""
    maze = puzzle.maze
    if isinstance(rules.family, InSequence) and maze.kind is Kind.PICTURE and not rules.has(InOrder.name):
        orders = InOrder.guesses(maze, rules.family.name, first_tiles(puzzle))
        found = {Rules.of(rules.family, *rules.words, order): odds for order, odds in orders}
        return found | ({rules: 1.0} if len(maze.symbols) < 3 or not found else {})
    return {rules: 1.0}


def _guessed(
    maze: SymbolMaze, family: str, firsts: Sequence[Tile], stated: Sequence[RuleWord]
) -> dict[str, dict[RuleWord, float]]:
    """By topic, the words that may go with a family, or with none named, the families."""
    topics: dict[str, dict[RuleWord, float]] = {}
    for kind in WORDS.values():
        fits = family in kind.families and kind.topic != "family" if family else kind.topic == "family"
        if fits and (kind.in_honeycombs or not maze.layout.is_honeycomb):
            words = dict(kind.guesses(maze, family, firsts))
            words |= {word: max(words.get(word, 0), 1.0) for word in stated if isinstance(word, kind)}
            if words:
                topics.setdefault(kind.topic, {}).update(words)
    return topics


def _suits(rules: Rules, maze: SymbolMaze) -> bool:
    try:
        rules.movement(maze)
    except BadInput:
        return False
    return True


def _capped(found: float) -> float:
    return min(found, ENOUGH + BEYOND_ENOUGH * (found - ENOUGH))


def _weighed(puzzle: SymbolPuzzle, tried: list[Trial], prior: float) -> Iterator[Guess]:
    """The ends share out their rule's odds, which rest on the route between the likeliest."""
    if not tried:
        return
    wholes = list(map(whole_run, tried)) if puzzle.pictured else tried
    evidences = list(map(evidence, wholes))
    merits = [
        trial.ends_weight + retracing(puzzle, trial) + _capped(found) + STOPS_SHORT * runs_on(trial)
        for trial, found in zip(tried, evidences, strict=True)
    ]
    best = merits.index(max(merits))
    surplus = evidences[best] - _capped(evidences[best])
    for trial, whole, merit in zip(tried, wholes, merits, strict=True):
        yield Guess(trial, whole, prior + merit + (surplus if trial.positions else 0))
