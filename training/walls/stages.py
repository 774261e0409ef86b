"""How training changes as it goes."""

from typing import NamedTuple

WARM_UP = 60

_SHARES = {
    "floor": 1.6, "inside": 0.5, "gate": 9, "marked": 9, "centre": 5, "crossing": 5, "marks": 0.4,
    "start": 2.5, "angle": 3, "pitch": 0.15, "inverted": 0.15,
}  # fmt: skip
# Which tone is the floor, and what is a mark, can be learnt only once walls are.
_LATER_SHARES = _SHARES | {
    "start": 22,
    "inverted": 0.45,
    "marks": 1.2,
    "centre": 7,
    "crossing": 7,
    "marked": 11,
}
_LAST_SHARES = _LATER_SHARES | {
    "start": 10,
    "inverted": 0.3,
    "gate": 7,
    "marked": 6,
    "centre": 5,
    "crossing": 6,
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
    Stage(range(1, 2_501), (1, 1), _SHARES),
    Stage(range(2_501, 4_501), (1, 1), _LATER_SHARES),
    Stage(range(4_501, 10_001), (0.6, 0.35), _LATER_SHARES, refining=True),
    Stage(range(10_001, 20_001), (0.25, 0.002), _LAST_SHARES, refining=True, eagerness=4),
)
STEPS = STAGES[-1].steps[-1]


def stage_at(step: int) -> Stage:
    return next(stage for stage in STAGES if step in stage.steps)


def rate_at(step: int) -> float:
    stage = stage_at(step)
    first, last = stage.rates
    return min(step / WARM_UP, first + (last - first) * stage.steps.index(step) / len(stage.steps))
