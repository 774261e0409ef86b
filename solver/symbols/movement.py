"""How a player may move. Each word of a rule adjusts one `Movement`, and a `SymbolGame` plays it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from .grid import GOAL, WILDCARD, Step, Tile

ANY_DISTANCE = -1
LONG_RUN = 8
"""An order of this many symbols is a worksheet's, which runs once from its first to its last."""

_UNBEGUN = -(10**9)


class Order(Protocol):
    """What must be landed on in turn. A phase is a place in it."""

    @property
    def names(self) -> tuple[str, ...]:
        """The symbols or colours of one round, if it repeats."""

    @property
    def runs_once(self) -> bool: ...

    def first(self, tile: Tile) -> int:
        """The phase of a start that holds this tile. A mere mark comes before the order."""

    def after(self, phase: int, tile: Tile) -> int | None:
        """The phase on landing on a tile, or None if it is not the one due."""

    def name(self, phase: int) -> str: ...

    def due(self, phase: int) -> str | None: ...


@dataclass(frozen=True)
class Cycle:
    """Symbols or colours that repeat."""

    names: tuple[str, ...]
    of_colours: bool = False

    @property
    def runs_once(self) -> bool:
        return len(set(self.names)) >= LONG_RUN

    def first(self, tile: Tile) -> int:
        held = tile.colour if self.of_colours else tile.symbol
        return _UNBEGUN if tile.symbol == GOAL else self.names.index(held) if held in self.names else 0

    def after(self, phase: int, tile: Tile) -> int | None:
        if phase == _UNBEGUN:  # the mark may stand before the first symbol, or in its place
            return 0 if self.after(-1, tile) == 0 else self.after(0, tile)
        phase = (phase + 1) % len(self.names)
        if self.of_colours:
            return phase if tile.colour == self.names[phase] else None
        return phase if tile.symbol == self.names[phase] or tile.symbol == WILDCARD else None

    def name(self, phase: int) -> str:
        return self.names[phase]

    def due(self, phase: int) -> str:
        return self.names[0 if phase == _UNBEGUN else (phase + 1) % len(self.names)]


@dataclass(frozen=True)
class Count:
    """Numbers a fixed step apart, within the grid's own. The phase is the number itself."""

    step: int
    numbers: range
    names: tuple[str, ...] = ()
    runs_once: bool = True

    def first(self, tile: Tile) -> int:
        return int(tile.symbol) if tile.symbol.isdecimal() else _UNBEGUN

    def after(self, phase: int, tile: Tile) -> int | None:
        if phase == _UNBEGUN:
            return int(tile.symbol) if tile.symbol.isdecimal() else None
        phase += self.step
        return phase if tile.symbol in (str(phase), WILDCARD) and phase in self.numbers else None

    def name(self, phase: int) -> str:
        return WILDCARD if phase == _UNBEGUN else str(phase)

    def due(self, phase: int) -> str | None:
        return None if phase == _UNBEGUN else str(phase + self.step)


@dataclass
class Movement:
    """As it is made: one step to any side neighbour."""

    directions: Callable[[Tile, bool], Sequence[Step]]
    """From the tile underfoot, and whether this move is flipped."""
    distance: Callable[[Tile, int], int] | None = None
    """From the tile underfoot and the last distance. None is always one step."""
    tests: list[Callable[[str, Tile], bool]] = field(default_factory=list)
    """Whether a move from a cell of this colour may land on this tile."""
    order: Order | None = None
    flips_on: list[Callable[[Tile], bool]] = field(default_factory=list)
    """Whether landing on this tile switches the flip."""
    begins_flipped: Callable[[Tile], bool] = lambda _: False
    u_turns: bool = True
    leaves_grid: bool = False
    """Whether the aim is to get out."""
