// The screen of an open draft: its picture, the choice of maze and of mode, and the keys they share.

import * as box from "./box.js";
import * as correct from "./correct.js";
import { $, $$, drawn, enable, html, onPress, svg } from "./dom.js";
import * as explore from "./explore.js";
import { isWithin, toward } from "./geometry.js";
import { listenForGestures } from "./gestures.js";
import { arrowHeading } from "./keys.js";
import { rectangle } from "./marks.js";
import * as solve from "./solve.js";
import { fit, isFitted, pan, setLimits, stage, zoom } from "./stage.js";
import { draftPath, events, maze, remember, state } from "./state.js";
import * as walk from "./walk.js";

// A mode has show(), and may have enter(), leave(), undo(), key(event), and the gestures' tap and drag.
const MODES = { solve, correct, walk, explore, box };
const ZOOM_STEP = 1.5;
const PAN_STEP = 60; // screen pixels
const UNITS_ACROSS = 40; // for a page with no maze

let mode = solve;
let backdrop = null;

/** `opening` has the fields of `state`. */
export function showDraft(opening) {
  const { draft, number } = Object.assign(state, opening);
  $("#workspace").hidden = false;
  $("#draft-name").textContent = draft.name;
  $("#modes").hidden = !draft.mazes.length;
  backdrop = null;
  fillChooser($("#page-chooser"), draft.pages, draft.page);
  enable($("#page-back"), draft.page > 1);
  enable($("#page-next"), draft.page < draft.pages);
  fillChooser($("#maze-chooser"), draft.mazes.length, number + 1);
  chooseMaze(number);
  stage.focus({ focusVisible: false });
}

export function hideDraft() {
  mode.leave?.();
  state.draft = null;
  $("#workspace").hidden = true;
  $("#draft-name").replaceChildren();
}

function fillChooser(chooser, count, chosen) {
  const options = Array.from({ length: count }, (_, i) =>
    html("option", { value: i + 1 }, `${i + 1} of ${count}`),
  );
  $("select", chooser).replaceChildren(...options);
  $("select", chooser).value = chosen;
  chooser.hidden = count < 2;
}

function chooseMaze(number) {
  Object.assign(state, { number, formerRule: null });
  $("#maze-chooser select").value = number + 1;
  for (const part of $$("[data-kind]")) part.hidden = !part.dataset.kind.split(" ").includes(maze()?.kind);
  showBackdrop();
  fitView();
  chooseMode(!maze() ? "box" : $(`[data-mode="${state.mode}"]`)?.hidden === false ? state.mode : "solve");
}

function chooseMode(name) {
  mode.leave?.();
  const wasFitted = isFitted();
  [mode, state.mode] = [MODES[name], name];
  for (const each of Object.keys(MODES)) $(`#${each}`).hidden = each !== name;
  for (const button of $$("[data-mode]")) button.setAttribute("aria-pressed", button.dataset.mode === name);
  stage.dataset.cursor = "";
  $("#pen-layer").replaceChildren();
  if (wasFitted) fitView();
  mode.enter?.();
  mode.show();
  remember();
}

/** Solve shows all the mazes of a page, so that another can be tapped. The other modes show the chosen one. */
function fitView() {
  const { mazes, width, height } = state.draft;
  const wholePage = [
    [0, 0],
    [width, height],
  ];
  if (!maze() || state.mode === "box") return fit(wholePage);
  const corners = (state.mode === "solve" ? mazes : [maze()]).flatMap(({ bounds }) => bounds);
  return fit(
    [Math.min, Math.max].map((outmost) => [0, 1].map((axis) => outmost(...corners.map((at) => at[axis])))),
  );
}

/** A picture is loaded once, but a clean drawing follows the corrections. */
function showBackdrop() {
  const { draft } = state;
  setLimits(draft, maze()?.unit ?? draft.width / UNITS_ACROSS);
  const frame =
    draft.mazes.length > 1 ? [rectangle(maze().bounds, { class: "chosen" }, maze().unit / 2)] : [];
  $("#edit-layer").replaceChildren(...draft.mazes.map(({ edits }) => drawn(edits)), ...frame);
  if (backdrop === draft.backdrop) return;
  backdrop = draft.backdrop;
  const whole = { x: -0.5, y: -0.5, width: draft.width, height: draft.height };
  $("#draft-layer").replaceChildren(
    svg("rect", { ...whole, fill: "#fff" }),
    draft.pictured
      ? svg("image", { ...whole, href: `${draftPath()}/picture`, preserveAspectRatio: "none" })
      : drawn(backdrop),
  );
}

/** A tap on another maze chooses it, and any other is the mode's. */
function tap(point) {
  const other = state.draft.mazes.findIndex(({ bounds }) => isWithin(point, bounds));
  if (mode === box || other < 0 || isWithin(point, maze().bounds)) mode.tap?.(point);
  else chooseMaze(other);
}

function handleKey(event) {
  if (event.ctrlKey || event.metaKey) return event.key === "z" && mode.undo && (mode.undo(), true);
  if (event.altKey) return false;
  if (mode.key?.(event)) return true;
  const heading = arrowHeading(event);
  if (["+", "="].includes(event.key)) zoom(ZOOM_STEP);
  else if (event.key === "-") zoom(1 / ZOOM_STEP);
  else if (event.key === "0") fitView();
  else if (heading !== undefined && event.target === stage) pan(...toward([0, 0], heading, -PAN_STEP));
  else return false;
  return true;
}

document.addEventListener("keydown", (event) => {
  if (state.draft && !event.target.closest("input, select, dialog") && handleKey(event))
    event.preventDefault();
});
events.addEventListener("change", () => {
  showBackdrop();
  if (mode === walk || mode === explore) mode.enter();
  mode.show();
});
events.addEventListener("tool", ({ detail: { tool, at } }) => {
  chooseMode("correct");
  stage.focus();
  correct.takeUp(tool, at);
});
listenForGestures({ tap, drag: (point, target) => mode.drag?.(point, target) });
for (const button of $$("[data-mode]")) onPress(button, () => chooseMode(button.dataset.mode));
$("#maze-chooser").addEventListener("change", ({ target }) => chooseMaze(target.value - 1));
onPress($("#review-box"), () => {
  chooseMode("box");
  fitView();
});
onPress($("#zoom-in"), () => zoom(ZOOM_STEP));
onPress($("#zoom-out"), () => zoom(1 / ZOOM_STEP));
onPress($("#zoom-fit"), fitView);
