"""Escape on foot: the walk of someone inside a maze who cannot see its plan.

The walker takes the first open way, never straight back. At a dead end they wall off its entrance, and where
a step would meet their own path they put a wall across it. Then they begin again from the start. Each new
hike would retrace the last one up to the new wall, so carrying on from there gives the same outcome.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, Protocol

from ..errors import BadInput
from .lattice import Direction

Action = Literal["step", "dead-end", "loop"]


class Ground(Protocol):
    """Numbered places joined by numbered passages."""

    start: int

    def ways(self, place: int) -> Sequence[tuple[int, int]]:
        """Each passage from a place, with the place it leads to, in order of priority."""

    def is_goal(self, state: int) -> bool: ...


class Event(NamedTuple):
    """A step along a passage, or a wall across it. `here` is on the walker's path, before and after."""

    action: Action
    here: int
    passage: int
    there: int


def explore(ground: Ground) -> Iterator[Event]:
    """Every step and wall in turn. The walker is out if the last is a step onto a goal."""
    if ground.is_goal(ground.start):
        return
    trail: list[Event] = []
    on_trail, used = {ground.start}, set[int]()
    here = ground.start
    while True:
        passage, there = next((way for way in ground.ways(here) if way[0] not in used), (None, here))
        if passage is None:
            if not trail:
                return
            on_trail.remove(here)
            entrance = trail.pop()
            here = entrance.here
            yield entrance._replace(action="dead-end")
            continue
        used.add(passage)
        if there in on_trail:
            yield Event("loop", here, passage, there)
            continue
        trail.append(Event("step", here, passage, there))
        yield trail[-1]
        if ground.is_goal(there):
            return
        on_trail.add(there)
        here = there


def outcome(ground: Ground) -> tuple[list[Event] | None, list[Event]]:
    """The steps of the way out, or None if there is none, and the walls put up."""
    trail: list[Event] = []
    walls: list[Event] = []
    for event in explore(ground):
        (trail if event.action == "step" else walls).append(event)
        if event.action == "dead-end":
            trail.pop()
    return trail if trail or ground.is_goal(ground.start) else None, walls


def parse_priority(words: str) -> tuple[Direction, ...]:
    """Read an order such as "down,right,left,up"."""
    names = words.upper().replace(",", " ").split()
    if sorted(names) != sorted(Direction.__members__):
        raise BadInput(f"{words!r} is not a priority: name each direction once, as in down,right,left,up.")
    return tuple(Direction[name] for name in names)
