"""Fit the confidence of wall answers on labelled cases, and measure it on folds that it was not fitted on.

python -m training.walls.calibration ../shared/score

It reads the cases beside that script, judges answers with it, and rewrites the weights of the
confidence and of a route's direction.
"""

import argparse
import json
import runpy
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import mazelens
from mazelens.solver.geometry import Point
from mazelens.solver.walls.routing import shortest_route
from mazelens.vision.walls.confidence import SURE, chance_of
from mazelens.vision.walls.end_ranking import direction_features
from mazelens.vision.walls.reader import read_wall_mazes
from mazelens.vision.walls.reading import WallReading
from mazelens.vision.walls.weights import FILE

from .fitting import Choice, Trial, Weights, fit_choices, fit_confidence

WEIGHTS = Path(__file__).parents[2] / "vision" / "walls" / FILE
KINDS = "photo", "scan", "digital", "page", "kids", "none", "road", "weave"
EXPECTED = {"word": 6.0, "green": 3.0, "gate": 1.5, "mark": 1.0}
FOLDS = 5
THRESHOLDS = sorted({0.0, 0.5, 0.65, SURE, 0.9, 0.95})


def write_weights(weights: dict[str, Weights]) -> None:
    WEIGHTS.write_text(json.dumps(json.loads(WEIGHTS.read_text("utf-8")) | weights, indent=1) + "\n", "utf-8")


class Case(NamedTuple):
    source: str
    trial: Trial
    direction: Choice | None
    """Where the route is right, and the picture says which end is which."""


def cases(score: Path) -> Iterator[Case]:
    """Each that the reader had to judge."""
    fault_of = runpy.run_path(str(score))["fault_of"]
    for folder in sorted(path for path in (score.parent / "cases").iterdir() if path.name.startswith(KINDS)):
        truth = json.loads((folder / "truth.json").read_text("utf-8"))
        start, goal = (
            Point(*truth[end]) if truth.get("ends") == "given" else None for end in ("start", "goal")
        )
        readings = read_wall_mazes(
            mazelens.open_picture(next(folder.glob("image.*"))).pixels, start=start, goal=goal
        )
        if readings and readings[0].evidence:
            fault = "no maze" if truth["kind"] == "none" else fault_of(folder, truth, _as_json(readings[0]))
            yield case_of(readings[0], truth, fault)


def case_of(reading: WallReading, truth: dict[str, Any], fault: str | None) -> Case:
    maze, right = reading.maze, fault in (None, "backwards")
    signs = {sign.place: sign for sign in reading.evidence.signs} if reading.evidence else {}
    direction = None
    if right and truth.get("directed") and maze.start in signs and maze.goal in signs:
        features = direction_features(maze.plan, signs[maze.start], signs[maze.goal])
        direction = Choice([features, {}], [fault is None, fault is not None])
    trial = Trial(reading.risks, min(reading.end_chances), right)
    return Case((truth.get("source") or {}).get("repo", "ours"), trial, direction)


def calibrate(found: list[Case]) -> None:
    report([(case.source, case.trial) for case in found])
    direction = fit_choices([case.direction for case in found if case.direction], EXPECTED)
    write_weights({"route": fit_confidence([case.trial for case in found]), "direction": direction})


def _as_json(reading: WallReading) -> dict[str, Any]:
    if (way := shortest_route(reading.maze)) is None:
        return {"status": "no-route"}
    return {"status": "solved", "route": reading.placement.to_picture(way).tolist()}


def report(sourced: list[tuple[str, Trial]]) -> None:
    """Accuracy against coverage. Pictures from one source are alike, so they share a fold."""
    sources = sorted({source for source, _ in sourced})
    results = []
    for fold in range(FOLDS):
        held_out = sources[fold::FOLDS]
        weights = fit_confidence([trial for source, trial in sourced if source not in held_out])
        results += [
            (chance_of(t.risks, (t.end_chance, 1), weights), t.right)
            for source, t in sourced
            if source in held_out
        ]
    chances, right = np.array(results).T
    for threshold in THRESHOLDS:
        kept = chances >= threshold
        print(
            f"from {threshold:.2f}: {kept.sum()} of {len(kept)} answers,",
            f"{right[kept].sum():.0f} right, {chances[kept].sum():.1f} expected",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("score", type=Path)
    calibrate(list(cases(parser.parse_args().score)))


if __name__ == "__main__":
    main()
