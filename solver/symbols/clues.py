"""What a page says besides its cells: the printed instruction, and the marks at the ends."""

from dataclasses import dataclass
from functools import cached_property

from ..places import Cell
from .rules import Rules, parse_word
from .words import RuleWord

CLEAR_MARK = 3.0
"""A mark of this weight is meant as an end, and an answer that passes it over is in doubt."""


@dataclass(frozen=True)
class EndMark:
    """Something that points to an end, in any one of these cells.

    Its weights are log odds for each role, against 0 for the usual corner of an unmarked grid.
    """

    cells: tuple[Cell, ...]
    start: float
    goal: float


@dataclass(frozen=True)
class Clues:
    """What the instruction says of the rule. Whatever it leaves out stays open."""

    stated: tuple[str, ...] = ()
    """Rule words that hold."""
    denied: tuple[str, ...] = ()
    """Rule words that do not. "order" says that the symbols keep their natural one."""
    first: str | None = None
    last: str | None = None
    """The symbols at the ends, as in "count from 2 to 20"."""
    unexplained: tuple[str, ...] = ()
    """Sentences that ask for something which no rule word covers."""

    def __bool__(self) -> bool:
        """Whether it says anything of the rule."""
        return bool(self.stated or self.denied)

    @cached_property
    def words(self) -> tuple[RuleWord, ...]:
        return tuple(map(parse_word, self.stated))

    def admit(self, rules: Rules) -> bool:
        held = {*str(rules).split(","), *(word.name for word in rules.words)}
        if "no-u-turn" not in held:
            held.add("u-turn")
        return held.issuperset(self.stated) and held.isdisjoint(self.denied)

    def settle(self, rules: Rules) -> bool:
        """Whether the instruction states this rule, and does not merely allow it."""
        implied = Rules.of(rules.family).words
        unstated = (word for word in rules.words if str(word) not in self.stated and word not in implied)
        return rules.family.name in self.stated and self.admit(rules) and not any(unstated)
