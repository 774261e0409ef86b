"""How much a route says that its grid was composed for the rule, and is no accident.

Composers aim for a long route that is the only shortest one, and that chance would not have left open.
The weights are fitted by `python -m benchmarks.symbol_rules --fit`.
"""

from math import log, sqrt

from .trials import Trial

WEIGHTS = {
    "steps": -2.77,
    "steps: rarity": 0.44,
    "steps: moves": 0.26,
    "steps: detour": 0.29,
    "steps: span": 2.95,
    "steps: only route": 1.26,
    "steps: marked": 1.19,
    "steps: thrift": 2.51,
    "leaps: marked": 0.11,
    "leaps: depth": 1.1,
    "leaps: plain": 0.62,
    "leaps": -3.12,
    "leaps: choices": 0.36,
    "leaps: moves": 0.16,
    "leaps: span": 4.02,
    "leaps: only route": 3.47,
    "leaps: explored": -4.29,
    "no route": -5.04,
}
MARKED = 1.9
"""Ends of this weight are shown on the page, so the grid is a maze of some kind."""
_SAMPLED = 60


def evidence(trial: Trial) -> float:
    """In log odds, against the grid being no maze of any known rule."""
    return sum(WEIGHTS[name] * value for name, value in traits(trial).items())


def traits(trial: Trial) -> dict[str, float]:
    game, moves, cells = trial.game, trial.moves, len(trial.game.maze.filled)
    if not moves:
        return {"no route": 1.0}
    if game.movement.leaves_grid:
        cells = cells // 4 + 1  # from the middle, the way out is half as far
    sample = trial.positions[: -1 : moves // _SAMPLED + 1]
    # A long route through a large grid is no wonder, so sums are scaled to a grid of 8 by 8.
    scale = min(1.0, 8 / sqrt(cells)) * moves / len(sample)
    common = {"moves": scale * len(sample), "span": log(moves / sqrt(cells)), "only route": trial.count == 1}
    common["marked"] = trial.ends_weight >= MARKED
    if game.movement.distance:
        choices = sum(log(sum(1 for _ in game.moves(position))) for position in sample)
        own = {"choices": scale * choices, "explored": min(1.0, trial.explored / cells)}
        own |= {
            "depth": log((1 + choices * moves / len(sample)) / log(cells + 1)),
            "plain": not game.rules.words,
        }
        return {"leaps": 1.0} | {f"leaps: {name}": value for name, value in (common | own).items()}
    by_phase = {position.phase: position for position in sample}
    share_by_phase = {phase: game.open_share(position) for phase, position in by_phase.items()}
    shares = [share_by_phase[position.phase] for position in sample]
    directions = len(game.movement.directions(game.maze[game.start], False))
    onward = max(directions - 1, 0.7)  # an arrow may point back, or off the grid
    down, right = (abs(a - b) for a, b in zip(trial.cells[0], trial.cells[-1], strict=True))
    direct = down + right if directions <= 4 else max(down, right)
    own = {
        "rarity": -scale * sum(log(onward * share) for share in shares),
        "thrift": min(1.0, moves / cells / (sum(shares) / len(shares)))
        * (not game.movement.order and directions > 1),
        "detour": scale * sum(shares) * (moves - direct) / moves * min(onward / 3, 2),
    }
    return {"steps": 1.0} | {f"steps: {name}": value for name, value in (common | own).items()}
