// A game on a plan with no cells: a finger draws a line, which the walls stop.

import { get, post } from "./api.js";
import { svg } from "./dom.js";
import { Floor } from "./floor.js";
import { angle, beginning, distance, lengthOf, pathData, toward } from "./geometry.js";
import { COMPASS, EIGHTH } from "./keys.js";
import { trail } from "./marks.js";
import { inTurn, maze, mazePath } from "./state.js";

// In corridors.
const STRIDE = 1;
const REJOINED = 0.7; // a line that comes this near to itself is wound back
const ARRIVED = 0.8;
const HINTED = 5;

const AS_SHORT = 1.12; // a finger is not so steady as the computed route
const MOST_UNDONE = 200;

export class TracedGame {
  progress; // the line so far, from the start
  picked = null;
  #floor;
  #goals;
  #earlier = [];
  #hint = null; // the shortest way on from where it was asked for
  #blocked = false;
  #paths = { floor: mazePath("floor"), hint: mazePath("hint") };
  #changed;

  constructor(changed) {
    this.#changed = changed;
  }

  get here() {
    return this.progress.at(-1);
  }

  get finished() {
    const isReached = (goal) =>
      distance(goal, this.here) < ARRIVED * maze().unit && this.#floor.sees(this.here, goal);
    return this.hasMoved && this.#goals.some(isReached);
  }

  get hasMoved() {
    return this.progress.length > 1;
  }

  async begin(line = [maze().start]) {
    const plan = await get(this.#paths.floor);
    [this.#floor, this.#goals, this.progress] = [new Floor(plan), plan.goals, line];
  }

  go() {}
  trail = () => trail([this.progress]);
  marks = () =>
    this.#hint?.length ? [svg("path", { class: "option-way", d: pathData(this.#ahead(HINTED)) })] : [];
  way = (point) => !this.finished && (point === this.#hintedPoint() ? "hinted" : "open");

  hint() {
    inTurn(async () => {
      const at = this.here;
      const { route } = await post(this.#paths.hint, { at });
      if (at === this.here) this.#hint = route;
      this.#changed();
    });
  }

  head(point) {
    const isHinted = point === this.#hintedPoint();
    this.tap(
      isHinted ? this.#ahead(2 * STRIDE).at(-1) : toward(this.here, point * EIGHTH, STRIDE * maze().unit),
    );
  }

  /** A tap, or the beginning of a stroke. Undo comes back to before it. */
  tap(point) {
    if (this.#earlier.at(-1) !== this.progress)
      this.#earlier = [...this.#earlier.slice(-MOST_UNDONE), this.progress];
    this.lead(point);
  }

  lead(point) {
    while (!this.finished) {
      const corners = this.#floor.wayToward(this.here, point);
      if (!corners.length) break;
      for (const corner of corners) this.#drawTo(corner);
      this.#hint = null;
    }
    this.#blocked = distance(this.here, point) > maze().unit / 2;
    this.#changed();
  }

  undo() {
    while (this.#earlier.at(-1) === this.progress) this.#earlier.pop();
    // After a reload the strokes are forgotten, so the line is shortened instead.
    this.progress = this.#earlier.pop() ?? this.progress.slice(0, Math.max(1, this.progress.length - HINTED));
    [this.#hint, this.#blocked] = [null, false];
    this.#changed();
  }

  words() {
    if (this.finished) {
      const ratio = lengthOf(this.progress) / lengthOf(maze().route);
      const longer = `Your way is ${Math.round(100 * (ratio - 1))}% longer than the shortest.`;
      return [
        "You made it!",
        maze().route.length && ratio > AS_SHORT ? longer : "That is the shortest way. Well done!",
        "solved",
      ];
    }
    return [this.hasMoved ? "On your way" : "You are at the start", this.#advice()];
  }

  #advice() {
    if (this.#hint && !this.#hint.length) return "The goal is out of reach from here.";
    if (this.#hint) return `Go ${COMPASS[this.#hintedPoint()].name}, along the dots.`;
    return this.#blocked ? "A wall is in the way." : "Trace the way with a finger, or use the arrows.";
  }

  #ahead = (corridors) => beginning(this.#hint, corridors * maze().unit);

  #hintedPoint() {
    if (!this.#hint?.length) return -1;
    return (Math.round(angle(this.here, this.#ahead(2 * STRIDE).at(-1)) / EIGHTH) + 8) % 8;
  }

  /** In short steps, so that the line has a point near every place where it could be rejoined. */
  #drawTo(corner) {
    const step = (REJOINED * maze().unit) / 2;
    while (this.here !== corner && !this.finished) {
      const isLast = distance(this.here, corner) <= step || !this.#floor.sees(this.here, corner);
      const next = isLast ? corner : toward(this.here, angle(this.here, corner), step);
      const rejoined = this.progress.findIndex(
        (at) => distance(at, next) < 2 * step && this.#floor.sees(at, next),
      );
      this.progress = [...(rejoined < 0 ? this.progress : this.progress.slice(0, rejoined + 1)), next];
    }
  }
}
