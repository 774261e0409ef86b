"""How training changes as it goes."""

from typing import NamedTuple

WARM_UP = 60

_SHARES = {
    "floor": 1.6, "inside": 0.5, "gate": 9, "marked": 9, "centre": 5, "crossing": 5, "marks": 0.4,
    "angle": 3, "pitch": 0.15, "inverted": 0.15, "arrow": 3,
}  # fmt: skip
# Which tone is the floor, and what is a mark, can be learnt only once walls are.
_LATER_SHARES = _SHARES | {
    "inverted": 0.3,
    "marks": 0.8,
    "inside": 0.7,
    "floor": 2,
    "gate": 5.5,
    "marked": 4.5,
    "centre": 4,
    "crossing": 8,
    "angle": 6,
    "arrow": 8,
}


class Stage(NamedTuple):
    steps: range
    rates: tuple[float, float]
    """At its first and its last step, as shares of the optimisers' highest."""
    shares: dict[str, float]
    """How much each loss counts."""
    refining: bool = False
    """Whether normalisation is frozen, crops favour the ends, and hopeless pages count less.

    A batch is a few very unlike pages, so its statistics are noise once the running ones have settled.
    """
    eagerness: float = 1
    """How much worse it is to miss an end or a crossing than to imagine one."""


STAGES = (
    Stage(range(1, 4_501), (1, 1), _SHARES),
    Stage(range(4_501, 20_001), (0.5, 0.3), _LATER_SHARES, refining=True, eagerness=2),
    Stage(range(20_001, 36_001), (0.3, 0.002), _LATER_SHARES, refining=True, eagerness=2),
    Stage(range(36_001, 44_001), (0.16, 0.002), _LATER_SHARES, refining=True, eagerness=2),
    Stage(range(44_001, 56_001), (0.1, 0.002), _LATER_SHARES, refining=True, eagerness=2),
    Stage(range(56_001, 69_001), (0.1, 0.002), _LATER_SHARES, refining=True, eagerness=2),
)
STEPS = STAGES[-1].steps[-1]


def stage_at(step: int) -> Stage:
    return next(stage for stage in STAGES if step in stage.steps)


def rate_at(step: int) -> float:
    stage = stage_at(step)
    first, last = stage.rates
    taken = stage.steps.index(step)
    return min(1, (taken + 1) / WARM_UP) * (first + (last - first) * taken / len(stage.steps))
