"""Where the strands of a generated tangle run: random courses, nudged until a person could follow them."""

from dataclasses import dataclass

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.ndimage import gaussian_filter1d
from scipy.spatial import KDTree

from mazelens.solver.geometry import Points, resampled
from mazelens.solver.lines.curves import headings

COURSES = ("curves", "loops", "waves", "chain", "right-angles", "zigzags")
SHALLOWEST = np.radians(22)  # strands that touch at a smaller angle count as a fault
FAIR = np.radians(10)
MOST_ATTEMPTS, PATIENCE = 6, 60


@dataclass(frozen=True)
class Tip:
    at: Points
    outward: Points

    @property
    def sideways(self) -> Points:
        return self.outward[::-1] * (1, -1)


@dataclass(frozen=True)
class Layout:
    strands: list[Points]
    """Middle lines, with (x, y) points a pixel apart."""
    tips: list[Tip]
    ends: list[tuple[int, int]]
    """For each strand, the tips that it joins."""

    def is_fair(self, breadth: float) -> bool:
        """Whether a person could follow it: no two stretches overlap while running nearly the same way."""
        points, ahead = (np.concatenate(each) for each in (self.strands, list(map(headings, self.strands))))
        one, other = KDTree(points).query_pairs(breadth + 1, output_type="ndarray").T
        together = (other - one > 4 * breadth + 4) & (
            np.abs((ahead[one] * ahead[other]).sum(axis=1)) > np.cos(FAIR)
        )
        off_tips = KDTree([tip.at for tip in self.tips]).query(points[one])[0] > 4 * breadth + 10
        return not (together & off_tips).any()


def lay_out(
    box: Points,
    count: int,
    course: str,
    breadth: float,
    rng: np.random.Generator,
    patience: int,
    density: float,
) -> Layout:
    """Strands inside a box of two corners. Each is nudged up to `patience` times to clear its faults."""
    tips, ends = _tips(box, count, course, rng)
    size = float(np.sqrt(np.prod(box[1] - box[0])))
    room = size / (count * max(breadth + 3, size / 55))  # how many times each strand may cross the box
    turns = int(np.clip(room * density * rng.uniform(0.5, 1), 2, 6 if course == "waves" else 16))
    turns = {
        "chain": min(turns, 2),
        "right-angles": max(2, turns * 2 // 3),
        "zigzags": max(2, turns // 2),
    }.get(course, turns)
    rounding = {"waves": size, "zigzags": breadth * rng.uniform(0.6, 4)}.get(
        course, breadth * 0.6 + rng.choice([0, rng.uniform(0, size / 20)])
    )
    plotter = _Plotter(box, course, breadth, rounding, tips, rng)
    for first, last in ends:
        plotter.add(tips[first], tips[last], turns, patience)
    strands = plotter.strands
    if course in ("curves", "loops", "waves", "chain"):
        strands = _relaxed(strands, box, plotter.clearance, patience // 2)
    return Layout(strands, tips, ends)


def fair_layout(box: Points, count: int, course: str, breadth: float, rng: np.random.Generator) -> Layout:
    """The first of a few ever sparser layouts that a person could follow, or else the last."""
    for attempt in range(MOST_ATTEMPTS):
        layout = lay_out(box, count, course, breadth, rng, PATIENCE, 0.9**attempt)
        if layout.is_fair(breadth):
            break
    return layout


def _tips(
    box: Points, count: int, course: str, rng: np.random.Generator
) -> tuple[list[Tip], list[tuple[int, int]]]:
    def on_side(side: int, share: float, slots: int) -> Tip:
        axis, far = side % 2, side // 2
        if course == "right-angles":  # facing tips would share a lane
            share = (int(share * slots) + 0.25 + 0.5 * far) / slots
        at, outward = box[0] + share * (box[1] - box[0]), np.zeros(2)
        at[axis], outward[axis] = box[far, axis], 2 * far - 1
        return Tip(at, outward)

    if course == "chain" or (course != "waves" and rng.random() < 0.3):
        total = count + 1 if course == "chain" else 2 * count
        each = -(-total // 4)
        chosen = rng.permutation(4 * each)[:total]
        tips = [on_side(slot % 4, (slot // 4 + rng.uniform(0.4, 0.6)) / each, each) for slot in chosen]
        return tips, [(k, k + 1) if course == "chain" else (2 * k, 2 * k + 1) for k in range(count)]
    axis = int(rng.integers(2))
    tips = [
        on_side(side, (k + rng.uniform(0.35, 0.65)) / count, count)
        for side in (axis, axis + 2)
        for k in range(count)
    ]
    return tips, [(k, count + int(other)) for k, other in enumerate(rng.permutation(count))]


class _Plotter:
    """Adds strands one by one, keeping each clear of those before it."""

    def __init__(
        self,
        box: Points,
        course: str,
        breadth: float,
        rounding: float,
        tips: list[Tip],
        rng: np.random.Generator,
    ) -> None:
        self.box, self.course, self.breadth, self.rounding, self.rng = box, course, breadth, rounding, rng
        self.size = float(np.sqrt(np.prod(box[1] - box[0])))
        self.clearance = 1.1 * breadth + self.size / 200 + 1
        self.step = max(2.0, self.clearance / 2)
        self.tips = np.array([tip.at for tip in tips])
        self.strands: list[Points] = []
        self._lanes = [self._free_lanes(axis, tips) for axis in (0, 1)]
        self._lanes_each = 2 * min(map(len, self._lanes)) // len(tips)
        self._drawn: tuple[KDTree, Points] | None = None

    def _free_lanes(self, axis: int, tips: list[Tip]) -> list[float]:
        """Rows or columns for right-angled strands. Each is used once, so that no two share a stretch."""
        pitch = self.clearance * self.rng.uniform(1.05, 1.8) + 2
        lanes = np.arange(self.box[0, axis] + 1.5 * pitch, self.box[1, axis] - pitch, pitch)
        taken = [tip.at[axis] for tip in tips]
        return list(self.rng.permutation(lanes[np.abs(lanes[:, None] - taken).min(axis=1) > self.clearance]))

    def add(self, first: Tip, last: Tip, turns: int, patience: int) -> None:
        stops = self._stops(first, last, turns)
        line = self._through(stops, first, last)
        faults = self._faults(line)
        for _ in range(patience):
            if not len(faults) or self.course == "right-angles":
                break
            fault = faults[self.rng.integers(len(faults))]
            distance = np.hypot(*(stops - fault).T)
            moved = stops.copy()
            nearest = np.argmin((distance + 1) * self.rng.uniform(0.2, 1, len(stops)))
            moved[nearest] += self.rng.normal(0, self.size * self.rng.choice([0.03, 0.08, 0.2]), 2)
            if self.course != "waves":  # whose stops lie beyond their crests
                moved = moved.clip(self.box[0] + self.clearance, self.box[1] - self.clearance)
            other = self._through(moved, first, last)
            if len(left := self._faults(other)) < len(faults):
                stops, line, faults = moved, other, left
        self.strands.append(resampled(line, 1))
        coarse = [resampled(strand, self.step) for strand in self.strands]
        self._drawn = KDTree(np.concatenate(coarse)), np.concatenate([headings(each) for each in coarse])

    def _stops(self, first: Tip, last: Tip, turns: int) -> Points:
        """The places that a strand passes between its tips."""
        if self.course == "right-angles":
            count = min(turns, self._lanes_each)
            return np.array([[lanes.pop() for lanes in self._lanes] for _ in range(count)])
        rng, span = self.rng, self.box[1] - self.box[0]
        low, high = self.box[0] + 0.06 * span, self.box[1] - 0.06 * span
        stops = rng.uniform(low, high, (turns, 2))
        shares = ((np.arange(turns) + rng.uniform(0.3, 0.9, turns)) / (turns + 0.2))[:, None]
        direct = first.at + shares * (last.at - first.at)
        if self.course == "chain":
            return np.asarray((0.7 * direct + 0.3 * stops).clip(low, high))
        if self.course == "waves":
            along = int(np.argmax(np.abs(first.outward)))
            swing = (-1) ** (np.arange(turns) + rng.integers(2)) * rng.uniform(0.1, 0.75, turns)
            stops[:, along], stops[:, 1 - along] = (
                direct[:, along],
                (self.box[0] + (0.5 + swing[:, None]) * span)[:, 1 - along],
            )
            return stops
        if self.course in ("curves", "loops"):
            stops = self._wander(first, last, turns * 2 if self.course == "loops" else turns * 3 // 2)
        return np.asarray(stops.clip(low, high))

    def _wander(self, first: Tip, last: Tip, turns: int) -> Points:
        """A walk that bends gently, or round and round, and prefers empty paper."""
        rng, stops = self.rng, [first.at]
        heading, bend = np.arctan2(*-first.outward[::-1]), rng.choice([-1.3, 1.3])
        stride = max(self.size * (0.2 if self.course == "loops" else 0.3), 4 * self.breadth + 12)
        for left in range(turns, 0, -1):
            bend *= -1 if rng.random() < 0.25 else 1
            usual = bend * (self.course == "loops") * (len(stops) > 1)
            bends = rng.uniform(-1.9, 1.9, 24)
            ways = np.column_stack([np.cos(heading + bends), np.sin(heading + bends)])
            places = stops[-1] + ways * stride * rng.uniform(0.6, 1.3, (24, 1))
            outside = np.hypot(
                *(places - places.clip(*self.box + np.outer([1, -1], [0.05 * self.size] * 2))).T
            )
            astray = (np.hypot(*(places - last.at + last.outward * stride / 2).T) - 0.6 * stride * left).clip(
                0
            )
            free = np.clip(self._drawn[0].query(places)[0], 0, stride / 2) if self._drawn else 0
            costs = (
                (20 * outside + 4 * astray - 3 * free) / stride + 0.6 * np.abs(bends - usual) + rng.random(24)
            )
            best = int(np.argmin(costs))
            stops.append(places[best])
            heading += bends[best]
        return np.array(stops[1:])

    def _through(self, stops: Points, first: Tip, last: Tip) -> Points:
        if self.course == "right-angles":
            axis = int(np.argmax(np.abs(first.outward)))
            corners = [first.at]
            for stop in stops:
                corners += [np.where(np.arange(2) == axis, stop, corners[-1]), stop]
            if last.outward[axis]:  # the last lane leads straight to the tip's own, or it would double back
                corners[-1:] = (
                    []
                    if len(stops)
                    else [first.at, np.where(first.outward, self.rng.uniform(*self.box), first.at)]
                )
            corners += [np.where(last.outward != 0, corners[-1], last.at), last.at]
            return _rounded(np.array(corners), self.rounding)
        knots = np.array([first.at, *stops, last.at])
        if self.course in ("waves", "zigzags"):
            return _rounded(knots, self.rounding)
        times = np.concatenate([[0], (np.hypot(*np.diff(knots, axis=0).T) ** 0.8 + 1e-3).cumsum()])
        speed = (self.size / 4) ** 0.2
        spline = CubicSpline(
            times,
            knots,
            bc_type="natural"
            if self.course == "chain"
            else ((1, -first.outward * speed), (1, last.outward * speed)),
        )
        return np.asarray(spline(np.linspace(0, times[-1], 40 * len(knots))))

    def _faults(self, line: Points) -> Points:
        """Places where the line leaves the box, kinks, runs along a strand or brushes a tip."""
        line = resampled(line, self.step)
        heading, reach = headings(line), int(2.5 * self.clearance / self.step) + 1
        parallel = np.cos(SHALLOWEST)
        faulty = ((line < self.box[0] - 1) | (line > self.box[1] + 1)).any(axis=1)
        faulty |= np.hypot(*(line[:, None] - self.tips).T).min(axis=0) < 2 * self.clearance
        kinked = np.zeros(len(line), bool)
        sharpest = 0.7 if self.course in ("curves", "loops") else -0.3
        kinked[1:-1] = (heading[2:] * heading[:-2]).sum(axis=1) < sharpest
        corner = np.zeros(len(line), bool)
        corner[1:-1] = (heading[2:] * heading[:-2]).sum(axis=1) < 0.75
        one, other = KDTree(line).query_pairs(self.clearance, output_type="ndarray").T
        along = np.abs((heading[one] * heading[other]).sum(axis=1)) > parallel
        clash = (other - one > reach) & (along | corner[one] | corner[other])
        faulty[one[clash]] = faulty[other[clash]] = True
        if self._drawn:
            tree, drawn = self._drawn
            distance, nearest = tree.query(line, 4, distance_upper_bound=self.clearance)
            near = np.isfinite(distance)
            along = np.abs((drawn[np.where(near, nearest, 0)] * heading[:, None]).sum(axis=2)) > parallel
            faulty |= (near & (along | corner[:, None])).any(axis=1)
        faulty[:reach] = faulty[-reach:] = False
        return np.concatenate([line[faulty], *[line[kinked]] * 4])


def _relaxed(strands: list[Points], box: Points, clearance: float, rounds: int) -> list[Points]:
    """Push apart stretches that run side by side, which also makes shallow crossings steeper."""
    step = max(3.0, clearance / 2)
    lines = [resampled(strand, step) for strand in strands]
    for _ in range(rounds):
        points, ahead = np.concatenate(lines), np.concatenate([headings(line) for line in lines])
        one, other = KDTree(points).query_pairs(1.7 * clearance, output_type="ndarray").T
        one, other = (each[(other - one) * step > 2.2 * clearance] for each in (one, other))
        alike = (ahead[one] * ahead[other]).sum(axis=1)
        across = (ahead[one] + np.sign(alike)[:, None] * ahead[other])[:, ::-1] * (0.5, -0.5)
        apart = ((points[one] - points[other]) * across).sum(axis=1) / (1.7 * clearance)
        push = (
            across * (np.sign(apart) * (1 - np.abs(apart)) * (np.abs(alike) - 0.78).clip(0))[:, None] * step
        )
        forces = np.zeros_like(points)
        np.add.at(forces, one, push)
        np.add.at(forces, other, -push)
        for k, force in enumerate(np.split(forces, np.cumsum([len(line) for line in lines[:-1]]))):
            places = np.arange(len(force))
            loose = (np.minimum(places, places[::-1]) / 8).clip(0, 1)[:, None]
            rounding = gaussian_filter1d(lines[k], 1.5, axis=0, mode="nearest") - lines[k]
            move = gaussian_filter1d(force + 0.25 * rounding, 4, axis=0)
            move += 0.5 * (rounding - gaussian_filter1d(rounding, 4, axis=0))
            lines[k] = resampled((lines[k] + loose * move).clip(*box), step)
    return [
        resampled(CubicSpline(np.arange(len(line)), line)(np.linspace(0, len(line) - 1, 3 * len(line))), 1)
        for line in lines
    ]


def _rounded(corners: Points, radius: float) -> Points:
    """A polygon whose corners are cut by parabolas that begin at most `radius` before them."""
    before, after = corners[:-2] - corners[1:-1], corners[2:] - corners[1:-1]
    before, after = (
        arm * np.minimum(0.5, radius / (np.hypot(*arm.T) + 1e-9))[:, None] for arm in (before, after)
    )
    share = np.linspace(0, 1, 24)[:, None, None]
    arcs = corners[1:-1] + (1 - share) ** 2 * before + share**2 * after
    return np.concatenate([corners[:1], arcs.transpose(1, 0, 2).reshape(-1, 2), corners[-1:]])
