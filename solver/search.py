"""The one search. A kind of maze supplies states and moves, and nothing else."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

State = TypeVar("State", bound=Hashable)


class Game(Protocol[State]):
    def starts(self) -> Iterable[State]: ...
    def moves(self, state: State) -> Iterable[State]: ...
    def is_goal(self, state: State) -> bool: ...


@dataclass(frozen=True)
class Shortest(Generic[State]):
    """One shortest route, from a start to a goal, and how many there are of that length."""

    states: tuple[State, ...]
    count: int


def shortest(game: Game[State], origin: State | None = None) -> Shortest[State] | None:
    """Search breadth first from the game's starts, or from `origin`. None means there is no route."""
    ways = dict.fromkeys(game.starts() if origin is None else [origin], 1)
    parents: dict[State, State | None] = dict.fromkeys(ways)
    while ways:
        if goals := [state for state in ways if game.is_goal(state)]:
            return Shortest(_trace(parents, goals[0]), sum(ways[goal] for goal in goals))
        further: dict[State, int] = {}
        for state, count in ways.items():
            for following in game.moves(state):
                if following in further:
                    further[following] += count
                elif following not in parents:
                    parents[following] = state
                    further[following] = count
        ways = further
    return None


def reachable(game: Game[State]) -> set[State]:
    """Every state that some play comes to. Play ends at a goal."""
    seen = set(game.starts())
    pending = list(seen)
    while pending:
        state = pending.pop()
        if not game.is_goal(state):
            fresh = set(game.moves(state)) - seen
            seen |= fresh
            pending += fresh
    return seen


def _trace(parents: dict[State, State | None], goal: State) -> tuple[State, ...]:
    states = [goal]
    while (parent := parents[states[-1]]) is not None:
        states.append(parent)
    return tuple(reversed(states))
