"""Fit the confidence of wall answers on labelled cases, and measure it on folds that it was not fitted on.

python -m training.walls.calibration ../shared/score

It reads the cases beside that script, judges answers with it, and rewrites the weights of the
confidence, of the chances of ends and of a route's direction.
"""

import argparse
import json
import runpy
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import mazelens
from mazelens.solver.doubts import SURE
from mazelens.solver.geometry import Point
from mazelens.solver.walls.plan import FloorPlan
from mazelens.solver.walls.routing import shortest_route
from mazelens.vision.walls.confidence import chance_of
from mazelens.vision.walls.end_features import Candidates, direction_features
from mazelens.vision.walls.end_ranking import calibrated
from mazelens.vision.walls.evidence import Sign
from mazelens.vision.walls.reader import read_wall_mazes
from mazelens.vision.walls.reading import WallReading
from mazelens.vision.walls.weights import FILE, fitted

from .fitting import Choice, Trial, Weights, fit_choices, fit_confidence

WEIGHTS = Path(__file__).parents[2] / "vision" / "walls" / FILE
KINDS = "photo", "scan", "digital", "page", "kids", "none", "road", "weave"
EXPECTED = {"word": 6.0, "green": 3.0, "gate": 1.5, "decoys": 1.5, "mark": 1.0, "score": 1.0, "pair": 1.0}
FOLDS = 5
THRESHOLDS = sorted({0.0, 0.5, 0.65, SURE, 0.9, 0.95})


def write_weights(weights: dict[str, Weights]) -> None:
    WEIGHTS.write_text(json.dumps(json.loads(WEIGHTS.read_text("utf-8")) | weights, indent=1) + "\n", "utf-8")
    fitted.cache_clear()


class Case(NamedTuple):
    reading: WallReading
    truth: dict[str, Any]
    fault: str | None

    @property
    def is_right(self) -> bool:
        return self.fault in (None, "backwards")

    @property
    def signs(self) -> tuple[Sign, ...]:
        return self.reading.evidence.signs if self.reading.evidence else ()

    @property
    def plan(self) -> FloorPlan:
        """As it was when the ends were chosen, before any gap was shut or forced."""
        plan, evidence = self.reading.maze.plan, self.reading.evidence
        return replace(plan, floor=evidence.openness > 0) if evidence else plan

    def ends(self) -> Choice | None:
        """Where the picture shows them."""
        if self.truth.get("ends", "given") == "given" or not self.truth.get("solvable", True):
            return None
        true, reach = (
            np.array([self.truth["start"], self.truth["goal"]]),
            np.multiply(self.truth["end_radius"], 2),
        )

        def is_true(*pair: Sign) -> bool:
            places = self.reading.placement.to_picture([sign.place for sign in pair])
            return any((np.hypot(*(way - true).T) <= reach).all() for way in (places, places[::-1]))

        pairs = Candidates(self.plan, self.signs).pair_features()
        right = [is_true(*pair) for pair in pairs]
        return Choice([*map(calibrated, pairs.values()), {}], [*right, not any(right)])

    def direction(self) -> Choice | None:
        """Where the route is right, and the picture says which end is which."""
        maze, signs = self.reading.maze, {sign.place: sign for sign in self.signs}
        if not (self.is_right and self.truth.get("directed") and maze.start in signs and maze.goal in signs):
            return None
        features = direction_features(maze.plan, self.signs, signs[maze.start], signs[maze.goal])
        return Choice([features, {}], [self.fault is None, self.fault is not None])

    def trial(self) -> Trial:
        """Dissent among the looks counts with the ends' chance, so both come from the confidence."""
        risks = self.reading.risks
        left = (self.reading.confidence or 0) / max(chance_of(risks, (1, 1)), 1e-9)
        return Trial(risks, min(1, left) ** (1 / fitted("route")["ends"]), self.is_right)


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
            yield Case(readings[0], truth, fault)


def calibrate(found: list[Case]) -> None:
    for name, choice_in in (("ends", Case.ends), ("direction", Case.direction)):
        write_weights({name: fit_choices(list(filter(None, map(choice_in, found))), EXPECTED)})
    trials = [case.trial() for case in found]
    sources = [(case.truth.get("source") or {}).get("repo", "ours") for case in found]
    report(list(zip(sources, trials, strict=True)))
    write_weights({"route": fit_confidence(trials)})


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
