// The Walk mode: the controls of a game, which is played move by move or traced with a finger.

import { $, drawn, enable, html, icon, onPress } from "./dom.js";
import { distance, toward } from "./geometry.js";
import { COMPASS, EIGHTH, compassPoint } from "./keys.js";
import { player } from "./marks.js";
import { say, showRule } from "./panel.js";
import { closeUpOn, follow, isFitted, screenPixel, stage } from "./stage.js";
import { inTurn, isBusy, maze, mazePath, remember, state } from "./state.js";
import { SteppedGame } from "./stepping.js";
import { TracedGame } from "./tracing.js";

// In screen pixels.
const FINGER = 40;
const NARROWEST_WALKED = 7;

const section = $("#walk");
// A game has `here`, `finished`, `hasMoved`, `picked` and `progress`; gives `trail()`, `marks()`, `words()` and
// `way(point)`; and takes `head(point)`, `go()`, `tap(point)`, `lead(point)`, `undo()` and `hint()`.
let game = null;
let begunOn = null;

export function enter() {
  stage.dataset.cursor = "choose";
  if (!game || begunOn !== mazePath()) {
    const kept = state.walks[state.number];
    begin(kept?.stamp === maze().stamp ? kept.progress : undefined);
  }
  if (maze().start) closeUpOn(game?.here ?? maze().start, NARROWEST_WALKED);
}

export function show() {
  if (section.hidden) return;
  showRule(section);
  $("#walk-unsure").hidden = !maze().start || !maze().doubts.length;
  const marks = game ? [game.trail(), drawn(maze().ends), ...game.marks(), player(game.here)] : [];
  $("#mode-layer").replaceChildren(...marks);
  pad.forEach((button, point) => {
    const way = game?.way(point);
    button.hidden = point % 2 === 1 && !way;
    button.classList.toggle("hinted", way === "hinted");
    enable(button, Boolean(way));
  });
  $("#pad-go").hidden = !game?.picked;
  enable($("#walk-hint"), Boolean(game && !game.finished));
  enable($("#walk-undo"), Boolean(game?.hasMoved));
  enable($("#walk-again"), !game || game.hasMoved);
  if (game) say(section, ...game.words());
}

export const tap = (point) => game?.tap(point);
export const undo = () => game?.undo();

/** Between walls a finger leads the player. Only in a close-up does one far from it move the picture. */
export function drag(from) {
  if (!game || maze().kind !== "walls") return null;
  const near = distance(from, game.here) < Math.max(1.5 * maze().unit, FINGER * screenPixel());
  if (!near && !isFitted()) return null;
  game.tap(from);
  return { move: (point) => game?.lead(point) };
}

export function key(event) {
  const [point, letter] = [compassPoint(event), event.key.toLowerCase()];
  if (event.repeat && isBusy()) return true;
  if (point >= 0) {
    stage.focus();
    game?.head(point);
  } else if (["enter", " "].includes(letter) && event.target === stage) game?.go();
  else if (letter === "h") game?.hint();
  else if (["u", "backspace"].includes(letter)) undo();
  else return false;
  return true;
}

function begin(progress) {
  const asked = mazePath();
  [game, begunOn] = [null, asked];
  say(section, "Getting ready", "");
  const fresh = new (maze().traced ? TracedGame : SteppedGame)(() => fresh === game && update());
  inTurn(
    async () => {
      await fresh.begin(progress);
      if (asked !== begunOn) return;
      game = fresh;
      update();
    },
    (sentence) => {
      const remedy = maze().start ? `${sentence} Restart tries again.` : "Place its start, under Correct.";
      say(section, "The walk cannot begin", remedy);
    },
  );
}

function update() {
  if (!state.draft || begunOn !== mazePath()) return;
  state.walks[state.number] = { stamp: maze().stamp, progress: game.progress };
  remember();
  show();
  if (!section.hidden) follow(game.here);
}

const pad = COMPASS.map(({ name }, point) => {
  const button = html("button", { "aria-label": `Move ${name}` }, icon("arrow"));
  const [across, down] = toward([2, 2], point * EIGHTH, 1).map(Math.round);
  button.style.gridArea = `${down} / ${across}`;
  button.firstChild.style.rotate = `${point * EIGHTH}rad`;
  button.addEventListener("click", () => game?.head(point));
  return button;
});
$("#pad").prepend(...pad);
onPress($("#pad-go"), () => game?.go());
onPress($("#walk-hint"), () => game.hint());
onPress($("#walk-undo"), undo);
onPress($("#walk-again"), () => begin());
