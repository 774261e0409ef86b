"""A whole rule: a family and its further words, as they are typed and in plain English."""

from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches

from ..errors import BadInput
from .grid import WILDCARD, SymbolMaze
from .movement import Movement
from .words import (
    WORDS,
    CountBy,
    Diagonal,
    Family,
    InOrder,
    InSequence,
    NoUTurn,
    OneStep,
    Only,
    OnPath,
    RuleWord,
    UTurn,
)

_SPELLED_OUT = 6
_RANKS = {name: rank for rank, name in enumerate(WORDS)}


@dataclass(frozen=True)
class Rules:
    """Make one with `Rules.of` or `parse_rules`, which put the words in their one form."""

    family: Family
    words: tuple[RuleWord, ...]

    @classmethod
    def of(cls, family: Family, *words: RuleWord) -> "Rules":
        kept = set(words)
        if not isinstance(family, InSequence):
            kept.discard(UTurn())
        elif UTurn() not in kept:
            kept.add(NoUTurn())
        return cls(family, tuple(sorted(kept, key=lambda word: _RANKS[word.name])))

    def __str__(self) -> str:
        """The words that `parse_rules` takes."""
        return ",".join(map(str, (self.family, *self.words)))

    def has(self, name: str) -> bool:
        return name == self.family.name or any(word.name == name for word in self.words)

    def without(self, words: Collection[RuleWord]) -> "Rules":
        return Rules.of(self.family, *(word for word in self.words if word not in words))

    def movement(self, maze: SymbolMaze) -> Movement:
        """Raises `BadInput` if the rule does not suit the grid."""
        if not maze.filled:
            raise BadInput("Every cell of the grid is empty. Fill in its symbols.")
        if (needed := self.family.needs) and maze.kind is not needed:
            raise BadInput(f"The rule '{self.family}' needs a grid of {needed.value}. Choose another rule.")
        sides = maze.layout.sides
        movement = Movement(lambda _tile, _flipped: sides)
        for word in (self.family, *self.words):
            if maze.layout.is_honeycomb and not word.in_honeycombs:
                raise BadInput(f"The rule word '{word}' does not suit a honeycomb. Leave it out.")
            word.adjust(movement, maze)
        return movement

    def describe(self, maze: SymbolMaze) -> str:
        """The rule in plain words.

        >>> from .text import parse_grid
        >>> parse_rules("sequence").describe(parse_grid("a b c"))
        'Step one cell across, up or down, keeping to the order a, b, c. No U-turns.'
        """
        ways = "across, up, down or diagonally" if self.has(Diagonal.name) else "across, up or down"
        move = self.family.sentence(maze, self.family.name).format(
            ways="through any of the six sides" if maze.layout.is_honeycomb else ways,
            distance="one cell" if self.has(OneStep.name) else "any distance",
        )
        if (order := self.movement(maze).order) and order.names:
            move += f", keeping to the order {_listed(order.names)}"
        wild = maze.holding(WILDCARD) not in ([], self.family.lone_goal(maze))
        sentences = [move, self.family.wildcard_sentence() if wild else ""]
        sentences += [word.sentence(maze, self.family.name) for word in self.words]
        return " ".join(f"{sentence}." for sentence in sentences if sentence)


def parse_rules(text: str) -> Rules:
    """Read comma-separated rule words.

    >>> str(parse_rules("Jump, diagonal"))
    'jump,diagonal'
    """
    words = set(map(parse_word, text.lower().replace(",", " ").split()))
    families = [word for word in words if isinstance(word, Family)]
    if len(families) != 1:
        raise BadInput("A rule has one family. Begin it with one of sequence, path, jump or arrow.")
    (family,) = families
    words.remove(family)
    for word in words:
        if family.name not in word.families:
            raise BadInput(f"The rule word '{word}' does not go with '{family}'. Leave it out.")
    names = [InOrder.name if isinstance(word, CountBy) else word.name for word in words]
    if {UTurn(), NoUTurn()} <= words or len(set(names)) < len(names):
        raise BadInput(
            "The rule contradicts itself. Give one order or test, and one of u-turn and no-u-turn."
        )
    if isinstance(family, OnPath) and Only.name not in names:
        raise BadInput("A path needs its test. Add one, as in path,only=b or path,only=even.")
    return Rules.of(family, *words)


def parse_word(text: str) -> RuleWord:
    name, _, argument = text.partition("=")
    word = WORDS.get(name.replace("color", "colour"))
    if word is None or bool(argument) != bool(word.example):
        known = [f"{name}={word.example}" if word.example else name for name, word in WORDS.items()]
        close = get_close_matches(text, known, n=1)
        remedy = f"Did you mean '{close[0]}'?" if close else f"Use these: {', '.join(known)}."
        raise BadInput(f"'{text}' is not a rule word. {remedy}")
    return word.parse(argument)


def _listed(order: tuple[str, ...]) -> str:
    in_turn = tuple(sorted(set(order), key=lambda symbol: (len(symbol), symbol)))
    if order in (in_turn, in_turn[::-1]) and len(order) > _SPELLED_OUT:
        return ", ".join([*order[:3], "...", order[-1]])
    return ", ".join(order)
