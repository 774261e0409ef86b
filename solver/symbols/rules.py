"""The rule of a symbol maze: as words for --rules, and in plain English."""

from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum

from ..errors import BadInput

LONGEST_ORDER = 1000
_SPELLED_OUT = 6


class Family(StrEnum):
    SEQUENCE = "sequence"
    JUMP = "jump"
    ARROW = "arrow"


_FAMILIES_OF = {
    "diagonal": (Family.SEQUENCE, Family.JUMP),
    "no-u-turn": tuple(Family),
    "u-turn": tuple(Family),
    "alternate": (Family.JUMP, Family.ARROW),
    "toggle": (Family.JUMP, Family.ARROW),
    "colour-change": tuple(Family),
    "exit": (Family.JUMP,),
}

_MOVES = {
    Family.SEQUENCE: "Step one cell {ways}",
    Family.JUMP: "Jump {ways}, exactly as far as the number you stand on",
    Family.ARROW: "Move any distance along the arrow you stand on",
}


@dataclass(frozen=True)
class Rules:
    """A whole rule. An empty `order` means alphabetical or numeric for a sequence, else none."""

    family: Family
    diagonal: bool = False
    u_turn: bool = True
    alternate: bool = False
    toggle: bool = False
    colour_change: bool = False
    order: tuple[str, ...] = ()
    exit: bool = False

    def __str__(self) -> str:
        """The words that `parse_rules` takes."""
        words = {
            self.family.value: True,
            "diagonal": self.diagonal,
            "no-u-turn": not self.u_turn,
            "u-turn": self.u_turn and self.family is Family.SEQUENCE,
            "alternate": self.alternate,
            "toggle": self.toggle,
            "colour-change": self.colour_change,
            "order=" + "-".join(self.order): bool(self.order),
            "exit": self.exit,
        }
        return ",".join(word for word, holds in words.items() if holds)

    def describe(self, symbols: tuple[str, ...] = (), *, wildcards: bool = False) -> str:
        """The rule in plain words, for a grid with these different symbols.

        >>> parse_rules("sequence").describe(("a", "b", "c"))
        'Step one cell across, up or down, keeping to the order a, b, c. No U-turns.'
        """
        ways = "across, up, down or diagonally" if self.diagonal else "across, up or down"
        move = _MOVES[self.family].format(ways=ways)
        sequence = self.family is Family.SEQUENCE
        if order := self.order or (symbols if sequence else ()):
            move += f", keeping to the order {_listed(order)}"
        flipped = "goes diagonally" if self.family is Family.JUMP else "follows its arrow tail first"
        sentences = {
            move: True,
            "An asterisk stands for the symbol that is due": wildcards and sequence,
            "An asterisk repeats the last jump's length": wildcards and self.family is Family.JUMP,
            f"Every second move {flipped}": self.alternate,
            f"From one circled cell to the next, every move {flipped}": self.toggle,
            "Land on another colour each time": self.colour_change,
            "No U-turns": not self.u_turn,
            "U-turns are allowed": self.u_turn and sequence,
            "Win with a jump that ends one step outside the filled cells": self.exit,
        }
        return " ".join(f"{sentence}." for sentence, holds in sentences.items() if holds)


def parse_rules(text: str) -> Rules:
    """Read comma-separated rule words.

    >>> str(parse_rules("Jump, diagonal"))
    'jump,diagonal'
    """
    words = text.lower().replace("color", "colour").replace(",", " ").split()
    orders = [word for word in words if word.startswith("order=")]
    flags = [word for word in words if word not in orders and word not in tuple(Family)]
    for word in flags:
        if word not in _FAMILIES_OF:
            raise BadInput(_unknown_word(word))
    families = {Family(word) for word in words if word in tuple(Family)}
    if len(families) != 1:
        raise BadInput("A rule has one family. Begin it with one of sequence, jump or arrow.")
    (family,) = families
    for word in flags:
        if family not in _FAMILIES_OF[word]:
            raise BadInput(f"The rule word '{word}' does not go with '{family}'. Leave it out.")
    if {"u-turn", "no-u-turn"} <= set(flags) or len(set(orders)) > 1:
        raise BadInput("The rule contradicts itself. Give one order, and one of u-turn and no-u-turn.")
    return Rules(
        family,
        diagonal="diagonal" in flags,
        u_turn="u-turn" in flags or ("no-u-turn" not in flags and family is not Family.SEQUENCE),
        alternate="alternate" in flags,
        toggle="toggle" in flags,
        colour_change="colour-change" in flags,
        order=_parse_order(orders[0]) if orders else (),
        exit="exit" in flags,
    )


def _parse_order(word: str) -> tuple[str, ...]:
    order = tuple(word.removeprefix("order=").split("-"))
    if not all(order) or not 2 <= len(order) <= LONGEST_ORDER:
        raise BadInput(f"An order has 2 to {LONGEST_ORDER} entries joined by hyphens, as in order=a-b-c.")
    return order


def _unknown_word(word: str) -> str:
    known = [*map(str, Family), *_FAMILIES_OF, "order=a-b-c"]
    close = get_close_matches(word, known, n=1)
    remedy = f"Did you mean '{close[0]}'?" if close else f"Use these: {', '.join(known)}."
    return f"'{word}' is not a rule word. {remedy}"


def _listed(order: tuple[str, ...]) -> str:
    in_turn = order == tuple(sorted(set(order), key=lambda symbol: (len(symbol), symbol)))
    if in_turn and len(order) > _SPELLED_OUT:
        return ", ".join([*order[:3], "...", order[-1]])
    return ", ".join(order)
