// The floor of a plan, and the way over it from the player toward a finger.

import { between, distance, least } from "./geometry.js";

// In corridors.
const LOOK_AHEAD = 2.5; // further than this, the search would solve the maze for the player
const DETOUR = 0.5;

const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** It takes and gives points of the picture. Inside, places are [column, row] of the plan. */
export class Floor {
  #plan;
  #bits;

  /** `plan` is as the server's floor_view gives it. */
  constructor(plan) {
    this.#plan = plan;
    this.#bits = atob(plan.bits);
  }

  /** Whether a straight line between two points meets no wall. */
  sees(from, to) {
    return this.#isClear(this.#toPlan(from), this.#toPlan(to));
  }

  /** The corners of a short way to the floor that is nearest to a target. None if no step comes nearer. */
  wayToward(from, target) {
    const [start, aim] = [this.#toPlan(from), this.#toPlan(target)];
    const { corridor } = this.#plan;
    const steps = Math.min(1.5 * distance(start, aim) + DETOUR * corridor, LOOK_AHEAD * corridor);
    const path = [];
    const nearest = least(this.#reached(start, Math.max(2, steps)), ({ place }) => distance(place, aim));
    for (let stop = nearest; stop; stop = stop.before) path.unshift(stop.place);
    return this.#straightened(path).map((place) => this.#toPicture(place));
  }

  /** Breadth first, so many steps far. Passing beneath a bridge is one step. */
  #reached(start, steps) {
    const passages = this.#plan.bridges
      .flatMap(([one, other]) => [
        [one, other],
        [other, one],
      ])
      .filter(([entrance]) => distance(entrance, start) <= steps);
    const stops = [{ place: start, depth: 0 }];
    const seen = new Set([this.#index(start)]);
    for (const before of stops) {
      if (before.depth >= steps) break;
      const [column, row] = before.place;
      const beneath = passages.filter(([entrance]) => distance(entrance, before.place) < 1);
      const onward = [
        ...SIDES.map(([right, down]) => [column + right, row + down]),
        ...beneath.map(([, exit]) => exit),
      ];
      for (const place of onward) {
        if (!this.#isOpen(place) || seen.has(this.#index(place))) continue;
        seen.add(this.#index(place));
        stops.push({ place, before, depth: before.depth + 1 });
      }
    }
    return stops;
  }

  /** The places after the first at which a taut string would bend. */
  #straightened(path) {
    const corners = [path[0]];
    for (let i = 1; i < path.length; i++) {
      if (i === path.length - 1 || !this.#isClear(corners.at(-1), path[i + 1])) corners.push(path[i]);
    }
    return corners.slice(1);
  }

  #isClear(from, to) {
    const count = Math.ceil(2 * distance(from, to));
    let last = from;
    for (let i = 1; i <= count; i++) {
      const place = between(from, to, i / count).map(Math.round);
      // Two pixels of wall that touch at a corner leave no gap.
      const squeezed = !this.#isOpen([last[0], place[1]]) && !this.#isOpen([place[0], last[1]]);
      if (squeezed || !this.#isOpen(place)) return false;
      last = place;
    }
    return true;
  }

  #isOpen([column, row]) {
    const [[rows, columns], index] = [this.#plan.shape, this.#index([column, row])];
    const within = column >= 0 && column < columns && row >= 0 && row < rows;
    return within && (this.#bits.charCodeAt(index >> 3) & (128 >> (index & 7))) > 0;
  }

  #index = ([column, row]) => row * this.#plan.shape[1] + column;
  #toPlan = (point) =>
    point.map((value, axis) => Math.round((value - this.#plan.origin[axis]) / this.#plan.scale));
  #toPicture = (place) => place.map((value, axis) => this.#plan.origin[axis] + value * this.#plan.scale);
}
