// A game from cell to cell. The server lists the legal moves; this shows them and picks the one meant.

import { post } from "./api.js";
import { counted, html, svg } from "./dom.js";
import { angle, beginning, distance, least, pathData, toward } from "./geometry.js";
import { COMPASS, EIGHTH } from "./keys.js";
import { trail } from "./marks.js";
import { withPictures } from "./panel.js";
import { screenPixel } from "./stage.js";
import { inTurn, isBusy, maze, mazePath } from "./state.js";

const SETTING_OFF = 1.1; // cells
const SMALLEST_MARK = 20; // screen pixels

export class SteppedGame {
  progress = []; // the number of each option taken
  picked = null; // among several moves that lie the same way
  #view; // as the server's walk_view gives it
  #lure = null; // the point that the player is making for
  #refused = false;
  #path = mazePath("walk");
  #changed;

  constructor(changed) {
    this.#changed = changed;
  }

  get here() {
    return this.#view.here;
  }

  get finished() {
    return this.#view.finished;
  }

  get hasMoved() {
    return this.progress.length > 0;
  }

  begin = (moves = []) => this.#ask(moves);
  undo = () => inTurn(() => this.#ask(this.progress.slice(0, -1)));
  hint = () => inTurn(() => this.#ask(this.progress, true));
  go = () => inTurn(() => this.#take(this.picked));
  trail = () => trail(this.#view.taken);
  marks = () =>
    this.#view.options.map((option) => optionMark(option, option === (this.picked ?? this.#hinted)));

  way(point) {
    const ways = this.#optionsToward(point);
    return ways.includes(this.#hinted) ? "hinted" : ways.length > 0 && "open";
  }

  /** Take the move that lies this way. If several do and none is hinted, pick the next, for Go to take. */
  head(point) {
    inTurn(() => {
      const ways = this.#optionsToward(point);
      if (ways.includes(this.#hinted)) return this.#take(this.#hinted);
      if (ways.length < 2) return this.#take(ways[0]);
      this.picked = ways[(ways.indexOf(this.picked) + 1) % ways.length];
      return this.#changed();
    });
  }

  tap(point) {
    if (maze().kind === "walls") return this.lead(point);
    return inTurn(() => {
      const { options, finished } = this.#view;
      // A move may end outside the grid, so its end competes with the cells.
      const places = [...options.map(({ path }) => path.at(-1)), ...maze().cells.map(({ at }) => at)];
      const meant = least(places, (at) => distance(at, point));
      const option = options.find(({ path }) => distance(path.at(-1), meant) < maze().unit / 10);
      if (option && distance(meant, point) < maze().unit) return this.#take(option);
      this.#refused = !finished;
      return this.#changed();
    });
  }

  /** Keep moving while that brings the player nearer, so that a tap can cover a whole straight. */
  lead(point) {
    const underWay = this.#lure && isBusy();
    this.#lure = point;
    if (underWay) return;
    const gap = ({ path }) => distance(path.at(-1), this.#lure);
    inTurn(async () => {
      try {
        for (;;) {
          const best = least(this.#view.options, gap);
          if (!best || gap(best) >= distance(this.here, this.#lure)) return;
          await this.#take(best);
        }
      } finally {
        this.#lure = null;
      }
    });
  }

  words() {
    const { taken, options, due, fewest, finished } = this.#view;
    if (finished) {
      const verdict =
        taken.length > fewest ? `The shortest way takes ${fewest}.` : "That is the shortest way. Well done!";
      return [`You made it in ${counted(taken.length, "move")}`, verdict, "solved"];
    }
    const made = taken.length ? `${counted(taken.length, "move")} so far` : "You are at the start";
    if (!options.length) return ["No move from here", `${made}. Undo, and try another way.`, "no-route"];
    const headline = due ? ["Next: ", html("span", { class: "due" }, withPictures(due))] : made;
    return [headline, `${due ? `${made}. ` : ""}${this.#advice()}`];
  }

  get #hinted() {
    return this.#view.options[this.#view.hint?.option];
  }

  #advice() {
    const isGrid = maze().kind === "symbols";
    if (this.#refused) return "The rule does not allow that move: tap a ringed cell.";
    if (this.picked) return "Press the arrow again for another, or Go (Enter).";
    if (!this.#view.hint)
      return isGrid ? "Tap a ringed cell." : "Trace the way with a finger, or use the arrows.";
    if (!this.#hinted) return "The goal is out of reach from here.";
    const { name } = COMPASS.find((_, point) => this.way(point) === "hinted");
    const cell = isGrid && this.#hinted.cell ? ` to ${this.#hinted.cell}` : "";
    return `Go ${name}${cell}: ${counted(this.#view.hint.remaining, "move")} left.`;
  }

  #take(option) {
    return option && this.#ask([...this.progress, this.#view.options.indexOf(option)]);
  }

  /** Nothing changes until the reply is here, so a lost one repeats no move. */
  async #ask(moves, hint = false) {
    this.#view = await post(this.#path, { moves, hint });
    [this.progress, this.picked, this.#refused] = [moves, null, false];
    this.#changed();
  }

  /** Between walls there are four ways. A grid has eight, judged as if it lay square on the screen. */
  #optionsToward(point) {
    const { cells } = maze();
    const slope = cells?.length > 1 ? angle(cells[0].at, cells[1].at) : 0;
    const tilt = slope - 2 * EIGHTH * Math.round(slope / (2 * EIGHTH));
    const stride = cells ? 1 : 2;
    return this.#view.options.filter(({ path }) => {
      const heading = angle(path[0], path.at(-1)) - tilt;
      return (stride * Math.round(heading / (stride * EIGHTH)) + 8) % 8 === point;
    });
  }
}

function optionMark({ path }, marked) {
  const { kind, unit } = maze();
  const style = marked ? "option marked" : "option";
  if (kind === "symbols")
    return svg("circle", { class: style, cx: path.at(-1)[0], cy: path.at(-1)[1], r: 0.4 * unit });
  const size = Math.max(unit, SMALLEST_MARK * screenPixel());
  const at = beginning(path, SETTING_OFF * size).at(-1);
  const corners = [0, 2.3, -2.3].map((turn) => toward(at, angle(path[0], at) + turn, 0.34 * size));
  return svg("path", { class: style, d: `${pathData(corners)}Z` });
}
