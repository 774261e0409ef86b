"""The one search. A kind of maze supplies states and moves, and nothing else."""

from collections.abc import Callable, Hashable, Iterable, Iterator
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


Layer = dict[State, int]
"""The states first reached by some number of moves, each with its count of shortest routes."""

Advance = Callable[[Layer[State]], Iterable[tuple[State, State, int]]]
"""All the moves from a layer: where from, where to, and how many routes go that way."""


class Spread(Generic[State]):
    """A breadth-first search, one layer at a time. It remembers the way back from every state."""

    def __init__(self, origins: Iterable[State], advance: Advance[State]) -> None:
        self._parents: dict[State, State | None] = dict.fromkeys(origins)
        self._advance = advance

    def __iter__(self) -> Iterator[Layer[State]]:
        parents, layer = self._parents, dict.fromkeys(self._parents, 1)
        while layer:
            yield layer
            further: Layer[State] = {}
            for state, following, count in self._advance(layer):
                if following in further:
                    further[following] += count
                elif following not in parents:
                    parents[following] = state
                    further[following] = count
            layer = further

    def __len__(self) -> int:
        """How many states have been reached."""
        return len(self._parents)

    def route_to(self, goal: State) -> tuple[State, ...]:
        states = [goal]
        while (parent := self._parents[states[-1]]) is not None:
            states.append(parent)
        return tuple(reversed(states))


def one_by_one(game: Game[State]) -> Advance[State]:
    return lambda layer: ((state, to, count) for state, count in layer.items() for to in game.moves(state))


def shortest(game: Game[State], origin: State | None = None) -> Shortest[State] | None:
    """Search breadth first from the game's starts, or from `origin`. None means there is no route."""
    spread = Spread(game.starts() if origin is None else [origin], one_by_one(game))
    for layer in spread:
        if goals := [state for state in layer if game.is_goal(state)]:
            return Shortest(spread.route_to(goals[0]), sum(layer[goal] for goal in goals))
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
